"""Personalized PageRank on the graph of an inventory's synsets."""

from typing import Any

__all__ = ["wordnet_graph"]


def wordnet_graph(**settings: Any) -> Any:
    """The graph of `ppr` as a `networkx.Graph`. It takes `relations`, `glosses` and `syntagnet`."""
    from wsdbench.api import load_system

    ppr: Any = load_system("ppr", graph=settings).system
    return ppr.graph.networkx()
