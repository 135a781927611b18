"""The table: playing a move, and the pages around it."""
