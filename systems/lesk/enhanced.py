"""Enhanced Lesk (Basile, Caputo and Semeraro 2014): `0.5 * cosine(gloss, context) + 0.5 * p`.

A gloss is the sum of its terms' vectors, each weighted by `tf * (2 - steps) * IGF`, where
`IGF = 1 + log2(senses / extended glosses of this word that hold the term)`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from wsdbench.arrays import Array
from wsdbench.errors import require_at_least
from wsdbench.resources.glosses import glosses_of
from wsdbench.resources.store import Store
from wsdbench.resources.vectors import Vectors
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.build import RELATIONS
from wsdbench.task import Document, Scores, lemma_of, pos_of

from ..arithmetic import unit
from ..context import contexts_of
from .bags import batches, cached_matrix, counted
from .cosine import cosine_scores


@dataclass(frozen=True)
class EnhancedLesk:
    vectors: Vectors
    context: int
    frequency: bool

    def __post_init__(self) -> None:
        require_at_least(0, context=self.context)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        inputs = [1, glosses_of(load_wordnet()).inputs, self.vectors.version]
        store = Store("enhanced-lesk", inputs, (-1, self.vectors.matrix.shape[1]), np.float32)
        for batch in batches(contexts_of(documents, self.context)):
            words = [instance.word for instance in batch.instances]
            glosses = store.get(words, lambda missing: map(self._gloss_vectors, missing), 512)
            counts, terms = counted(batch.terms)
            contexts = batch.lemmas @ (counts @ self.vectors.unit(self.vectors.rows(terms)))
            yield from cosine_scores(
                batch, map(glosses.__getitem__, words), contexts, self.frequency
            )

    def _gloss_vectors(self, word: str) -> Array:
        """One for each sense of the word whose first sense has this key."""
        senses = load_wordnet().senses(lemma_of(word), pos_of(word))
        weights, vector_rows = self._extended
        glosses = weights[[sense.synset for sense in senses]]
        terms, columns, holders = np.unique(
            glosses.indices, return_inverse=True, return_counts=True
        )
        igf = 1 + np.log2(glosses.shape[0] / holders)
        weighted = csr_array(
            (glosses.data * igf[columns], columns, glosses.indptr), (glosses.shape[0], len(terms))
        )
        return unit(weighted @ self.vectors.unit(vector_rows[terms]))

    @cached_property
    def _extended(self) -> tuple[csr_array, Array]:
        """`tf * (2 - steps)` for every synset, and each term's row among the vectors."""
        glosses = glosses_of(load_wordnet())

        def build() -> csr_array:
            own = glosses.counts_with_lemmas()
            return 2 * own + glosses.neighbours(set(RELATIONS) - {"antonym"}) @ own

        weights = cached_matrix("enhanced-glosses", [1, glosses.inputs], build)
        return weights, glosses.vector_rows(self.vectors)
