"""Exact Word Mover's Distance between unit vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import ot

from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.ragged import joined_ranges, split_into_rows, starts_of
from wsdbench.resources.vectors import Vectors

from .bounds import SLACK, prune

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
    """Distances from any context to fixed glosses, given as `starts`, `words` and `counts`."""

    def __init__(self, vectors: Vectors, glosses: Arrays) -> None:
        self._vectors = vectors
        self._starts, self._words, self._counts = (
            glosses[n] for n in ("starts", "words", "counts")
        )

    def gloss(self, number: int) -> tuple[Array, Array]:
        """Its words and their counts."""
        span = slice(self._starts[number], self._starts[number + 1])
        return self._words[span], self._counts[span]

    def distances(self, context: Bag, glosses: Sequence[int]) -> Array:
        costs, rows, counts, starts = self._costs(context, np.array(glosses))
        spans = (slice(start, end) for start, end in pairwise(starts))
        return np.array([_solve(counts[span], context, costs[rows[span]]) for span in spans])

    def contest(
        self, context: Bag, groups: Sequence[Sequence[int]], factors: Sequence[float]
    ) -> list[Array]:
        """For each group of glosses, scores that are greatest at the least `factor * distance`."""
        edges = starts_of(map(len, groups))
        costs, rows, counts, starts = self._costs(context, np.array([*chain(*groups)]))
        scores, is_open = prune(
            costs, rows, counts, starts, context.masses, np.array(factors), edges
        )
        for group in is_open.nonzero()[0].tolist():
            best = -np.inf
            for at in sorted(range(edges[group], edges[group + 1]), key=scores.item, reverse=True):
                if scores[at] < best - SLACK or scores[at] == -np.inf:
                    scores[at] = -np.inf
                else:
                    span = slice(starts[at], starts[at + 1])
                    scores[at] = -factors[at] * _solve(counts[span], context, costs[rows[span]])
                    best = max(best, scores[at])
        return split_into_rows(scores, edges)

    def _costs(self, context: Bag, glosses: Array) -> tuple[Array, Array, Array, Array]:
        """The cost from each distinct word of the glosses to each word of the context. Then, for
        the glosses' words end to end: their rows of costs, their counts, and their starts."""
        sizes = self._starts[glosses + 1] - self._starts[glosses]
        places = joined_ranges(self._starts[glosses], sizes)
        words, rows = np.unique(self._words[places], return_inverse=True)
        cosines = self._vectors.matrix.take(words, axis=0) @ self._vectors.unit(context.words).T
        cosines /= self._vectors.norms[words, None]
        costs = np.sqrt(np.maximum(2 - 2 * cosines, 0))
        costs[words[:, None] == context.words] = 0  # which rounding would miss
        return costs, rows, self._counts[places], starts_of(sizes)


def _solve(counts: Array, context: Bag, costs: Array) -> float:
    if not costs.size:
        return np.inf
    masses = counts / counts.sum(dtype=np.float64)
    options = {"log": True, "center_dual": False, "check_marginals": False}
    distance, log = ot.emd2(masses, context.masses, costs, numItermax=_MOST_PIVOTS, **options)
    if log["result_code"] != _OPTIMAL:  # POT only warns
        raise ArithmeticError(f"POT did not solve a transport problem: {log['warning']}")
    return float(distance)
