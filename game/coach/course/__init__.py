"""The course: lessons made of the chart in words, and an exam."""
