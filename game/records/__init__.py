"""The history: players, games, shoes, rounds and records."""
