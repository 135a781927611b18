"""A player’s records and past games, to read and to download."""
