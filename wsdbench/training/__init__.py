"""From labelled data to a system's parameters."""
