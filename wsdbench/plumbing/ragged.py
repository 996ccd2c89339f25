"""Rows of different lengths, laid end to end in one array. `starts` tells where each begins."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np

from wsdbench.plumbing.arrays import Array, Arrays


class RaggedRows:
    """A list of rows of integers, which opens from the cache without parsing."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.values, self.starts = arrays[name], arrays[f"{name}_starts"]

    @staticmethod
    def pack(name: str, rows: Sequence[Sequence[int]]) -> dict[str, Array]:
        values = np.fromiter(chain.from_iterable(rows), np.int32)
        return {name: values, f"{name}_starts": starts_of(map(len, rows))}

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.starts[row] : self.starts[row + 1]]


def starts_of(lengths: Iterable[int] | Array) -> Array:
    """Where each row begins, and then where the last one ends."""
    sizes = lengths if isinstance(lengths, np.ndarray) else np.fromiter(lengths, np.int64)
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def row_of_each_value(starts: Array) -> Array:
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def split_into_rows(values: Array, starts: Array) -> list[Array]:
    return [values[start:end] for start, end in pairwise(starts.tolist())]


def joined_ranges(firsts: Array, lengths: Array) -> Array:
    """The ranges with these beginnings and lengths, end to end."""
    starts = starts_of(lengths)
    return np.asarray(np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths))
