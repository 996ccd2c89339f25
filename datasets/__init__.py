"""One adapter for each format of data."""
