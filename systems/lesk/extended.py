"""Extended Lesk (Banerjee and Pedersen 2003), as Raganato et al. (2017) ran it.

A sense scores the words that its gloss and its neighbours' share with the context, by TF-IDF.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsdbench.errors import require_at_least
from wsdbench.resources.glosses import glosses_of
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.build import RELATIONS
from wsdbench.task import Document, Scores

from ..context import contexts_of
from .bags import Batch, batches, cached_matrix


@dataclass(frozen=True)
class ExtendedLesk:
    context: int

    def __post_init__(self) -> None:
        require_at_least(0, context=self.context)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for batch in batches(contexts_of(documents, self.context)):
            yield from (own if own.any() else None for own in batch.split(self._overlaps(batch)))

    def _overlaps(self, batch: Batch) -> np.ndarray:
        glosses = self._weights[batch.synsets]
        return np.asarray(glosses.multiply((batch.contexts > 0)[batch.owners]).sum(axis=1))

    @cached_property
    def _weights(self) -> csr_array:
        glosses = glosses_of(load_wordnet())

        def build() -> csr_array:
            own = glosses.counts_with_lemmas()
            extended = own + glosses.neighbours(RELATIONS) @ own
            extended.data = np.log1p(extended.data)
            return extended @ diags_array(glosses.idf())

        return cached_matrix("extended-glosses", [1, glosses.inputs], build)
