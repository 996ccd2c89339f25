"""Personalized PageRank on WordNet's graph."""

from .wordnet_graph import wordnet_graph

__all__ = ["wordnet_graph"]
