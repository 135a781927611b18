"""A table for friends: its seats, bets and clock. The time is always passed in, in seconds."""
