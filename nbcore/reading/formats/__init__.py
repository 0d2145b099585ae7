"""Each format, read as a table."""
