"""Systems that compare a context with glosses."""
