"""Extended Lesk (Banerjee and Pedersen 2003), as Raganato et al. (2017) ran it.

A sense scores the words that its gloss and its neighbours' share with the context, by TF-IDF.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsdbench.errors import require_at_least
from wsdbench.inventory import RELATIONS
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.ragged import row_of_each_value, split_into_rows
from wsdbench.storage.cache import cached_arrays
from wsdbench.task import Document, Scores

from ..shared.context_words import contexts_of
from ..shared.lexical import LexicalSystem
from .batching import batches


@dataclass(frozen=True)
class ExtendedLesk(LexicalSystem):
    context: int

    def __post_init__(self) -> None:
        require_at_least(0, context=self.context)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for batch in batches(contexts_of(documents, self.context), self.lexicon):
            glosses = self._weights[batch.synsets]
            contexts = (batch.context_bags(self.glosses) > 0)[row_of_each_value(batch.starts)]
            overlaps = np.asarray(glosses.multiply(contexts).sum(axis=1))
            yield from (
                row if row.any() else None for row in split_into_rows(overlaps, batch.starts)
            )

    @cached_property
    def _weights(self) -> csr_array:
        glosses = self.glosses

        def build() -> Arrays:
            counts = glosses.counts_with_lemmas()
            extended = counts + glosses.neighbours(RELATIONS) @ counts
            extended.data = np.log1p(extended.data)
            weights = (extended @ diags_array(glosses.idf())).tocsr().astype(np.float32)
            weights.sum_duplicates()
            return {"data": weights.data, "indices": weights.indices, "starts": weights.indptr}

        saved = cached_arrays("extended-glosses", build, glosses)
        shape = self.inventory.size, len(glosses.terms)
        return csr_array((saved["data"], saved["indices"], saved["starts"]), shape)
