"""Comparing a gloss with a context by the cosine of their summed word vectors."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from wsdbench.arrays import Array, starts_of
from wsdbench.resources.vectors import Vectors
from wsdbench.task import Scores

from ..arithmetic import unit
from ..prior import sense_prior
from .bags import Batch


def summed_vectors(vectors: Vectors, texts: Sequence[Sequence[str]]) -> Array:
    """For each text, the sum of its words' unit vectors."""
    every_word = list(chain.from_iterable(texts))
    columns = {word: column for column, word in enumerate(dict.fromkeys(every_word))}
    words = np.fromiter(map(columns.__getitem__, every_word), np.int32, len(every_word))
    entries = np.ones(len(words), np.float32), words, starts_of(map(len, texts))
    return np.asarray(
        csr_array(entries, (len(texts), len(columns))) @ vectors.unit(vectors.rows(columns))
    )


def cosine_scores(
    batch: Batch, glosses: Iterable[Array], contexts: Array, frequency: bool
) -> Iterator[Scores]:
    """`glosses` has each instance's unit vectors. With `frequency`, the prior counts for half."""
    cosines = np.concatenate([own @ c for own, c in zip(glosses, unit(contexts), strict=True)])
    if frequency:
        cosines = (cosines + [p for own in batch.instances for p in sense_prior(own.senses)]) / 2
    known = np.count_nonzero(contexts, axis=1)
    return (own if count else None for own, count in zip(batch.split(cosines), known, strict=True))
