"""Several files, read as one table."""
