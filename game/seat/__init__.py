"""A visitor’s seat: their two saved games and their settings, guest or not."""
