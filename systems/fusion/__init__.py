"""Our own entrants, which mix the other systems' scores with a pretrained encoder's."""
