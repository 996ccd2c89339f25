"""Downloads, and the cache of all that is derived from them."""
