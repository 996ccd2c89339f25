"""The tree of synsets around a noun's senses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wsdbench.inventory import Inventory
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import starts_of

TOP_LEVELS = 4  # the root, and the three ancestors nearest to it


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered, parents first; a root's parent is -1. `senses` are the noun's own."""

    synsets: Sequence[int]
    parents: Sequence[int]
    senses: Sequence[int]

    @cached_property
    def paths(self) -> csr_array:
        """A row for each node, with a 1 for the node itself and for each of its ancestors."""
        rows: list[list[int]] = []
        for node in range(len(self.parents)):
            rows.append(path := [node])
            while self.parents[path[-1]] >= 0:
                path.append(self.parents[path[-1]])
        columns, starts = np.concatenate(rows, dtype=np.int32), starts_of(map(len, rows))
        return csr_array(
            (np.ones(len(columns), np.float32), columns, starts.astype(np.int32)), (len(rows),) * 2
        )

    @cached_property
    def branches(self) -> tuple[Array, ...]:
        """The inner nodes, children first; each one's parent among them; and rows of its leaves."""
        assert self.parents.count(-1) == 1 < len(self.parents)  # a kernel checks no index
        parents, inner = np.array(self.parents), np.unique(self.parents[1:])[::-1]
        above = np.searchsorted(-inner, -parents)
        leaves = np.setdiff1d(np.arange(len(parents)), inner)
        leaves = leaves[np.argsort(above[leaves], kind="stable")]
        starts = np.searchsorted(above[leaves], np.arange(len(inner) + 1))
        return tuple(part.astype(np.uint32) for part in (inner, above[inner], starts, leaves))

    def networkx(self, inventory: Inventory) -> Any:
        """A directed tree from the root down, on synset names; the noun's own have `sense` set."""
        import networkx

        names = [inventory.name(synset) for synset in self.synsets]
        tree = networkx.DiGraph()
        tree.add_nodes_from(
            (name, {"sense": node in self.senses}) for node, name in enumerate(names)
        )
        tree.add_edges_from(
            (names[up], names[node]) for node, up in enumerate(self.parents) if up >= 0
        )
        return tree


def flat(synsets: Sequence[int]) -> Tree:
    """The senses alone, each its own root."""
    return Tree(synsets, [-1] * len(synsets), range(len(synsets)))


def ontology(
    inventory: Inventory, synsets: Sequence[int], most_siblings: int | None = None
) -> Tree:
    """The senses, their parents and siblings, and the top of the hierarchy above them."""
    paths = [_path_from_root(inventory, synset) for synset in synsets]
    kept = {node for path in paths for node in (*path[:TOP_LEVELS], *path[-2:])}
    parent_of: dict[int, int | None] = {}
    for path in paths:
        on_tree = [node for node in path if node in kept]
        parent_of |= zip(on_tree, [None, *on_tree], strict=False)
    for parent in dict.fromkeys(path[-2] for path in paths if len(path) > 1):
        siblings = [
            other for other in inventory.related(parent, ["hyponym"]) if other not in parent_of
        ]
        if most_siblings is None or len(siblings) <= most_siblings:
            parent_of |= dict.fromkeys(siblings, parent)
    node_of = {synset: node for node, synset in enumerate(parent_of)}
    parents = [-1 if parent is None else node_of[parent] for parent in parent_of.values()]
    return Tree(list(parent_of), parents, [node_of[synset] for synset in synsets])


@lru_cache(2**14)
def _path_from_root(inventory: Inventory, synset: int) -> tuple[int, ...]:
    """The shortest; of several, the one through the first hypernym."""
    above = (
        _path_from_root(inventory, parent) for parent in inventory.related(synset, ["hypernym"])
    )
    return (*min(above, key=len, default=()), synset)
