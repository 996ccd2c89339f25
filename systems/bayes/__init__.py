"""Naive Bayes on examples acquired from a corpus, up to GLOFIN (Bauer 2016)."""
