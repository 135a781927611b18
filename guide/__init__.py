"""The guide: its chapters, their computed figures, and the examples that can be played."""
