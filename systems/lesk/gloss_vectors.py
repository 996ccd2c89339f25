"""Gloss vectors (Patwardhan and Pedersen 2006).

A word's vector counts the words that share a gloss with it. A sense's vector sums those of its
gloss and its neighbours' glosses, a context's likewise, and their cosine is the score.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import diags_array

from wsdbench.errors import require_at_least
from wsdbench.inventory import RELATIONS
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.ragged import split_into_rows
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.fingerprints import Library
from wsdbench.task import Document, Instance, Scores, Token

from ..shared.context_words import contexts_of
from ..shared.lexical import LexicalSystem
from ..shared.normalising import unit
from .batching import batches
from .cosine import cosine_scores

DIMENSIONS = 300


@dataclass(frozen=True)
class GlossVectors(LexicalSystem):
    context: int
    frequency: bool

    def __post_init__(self) -> None:
        require_at_least(0, context=self.context)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        return self.score_in(contexts_of(documents, self.context))

    def score_in(self, contexts: Iterable[tuple[Instance, Sequence[Token]]]) -> Iterator[Scores]:
        for batch in batches(contexts, self.lexicon):
            glosses = split_into_rows(self._vectors["synsets"][batch.synsets], batch.starts)
            sums = batch.context_bags(self.glosses) @ self._vectors["terms"]
            yield from cosine_scores(batch, glosses, sums, self.frequency)

    @cached_property
    def _vectors(self) -> Arrays:
        glosses = self.glosses

        def build() -> Arrays:
            from sklearn.preprocessing import normalize
            from sklearn.utils.extmath import randomized_svd

            counts, idf = glosses.counts_with_lemmas(), diags_array(glosses.idf())
            together = normalize(counts.T @ counts @ idf).tocsr()
            # The leading dimensions keep the cosines of sums, and make the vectors dense and short.
            size = min(DIMENSIONS, *together.shape)
            left, values, _ = randomized_svd(together, size, n_iter=2, random_state=0)
            terms = (idf @ (left * values)).astype(np.float32)
            alone = counts @ terms
            return {"terms": terms, "synsets": unit(alone + glosses.neighbours(RELATIONS) @ alone)}

        return cached_arrays("gloss-cooccurrence", build, glosses, Library("scikit-learn"))
