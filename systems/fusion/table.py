"""The vector of every sense, in a table that is small enough to ship.

A sense is its word's mean plus its own difference from that. Each of the two has the leading
coordinates of a basis of its own, at four bits each. Common words get more coordinates.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wsdbench.inventory import Inventory
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.once import once
from wsdbench.plumbing.ragged import split_into_rows, starts_of
from wsdbench.storage.hashing import digest

from .shipped import SHIPPED
from .space import Space
from .space_fitting import FittedSpace

# The 16 values that stand for a normal variable with the least squared error (Max 1960).
_ABOVE_ZERO = np.array([0.128, 0.388, 0.657, 0.942, 1.256, 1.618, 2.069, 2.733], np.float32)
LEVELS = np.r_[-_ABOVE_ZERO[::-1], _ABOVE_ZERO]
_OF_BYTE = np.stack([LEVELS[np.arange(256) >> 4], LEVELS[np.arange(256) & 15]], axis=1)


class _Codes:
    """Rows of bytes, of which each has its own length and its own scale."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes, self._scales = arrays[name], arrays[f"{name}_scales"].astype(np.float32)
        self._lengths = arrays[f"{name}_lengths"].astype(np.int64)
        self._starts, self.basis = starts_of(self._lengths), arrays[f"{name}_basis"]

    def decoded(self, rows: Array) -> Array:
        coordinates, lengths = (
            np.zeros((len(rows), len(self.basis)), np.float32),
            self._lengths[rows],
        )
        for length in np.unique(lengths[lengths > 0]).tolist():
            alike = np.flatnonzero(lengths == length)
            codes = self._bytes[self._starts[rows[alike], None] + np.arange(length)]
            coordinates[alike, : 2 * length] = _OF_BYTE.take(codes, axis=0).reshape(len(alike), -1)
        return np.asarray(coordinates * self._scales[rows, None])


class SenseTable:
    def __init__(self, arrays: Arrays, inventory: Inventory, space: Space) -> None:
        self._means, self._differences = _Codes(arrays, "means"), _Codes(arrays, "differences")
        basis = np.vstack([self._means.basis, self._differences.basis], dtype=np.float32)
        self._to_cosine, self._to_learned = basis.T / len(space.directions), (basis @ space.right).T
        self._inventory, self._layers = inventory, len(space.directions)

    def vectors(self, words: Iterable[str]) -> dict[str, Array]:
        names = list(dict.fromkeys(words))
        senses, starts = self._inventory.sense_rows(names)
        return dict(zip(names, split_into_rows(self.of_senses(senses), starts), strict=True))

    def of_senses(self, rows: Array) -> Array:
        owners = self._inventory.word_synsets.starts.searchsorted(rows, "right") - 1
        words, places = np.unique(owners, return_inverse=True)
        return np.hstack([self._means.decoded(words)[places], self._differences.decoded(rows)])

    def in_space(self, vectors: Array) -> Array:
        return np.asarray(vectors @ self._to_cosine.T * self._layers)

    def queries(self, contexts: Array) -> Array:
        """Contexts go to the table's coordinates, since they are fewer than senses."""
        own, mapped = np.hsplit(contexts, [len(self._to_cosine)])
        return np.stack([own @ self._to_cosine, mapped @ self._to_learned], axis=1)

    def compare(self, senses: Array, query: Array) -> Array:
        return np.asarray(query @ senses.T)


def path_of_table(fitted: FittedSpace) -> Path:
    """A table is of one inventory, in one space. It serves those that grew from that one too."""
    return SHIPPED / f"senses-{digest(fitted.lexicon.inventory.source.version, fitted.version)}.npz"


def table_in_use(fitted: FittedSpace) -> Path | None:
    return path if fitted.use_table and (path := path_of_table(fitted)).exists() else None


@once
def load_table(fitted: FittedSpace) -> SenseTable | None:
    if not (path := table_in_use(fitted)):
        return None
    with np.load(path) as arrays:
        return SenseTable(arrays, fitted.lexicon.inventory.source, fitted.load())
