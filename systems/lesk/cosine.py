"""Comparing a gloss with a context by the cosine of their summed word vectors."""

from collections.abc import Iterable, Iterator

import numpy as np

from wsdbench.arrays import Array
from wsdbench.task import Scores

from ..arithmetic import unit
from ..prior import sense_prior
from .bags import Batch


def cosine_scores(
    batch: Batch, glosses: Iterable[Array], contexts: Array, frequency: bool
) -> Iterator[Scores]:
    """`glosses` has each instance's unit vectors. With `frequency`, the prior counts for half."""
    cosines = np.concatenate([own @ c for own, c in zip(glosses, unit(contexts), strict=True)])
    if frequency:
        cosines = (cosines + [p for own in batch.instances for p in sense_prior(own.senses)]) / 2
    known = np.count_nonzero(contexts, axis=1)
    return (own if count else None for own, count in zip(batch.split(cosines), known, strict=True))
