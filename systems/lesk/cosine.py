"""Comparing a gloss with a context by the cosine of their summed word vectors."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from wsdbench.resources.cache import Array
from wsdbench.resources.packed import starts_of
from wsdbench.resources.vectors import Vectors
from wsdbench.task import Scores

from ..arithmetic import unit
from ..prior import sense_prior
from .bags import Batch


def summed_vectors(vectors: Vectors, texts: Sequence[Sequence[str]]) -> Array:
    """For each text, the sum of its words' unit vectors."""
    columns: dict[str, int] = {}
    words = np.array(
        [columns.setdefault(word, len(columns)) for text in texts for word in text], int
    )
    entries = np.ones(len(words), np.float32), words, starts_of(map(len, texts))
    return np.asarray(
        csr_array(entries, (len(texts), len(columns))) @ vectors.unit(vectors.rows(columns))
    )


def cosine_scores(
    batch: Batch, glosses: Iterable[Array], contexts: Array, frequency: bool
) -> Iterator[Scores]:
    """`glosses` has each instance's unit vectors. With `frequency`, the prior counts for half."""
    known = np.count_nonzero(contexts, axis=1)
    for instance, own, context, is_known in zip(
        batch.instances, glosses, unit(contexts), known, strict=True
    ):
        if not is_known:
            yield None
        else:
            yield (own @ context + sense_prior(instance.senses)) / 2 if frequency else own @ context
