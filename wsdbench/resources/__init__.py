"""What systems are built from: WordNet, vectors, corpora and encoders, fetched and cached."""
