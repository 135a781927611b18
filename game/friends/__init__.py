"""Playing with other people: what every room shares, and under it challenges and tables."""
