"""WordNet 3.0, from an index that is built once and then opens in milliseconds."""

from wsdbench.resources.wordnet.index import WordNet, load_wordnet

__all__ = ["WordNet", "load_wordnet"]
