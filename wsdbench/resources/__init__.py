"""The sources of inventories, vectors, corpora and labelled text, and their terms."""
