"""Who is visiting: the user, and a session that cannot lose a move."""
