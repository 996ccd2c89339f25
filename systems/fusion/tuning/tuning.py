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
from wsdbench.inventory.index import Origin
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.ragged import split_into_rows
from wsdbench.plumbing.sorted_keys import find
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
        source, synsets = inventory.source, inventory.word_synsets.values
        labelled = source.sense_ids.find_all(StringTable(arrays, "senses"))
        origin = inventory.origin or Origin(source, np.arange(source.size), np.arange(len(synsets)))
        sums = unit(arrays["directions"].astype(np.float32)) * arrays["lengths"][:, None]
        of_senses, of_synsets = arrays["gates"]
        # A sense's examples count for itself, and for the other senses of its synset.
        labelled_synsets = np.r_[source.word_synsets.values, -1][labelled]
        self._pools = [
            _Pool(labelled, origin.senses, sums, arrays["counts"], of_senses),
            _Pool(labelled_synsets, origin.synsets[synsets], sums, arrays["counts"], of_synsets),
        ]

    def features(self, space: Space, vectors: Array) -> Array:
        return features_of(space, vectors, self._centres, self._spreads)

    def changed(self, features: Array) -> Array:
        """Vectors in the space, end to end."""
        return np.asarray(features[:, : self._up.shape[1]] + features @ self._down @ self._up)

    def scores(self, features: Array, words: Sequence[str], cosines: Array) -> list[Array]:
        """For the senses of each word, whose `cosines` with the inventory's vectors are end to end.
        The more examples a sense has, the more they count in the place of its cosine."""
        senses, starts = self._inventory.sense_rows(words)
        narrow = np.repeat(unit(features @ self._narrowing), np.diff(starts), axis=0)
        scores = np.sum([pool.scores(senses, narrow, cosines) for pool in self._pools], axis=0)
        return split_into_rows(scores, starts)


class _Pool:
    """The examples of each group of senses. A last row, which is empty, stands for all others."""

    def __init__(
        self, labelled: Array, group_of: Array, sums: Array, counts: Array, gates: Array
    ) -> None:
        """The groups, or -1, of the senses that have `sums`, and of all the inventory's."""
        known = np.flatnonzero(labelled >= 0)
        self._groups, rows = np.unique(labelled[known], return_inverse=True)
        shape = len(self._groups) + 1, len(labelled)
        members = csr_array((np.ones(len(known), np.float32), (rows, known)), shape)
        self._directions, totals = unit(members @ sums), members @ counts
        self._shares, self._gates, self._group_of = totals / (totals + HALF), gates, group_of

    def scores(self, senses: Array, narrow: Array, cosines: Array) -> Array:
        rows = place_or_last(self._group_of[senses], self._groups)
        for_examples, for_inventory, offset = self._gates
        nearness = np.einsum("ij,ij->i", self._directions[rows], narrow)
        gated = for_examples * nearness + for_inventory * cosines + offset
        return np.asarray(self._shares[rows] * gated)


def place_or_last(keys: Array, known: Array) -> Array:
    """Among the sorted `known` ones; or -1, for an empty row that follows theirs."""
    places, is_known = find(keys, known)
    return np.where(is_known, places, -1)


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
