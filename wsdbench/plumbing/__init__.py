"""What any program needs, and knows nothing of word senses."""
