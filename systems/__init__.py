"""The systems, one file or folder for each family."""
