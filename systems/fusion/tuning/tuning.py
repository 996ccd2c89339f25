"""An encoder's tuning: a low-rank change to a word's vector, and each sense's labelled examples.

Both read the word's *features*: its vector in the space, and then further layers of the encoder.
The examples are kept as their sum, in a few learned dimensions.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from wsdbench.encoders import Encoder
from wsdbench.inventory import Inventory
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.ragged import joined_ranges, split_into_rows, starts_of
from wsdbench.plumbing.string_table import StringTable

from ...shared.normalising import unit
from ..shipped import SHIPPED
from ..space import Space, flat

HALF = 2  # so many examples get half of the say that very many would


class Tuning:
    def __init__(self, arrays: Arrays, encoder: Encoder, inventory: Inventory) -> None:
        self.encoder = encoder.with_layers(arrays["layers"].tolist())
        self.semcor, self.sentences = str(arrays["semcor"]), arrays["sentences"]
        self._centres, self._spreads, self._down, self._up, self._narrowing = (
            arrays[name].astype(np.float32)
            for name in ("centres", "spreads", "down", "up", "narrowing")
        )
        self._inventory = inventory
        senses = inventory.sense_ids.find_all(StringTable(arrays, "senses"))
        sums = unit(arrays["directions"].astype(np.float32)) * arrays["lengths"][:, None]
        # A sense's examples count for itself, and for the other senses of its synset.
        groupings = np.arange(len(inventory.sense_ids)), inventory.word_synsets.values
        self._pools = [
            _Pool(group_of, senses, sums, arrays["counts"], gates)
            for group_of, gates in zip(groupings, arrays["gates"], strict=True)
        ]

    def features(self, space: Space, vectors: Array) -> Array:
        return features_of(space, vectors, self._centres, self._spreads)

    def changed(self, features: Array) -> Array:
        """Vectors in the space, end to end."""
        return np.asarray(features[:, : self._up.shape[1]] + features @ self._down @ self._up)

    def scores(self, features: Array, words: Sequence[str], cosines: Array) -> list[Array]:
        """For the senses of each word, whose `cosines` with the inventory's vectors are end to end.
        The more examples a sense has, the more they count in the place of its cosine."""
        rows, starts = self._inventory.words.find_all(words), self._inventory.word_synsets.starts
        sizes = starts[rows + 1] - starts[rows]
        senses = joined_ranges(starts[rows], sizes)
        narrow = np.repeat(unit(features @ self._narrowing), sizes, axis=0)
        scores = np.sum([pool.scores(senses, narrow, cosines) for pool in self._pools], axis=0)
        return split_into_rows(scores, starts_of(sizes))


class _Pool:
    """The examples of each group of senses. A last row, which is empty, stands for all others."""

    def __init__(
        self, group_of: Array, senses: Array, sums: Array, counts: Array, gates: Array
    ) -> None:
        known = np.flatnonzero(senses >= 0)
        groups, rows = np.unique(group_of[senses[known]], return_inverse=True)
        shape = len(groups) + 1, len(senses)
        members = csr_array((np.ones(len(known), np.float32), (rows, known)), shape)
        self._directions, totals = unit(members @ sums), members @ counts
        self._shares, self._gates = totals / (totals + HALF), gates
        row_of_group = np.full(group_of.max() + 1, -1, np.int32)
        row_of_group[groups] = np.arange(len(groups))
        self._row_of = row_of_group[group_of]

    def scores(self, senses: Array, narrow: Array, cosines: Array) -> Array:
        rows, (for_examples, for_inventory, offset) = self._row_of[senses], self._gates
        nearness = np.einsum("ij,ij->i", self._directions[rows], narrow)
        gated = for_examples * nearness + for_inventory * cosines + offset
        return np.asarray(self._shares[rows] * gated)


def features_of(space: Space, vectors: Array, centres: Array, spreads: Array) -> Array:
    """`vectors` has the space's layers first. The others are standardised, and at unit length."""
    own = len(space.directions)
    further = unit((vectors[:, own:] - centres) / spreads)
    return flat(np.hstack([space.project(vectors[:, :own]), further]))


def path_of_tuning(encoder: Encoder) -> Path:
    return SHIPPED / f"{part_of_tuning(encoder)}.npz"


def part_of_tuning(encoder: Encoder) -> str:
    """Its name in a checkpoint."""
    return f"tuning-{encoder.model_version}"
