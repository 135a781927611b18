"""Grading, review and practice."""
