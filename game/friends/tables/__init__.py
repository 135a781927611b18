"""A table for friends: one shoe, a box each, and perhaps a tournament."""
