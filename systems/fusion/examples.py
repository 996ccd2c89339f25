"""Labelled examples, added to their senses' vectors. Nothing is fitted.

A sense becomes `unit(sense + share * mean of its examples)`. Scores are linear in a sense's vector,
so that is worked out from scores alone, and serves the table and the exact vectors alike.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from wsdbench.plumbing.arrays import Array
from wsdbench.training.checkpoint import Checkpoint
from wsdbench.training.labelled import Labelled
from wsdbench.training.learner import unpacked_by_word

from ..shared.example_sums import example_sums, part_of_examples
from .space import Space
from .space_fitting import FittedSpace

MOST = 64  # examples of a sense
HALF = 2  # so many examples get half of the `weight`
# Any sentence is nearer to a user's examples than to a dictionary's, whatever its sense. Without
# this much off its cosine, a sense that alone has examples would win too often.
HEAD_START = 0.09


@dataclass(frozen=True)
class Examples:
    train: Labelled | None
    checkpoint: Checkpoint | None
    weight: float

    def sums(self, fitted: FittedSpace, words: Iterable[str]) -> dict[str, Array]:
        """For each word that has examples, a row for each sense: their number, and their sum."""
        names, space = list(dict.fromkeys(words)), fitted.load()
        saved = self.checkpoint.arrays(part_of_examples(fitted.encoder)) if self.checkpoint else {}
        found = {
            word: values.reshape(-1, 1 + len(space.left))
            for word, values in unpacked_by_word(saved, names).items()
        }

        def prepare(vectors: Array) -> Array:
            return fitted.in_space(fitted.features(vectors))

        if self.train:
            new = example_sums(self.train, names, MOST, fitted.text_encoder, prepare, fitted.basis)
            found |= {word: sums + found.get(word, 0) for word, sums in new.items()}
        return found


class TaughtWord:
    def __init__(self, space: Space, sums: Array, weight: float) -> None:
        counts = sums[:, 0].astype(np.float32)
        self._space, self._shares = space, weight * counts / (counts + HALF)
        self.means = sums[:, 1:] / np.maximum(counts, 1)[:, None]
        self._as_senses = space.as_senses(self.means)

    def lengths(self, overlaps: Array) -> Array:
        """Of the new vectors, from each sense's cosine score for its own examples' mean."""
        own = (self.means**2).sum(axis=1) / len(self._space.directions)
        return np.asarray(np.sqrt(1 + 2 * self._shares * overlaps + self._shares**2 * own))

    def scores(self, usual: Array, context: Array, lengths: Array) -> Array:
        added = self._shares * self._space.compare(self._as_senses, context)
        scores = (usual + added) / lengths
        scores[0] -= HEAD_START * self._shares / (1 + self._shares)
        return np.asarray(scores)
