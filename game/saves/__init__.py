"""A visitor’s saves: their two saved games and their settings, guest or not."""
