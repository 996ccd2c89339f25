"""Comparing a gloss with a context by the cosine of their summed word vectors."""

from collections.abc import Iterable, Iterator

import numpy as np

from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import split_into_rows
from wsdbench.task import Scores

from ..shared.normalising import unit
from ..shared.prior import sense_prior
from .batching import Batch


def cosine_scores(
    batch: Batch, glosses: Iterable[Array], contexts: Array, frequency: bool
) -> Iterator[Scores]:
    """`glosses` has each instance's unit vectors. With `frequency`, the prior counts for half."""
    pairs = zip(glosses, unit(contexts), strict=True)
    scores = np.concatenate([senses @ context for senses, context in pairs])
    if frequency:
        priors = [p for instance in batch.instances for p in sense_prior(instance.senses)]
        scores = (scores + priors) / 2
    rows = zip(
        split_into_rows(scores, batch.starts), np.count_nonzero(contexts, axis=1), strict=True
    )
    return (row if has_known_word else None for row, has_known_word in rows)
