"""Enhanced Lesk (Basile, Caputo and Semeraro 2014): `0.5 * cosine(gloss, context) + 0.5 * p`.

A gloss is the sum of its terms' vectors, each weighted by `tf * (2 - steps) * IGF`, where
`IGF = 1 + log2(senses / extended glosses of this word that hold the term)`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from wsdbench.errors import require_at_least
from wsdbench.inventory import RELATIONS
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.sparse import word_counts
from wsdbench.resources.vectors import Vectors
from wsdbench.storage.store import Store
from wsdbench.task import Document, Scores

from ..shared.context_words import contexts_of
from ..shared.lexical import LexicalSystem
from ..shared.normalising import unit
from .batching import batches
from .cosine import cosine_scores


@dataclass(frozen=True)
class EnhancedLesk(LexicalSystem):
    vectors: Vectors
    context: int
    frequency: bool

    def __post_init__(self) -> None:
        require_at_least(0, context=self.context)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        shape = -1, self.vectors.matrix.shape[1]
        store = Store("enhanced-lesk", shape, np.float32, self.glosses, self.vectors)
        for batch in batches(contexts_of(documents, self.context), self.lexicon):
            words = [instance.word for instance in batch.instances]
            glosses = store.get(words, lambda missing: map(self._gloss_vectors, missing), 512)
            counts, terms = word_counts(batch.lemma_terms)
            contexts = batch.lemma_counts @ (counts @ self.vectors.unit(self.vectors.rows(terms)))
            yield from cosine_scores(
                batch, (glosses[word] for word in words), contexts, self.frequency
            )

    def _gloss_vectors(self, word: str) -> Array:
        """One for each of the word's senses."""
        senses = self.inventory.senses(*word.split())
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
        counts = self.glosses.counts_with_lemmas()
        weights = 2 * counts + self.glosses.neighbours(set(RELATIONS) - {"antonym"}) @ counts
        weights.sum_duplicates()
        return weights, self.vectors.rows(self.glosses.terms)
