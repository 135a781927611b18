"""What signing in and out does to games and records."""
