"""Exact Word Mover's Distance between unit vectors."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate, chain, pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from wsdbench.arrays import Array, Arrays
from wsdbench.resources.vectors import Vectors

from .bounds import SLACK, prune
from .costs import shared_costs

_OPTIMAL = 1
_MOST_PIVOTS = 100_000_000


@dataclass(frozen=True, slots=True)
class Bag:
    """Rows of the word vectors, and masses that sum to 1. POT needs the masses in float64."""

    words: Array
    masses: Array

    @staticmethod
    def of(counts: Mapping[int, int]) -> "Bag":
        total = sum(counts.values())
        return Bag(np.array(list(counts), np.int32), np.array([n / total for n in counts.values()]))


class WordMover:
    """Distances from any context to a fixed list of bags, given as `starts`, `words`, `counts`."""

    def __init__(self, vectors: Vectors, bags: Arrays) -> None:
        self._vectors = vectors
        self._starts, self._words, self._counts = bags["starts"], bags["words"], bags["counts"]

    def bag(self, index: int) -> tuple[Array, Array]:
        """A bag's words and their counts."""
        span = slice(self._starts[index], self._starts[index + 1])
        return self._words[span], self._counts[span]

    def distances(self, context: Bag, bags: Sequence[int]) -> Array:
        costs, columns, starts = self._costs(context, np.array(bags))
        spans = zip(bags, pairwise(starts), strict=True)
        return np.array([self._solve(context, bag, costs[columns[a:b]]) for bag, (a, b) in spans])

    def contest(
        self, context: Bag, groups: Sequence[Sequence[int]], factors: Sequence[float]
    ) -> list[Array]:
        """For each group of bags, scores that are greatest where `factor * distance` is least."""
        bags, edges = np.array([*chain(*groups)]), [0, *accumulate(map(len, groups))]
        costs, columns, starts = self._costs(context, bags)
        scores, is_open = prune(
            costs, columns, starts, context.masses, self._starts, self._counts, bags,
            np.array(factors), np.array(edges),
        )  # fmt: skip
        for group in is_open.nonzero()[0].tolist():
            best, span = -np.inf, range(edges[group], edges[group + 1])
            for at in sorted(span, key=scores.item, reverse=True):
                if scores[at] < best - SLACK or scores[at] == -np.inf:
                    scores[at] = -np.inf
                else:
                    own = costs[columns[starts[at] : starts[at + 1]]]
                    scores[at] = -factors[at] * self._solve(context, bags[at], own)
                    best = max(best, scores[at])
        return [scores[start:end] for start, end in pairwise(edges)]

    def _costs(self, context: Bag, bags: Array) -> tuple[Array, Array, Array]:
        table = self._vectors.matrix, self._vectors.norms
        return shared_costs(*table, context.words, self._starts, self._words, bags)

    def _solve(self, context: Bag, bag: int, costs: Array) -> float:
        if not costs.size:
            return np.inf
        masses = self.bag(bag)[1].astype(np.float64)
        masses /= masses.sum()
        plan = _network_simplex()(masses, context.masses, costs.astype(np.float64), _MOST_PIVOTS, 1)
        if plan[-1] != _OPTIMAL:
            raise ArithmeticError(f"POT did not solve a transport problem (code {plan[-1]})")
        return float(plan[1])


@cache
def _network_simplex() -> Any:
    """The compiled solver behind `ot.emd2`.

    `import ot` brings in much of SciPy and scikit-learn, and takes longer than a whole run.
    """
    if "ot" in sys.modules:
        return import_module("ot.lp.emd_wrap").emd_c
    spec = find_spec("ot")
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for name, path in (("_pot", folder), ("_pot.lp", folder / "lp"), ("_pot.utils", folder)):
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(__path__=[str(path)], dist=None)
    return import_module("_pot.lp.emd_wrap").emd_c
