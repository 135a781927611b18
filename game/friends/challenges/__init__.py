"""The same hands for everyone: the daily, and challenges by link or played together."""
