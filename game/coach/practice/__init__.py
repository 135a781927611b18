"""/practice/: drills on the chart."""
