"""Exact Word Mover's Distance between unit vectors, and bounds that make most of it needless."""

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

from wsdbench.resources.cache import Array, Arrays
from wsdbench.resources.vectors import Vectors

from ..jit import compiled

SLACK = 1e-6  # bounds are summed in another order than the solver's costs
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
        self._table = vectors.matrix, vectors.norms
        self._bags = bags["starts"], bags["words"], bags["counts"]

    def bag(self, index: int) -> tuple[Array, Array]:
        """A bag's words and their counts."""
        starts, words, counts = self._bags
        return words[starts[index] : starts[index + 1]], counts[starts[index] : starts[index + 1]]

    def distances(self, context: Bag, bags: Sequence[int]) -> Array:
        costs, columns, starts = _shared_costs(
            *self._table, context.words, *self._bags, np.array(bags)
        )
        spans = zip(bags, pairwise(starts), strict=True)
        return np.array([self._solve(context, bag, costs[columns[a:b]]) for bag, (a, b) in spans])

    def contest(
        self, context: Bag, groups: Sequence[Sequence[int]], factors: Sequence[float]
    ) -> list[Array]:
        """For each group of bags, scores that are greatest where `factor * distance` is least."""
        bags, edges = np.array([*chain(*groups)]), [0, *accumulate(map(len, groups))]
        costs, columns, starts = _shared_costs(*self._table, context.words, *self._bags, bags)
        scores, is_open = _prune(
            costs, columns, starts, context.masses, self._bags[0], self._bags[2], bags,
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


@compiled
def _shared_costs(
    matrix: Array, norms: Array, context: Array, starts: Array, words: Array, _: Array, bags: Array
) -> tuple[Array, Array, Array]:
    """The cost from each distinct word of the bags to each context word; the row there of each
    word of each bag; and where each bag begins among those."""
    begins = np.zeros(len(bags) + 1, np.int64)
    for at in range(len(bags)):
        begins[at + 1] = begins[at] + starts[bags[at] + 1] - starts[bags[at]]
    size = 16
    while size < 2 * begins[-1]:
        size *= 2
    slots, distinct = np.full(size, -1, np.int32), np.empty(begins[-1] + 1, np.int32)
    columns, count = np.empty(begins[-1], np.int32), 0
    for at in range(len(bags)):
        for offset in range(begins[at + 1] - begins[at]):
            word = words[starts[bags[at]] + offset]
            slot = (word * 2654435761 >> 8) & (size - 1)
            while slots[slot] >= 0 and distinct[slots[slot]] != word:
                slot = (slot + 1) & (size - 1)
            if slots[slot] < 0:
                slots[slot], distinct[count], count = count, word, count + 1
            columns[begins[at] + offset] = slots[slot]
    return _costs(matrix, norms, context, distinct[:count]), columns, begins


@compiled
def _costs(matrix: Array, norms: Array, context: Array, words: Array) -> Array:
    """Euclidean distances between unit vectors, two words by four at a time, read in place."""
    width, rows, size = matrix.shape[1], len(words), len(context)
    units = np.zeros((size + 3, width), np.float32)
    for i in range(size):
        for d in range(width):
            units[i, d] = matrix[context[i], d] / norms[context[i]]
    costs, dots = np.empty((rows, size), np.float32), np.empty((2, size + 3), np.float32)
    for j in range(0, rows, 2):
        x, y = matrix[words[j]], matrix[words[min(j + 1, rows - 1)]]
        for i in range(0, size, 4):
            x0 = x1 = x2 = x3 = y0 = y1 = y2 = y3 = np.float32(0)
            u0, u1, u2, u3 = units[i], units[i + 1], units[i + 2], units[i + 3]
            for d in range(width):
                x0, y0 = x0 + x[d] * u0[d], y0 + y[d] * u0[d]
                x1, y1 = x1 + x[d] * u1[d], y1 + y[d] * u1[d]
                x2, y2 = x2 + x[d] * u2[d], y2 + y[d] * u2[d]
                x3, y3 = x3 + x[d] * u3[d], y3 + y[d] * u3[d]
            dots[0, i], dots[0, i + 1], dots[0, i + 2], dots[0, i + 3] = x0, x1, x2, x3
            dots[1, i], dots[1, i + 1], dots[1, i + 2], dots[1, i + 3] = y0, y1, y2, y3
        for row in range(j, min(j + 2, rows)):
            word = words[row]
            scale = np.float32(2) / norms[word]
            for i in range(size):
                square = max(np.float32(2) - dots[row - j, i] * scale, np.float32(0))
                costs[row, i] = np.sqrt(square) if context[i] != word else np.float32(0)
    return costs


@compiled
def _prune(
    costs: Array,
    columns: Array,
    begins: Array,
    demand: Array,
    starts: Array,
    counts: Array,
    bags: Array,
    factors: Array,
    edges: Array,
) -> tuple[Array, Array]:
    """The best score that each bag could have, or minus infinity if it is beaten for certain;
    and whether each group still has more than one bag in the running."""
    scores, is_open = np.full(len(bags), -np.inf), np.zeros(len(edges) - 1, np.bool_)
    for group in range(len(edges) - 1 if len(demand) else 0):
        leader = edges[group]
        for at in range(edges[group], edges[group + 1]):
            if begins[at + 1] > begins[at]:
                supply = counts[starts[bags[at]] : starts[bags[at] + 1]]
                own = columns[begins[at] : begins[at + 1]]
                scores[at] = -factors[at] * _lower_bound(costs, own, supply, demand)
                leader = at if scores[at] > scores[leader] else leader
        if scores[leader] > -np.inf:
            supply = counts[starts[bags[leader]] : starts[bags[leader] + 1]]
            own = columns[begins[leader] : begins[leader + 1]]
            assured = -factors[leader] * _upper_bound(costs, own, supply, demand)
            for at in range(edges[group], edges[group + 1]):
                if scores[at] < assured - SLACK:
                    scores[at] = -np.inf
                elif at != leader:
                    is_open[group] = True
    return scores, is_open


@compiled
def _lower_bound(costs: Array, rows: Array, supply: Array, demand: Array) -> float:
    """The value of a feasible dual solution: each side pays its least cost in turn."""
    size = len(demand)
    prices = np.full(size, np.inf, np.float32)
    for row in rows:
        for i in range(size):
            prices[i] = min(prices[i], costs[row, i])
    # Two starts: the context pays first, or the gloss does.
    residues = np.full(size, np.inf, np.float32)
    after, first, total = 0.0, 0.0, 0.0
    for j in range(len(rows)):
        least, reduced = np.float32(np.inf), np.float32(np.inf)
        for i in range(size):
            least = min(least, costs[rows[j], i])
            reduced = min(reduced, costs[rows[j], i] - prices[i])
        for i in range(size):
            residues[i] = min(residues[i], costs[rows[j], i] - least)
        after, first, total = (
            after + supply[j] * reduced,
            first + supply[j] * least,
            total + supply[j],
        )
    after, first = after / total, first / total
    for i in range(size):
        after, first = after + demand[i] * prices[i], first + demand[i] * residues[i]
    return max(after, first)


@compiled
def _upper_bound(costs: Array, rows: Array, supply: Array, demand: Array) -> float:
    """The cost of a feasible plan: each word goes to the nearest context words that have room."""
    room, total, cost = demand.copy(), float(supply.sum()), 0.0
    for j in range(len(rows)):
        left = supply[j] / total
        while left > 0:
            nearest, least = -1, np.inf
            for i in range(len(room)):
                if room[i] > 0 and costs[rows[j], i] < least:
                    nearest, least = i, costs[rows[j], i]
            if nearest < 0:
                break
            moved = min(left, room[nearest])
            cost, left, room[nearest] = cost + moved * least, left - moved, room[nearest] - moved
    return cost
