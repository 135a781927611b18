"""Grading and memory, which the review and the drills under it share."""
