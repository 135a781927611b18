"""/review/: a played game, graded."""
