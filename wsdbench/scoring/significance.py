"""Intervals and paired tests on F1.

Outcomes take few distinct values, so resampling the instances is the same as resampling how many
have each value. That makes the cost independent of the dataset's size.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wsdbench.plumbing.arrays import Array

UNANSWERED = -1.0
"""An instance's outcome is its credit, from 0 to 1, or this."""

RESAMPLES = 10_000
LEVEL = 0.05
MOST_VALUES = 100  # weighted answers have more distinct outcomes, which are rounded to hundredths


def f1_of(outcomes: Array) -> float:
    return float(_f1(_tallies(outcomes).sum(axis=0), len(outcomes)))


def interval(outcomes: Array) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of F1."""
    values, counts = np.unique(_few_valued(outcomes), return_counts=True)
    return _interval(tuple(values.tolist()), tuple(counts.tolist()))


@lru_cache(4096)
def _interval(values: tuple[float, ...], counts: tuple[int, ...]) -> tuple[float, float]:
    size = sum(counts)
    draws = _generator().multinomial(size, np.array(counts) / size, RESAMPLES)
    scores = _f1(draws @ _tallies(np.array(values)), size)
    low, high = np.quantile(scores, [LEVEL / 2, 1 - LEVEL / 2])
    return float(low), float(high)


def paired_p_value(first: Array, second: Array) -> float:
    """The two-sided p-value of the difference in F1, by randomly swapping each pair of outcomes."""
    first, second = _few_valued(first), _few_valued(second)
    differ = first != second
    pairs, counts = np.unique(first[differ] + 1j * second[differ], return_counts=True)
    if not len(pairs):
        return 1.0
    generator = _generator()
    swaps = np.array([generator.binomial(count, 0.5, RESAMPLES) for count in counts]).T
    moved = swaps @ (_tallies(pairs.imag) - _tallies(pairs.real))
    size, totals = len(first), [_tallies(outcomes).sum(axis=0) for outcomes in (first, second)]
    differences = _f1(totals[0] + moved, size) - _f1(totals[1] - moved, size)
    observed = abs(_f1(totals[0], size) - _f1(totals[1], size))
    return (int(np.sum(np.abs(differences) >= observed - 1e-9)) + 1) / (RESAMPLES + 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values corrected for being tested together."""
    order = np.argsort(p_values, kind="stable")
    corrected = np.empty(len(order))
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    corrected[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return list(corrected.tolist())


def _few_valued(outcomes: Array) -> Array:
    return outcomes.round(2) if len(np.unique(outcomes)) > MOST_VALUES else outcomes


def _tallies(outcomes: Array) -> Array:
    """For each outcome, its credit and whether it was answered."""
    return np.stack([np.maximum(outcomes, 0), outcomes != UNANSWERED], axis=-1)


def _f1(tallies: Array, size: int) -> Array:
    return np.asarray(200 * tallies[..., 0] / (tallies[..., 1] + size))


def _generator() -> np.random.RandomState:
    # Unlike Generator's, this stream never changes, so a board rebuilds to the same bytes.
    return np.random.RandomState(0)
