"""Learn: one path through lessons on the chart in words, an exam and a rehearsal."""
