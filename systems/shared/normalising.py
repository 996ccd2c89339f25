"""Scaling rows to unit length or to probabilities, and summing them by group."""

import numpy as np

from wsdbench.plumbing.arrays import Array


def unit(rows: Array) -> Array:
    """Rows at unit length; zeros stay zeros."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12))


def softmax(rows: Array) -> Array:
    powers = np.exp(rows - rows.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def totals_by_group(rows: Array, groups: Array) -> Array:
    """For each row, the sum of the rows of its group."""
    names, group = np.unique(groups, return_inverse=True)
    totals = np.zeros((len(names), rows.shape[1]))
    np.add.at(totals, group, rows)
    return totals[group]
