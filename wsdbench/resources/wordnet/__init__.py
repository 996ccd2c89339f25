"""WordNet 3.0 as an inventory. Only this folder knows what the parts of a sense key mean."""

from wsdbench.resources.wordnet.database import load_wordnet

__all__ = ["load_wordnet"]
