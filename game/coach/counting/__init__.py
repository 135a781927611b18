"""/practice/count/: drills on the count."""
