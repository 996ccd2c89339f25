"""The encoder's opinion: how near each word in its sentence is to each of its senses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import split_into_rows, starts_of
from wsdbench.storage.store import Store
from wsdbench.task import Instance

from ..shared.encoded_targets import encode_targets
from .sense_texts import encode_senses
from .space_fitting import FittedSpace

BATCH = 64  # words whose senses are encoded and saved together


@dataclass(frozen=True, slots=True)
class Similarity:
    """`scores` has a row of cosines and one of learned scores, over an instance's senses."""

    scores: Array
    context: Array


def similarities(
    fitted: FittedSpace,
    instances: Sequence[Instance],
    targets: Sequence[tuple[tuple[str, ...], int]],
) -> list[Similarity]:
    lexicon, encoder, space = fitted.lexicon, fitted.encoder, fitted.load()
    senses_of = {instance.word: instance.senses for instance in instances}

    def build(words: Sequence[str]) -> list[Array]:
        texts = encode_senses(
            lexicon, encoder, [sense for word in words for sense in senses_of[word]]
        )
        return split_into_rows(space.senses(texts), starts_of(len(senses_of[w]) for w in words))

    shape = -1, sum(space.left.shape)
    store = Store("sense-vectors", shape, np.float16, lexicon, encoder, fitted.version)
    senses = store.get(senses_of, build, BATCH)
    contexts = space.contexts(encode_targets(encoder, targets))
    return [
        Similarity(
            space.compare(senses[instance.word].astype(np.float32), context),
            context[: len(space.left)],
        )
        for instance, context in zip(instances, contexts, strict=True)
    ]
