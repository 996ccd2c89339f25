"""The space in which a word in context is compared with its senses.

An encoder's vectors are centred; damped along the directions in which the uses of one sense differ
most; and compared both by cosine and through a small learned bilinear map.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import row_of_each_value, starts_of

from ..shared.normalising import unit
from .sense_texts import SenseTexts

GLOSS_WEIGHT, NEIGHBOUR_WEIGHT = 0.7, 0.5  # against 1 for the sense's uses
EXAMPLE, LEMMA, GLOSS = range(3)  # the kinds of vector, each centred on its own mean


@dataclass(frozen=True)
class Space:
    means: Array  # (kinds, layers, width)
    directions: Array  # (layers, width, rank)
    damping: Array  # (layers, rank): the share of each direction that is taken away
    left: Array  # (layers * width, rank): the map is left @ right.T
    right: Array

    def project(self, vectors: Array, kind: int = EXAMPLE) -> Array:
        """Unit vectors, shaped (count, layers, width) as they came. Contexts are like examples."""
        centred = vectors.astype(np.float32) - self.means[kind]
        for layer, directions in enumerate(self.directions):
            centred[:, layer] -= (
                centred[:, layer] @ directions * self.damping[layer]
            ) @ directions.T
        return unit(centred)

    def parts(self, texts: Sequence[SenseTexts]) -> tuple[Array, Array, Array]:
        """Each example's vector; each sense's sum of uses; and what its glosses add."""
        examples = self.project(np.concatenate([text.examples for text in texts]))
        uses = self.project(np.array([text.lemma for text in texts]), LEMMA)
        np.add.at(uses, senses_of_examples(texts), examples)
        around = [
            text.neighbours.mean(0, np.float32) if len(text.neighbours) else text.gloss
            for text in texts
        ]
        glosses = GLOSS_WEIGHT * self.project(np.array([text.gloss for text in texts]), GLOSS)
        return examples, uses, glosses + NEIGHBOUR_WEIGHT * self.project(np.array(around), GLOSS)

    def senses(self, texts: Sequence[SenseTexts]) -> Array:
        _, uses, glosses = self.parts(texts)
        return self.as_senses(flat(sense_vectors(uses, glosses)))

    def as_senses(self, vectors: Array) -> Array:
        """A row for each: its layers end to end, as they came, and then its side of the map."""
        return np.hstack([vectors, vectors @ self.right])

    def as_contexts(self, vectors: Array) -> Array:
        """Likewise for words in context."""
        return np.hstack([vectors, vectors @ self.left])

    def compare(self, senses: Array, context: Array) -> Array:
        """Two rows: each sense's mean cosine over the layers, and its score under the map."""
        size, layers = len(self.left), len(self.directions)
        cosines = senses[:, :size] @ context[:size] / layers
        return np.array([cosines, senses[:, size:] @ context[size:]])


def sense_vectors(uses: Array, glosses: Array) -> Array:
    return unit(unit(uses) + glosses)


def senses_of_examples(texts: Sequence[SenseTexts]) -> Array:
    """The sense that each example is of."""
    return row_of_each_value(starts_of(len(text.examples) for text in texts))


def flat(vectors: Array) -> Array:
    return vectors.reshape(len(vectors), -1)
