"""The solver’s results, cached and put into words."""
