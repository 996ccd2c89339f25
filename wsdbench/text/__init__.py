"""From plain text to documents, and from decisions to tagged words."""
