"""The encoder's opinion: how near each word in its sentence is to each of its senses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wsdbench.arrays import Array
from wsdbench.resources.encoder import Encoder
from wsdbench.resources.store import Store
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Instance

from ..in_context import encode_targets
from .sense_texts import SCHEMA, encode_senses
from .space_fitting import space_of, space_version

BATCH = 64  # words whose senses are encoded and saved together


@dataclass(frozen=True, slots=True)
class Reading:
    """`similarities` has a row of cosines and one of learned scores, over the senses."""

    similarities: Array
    context: Array


def read(
    encoder: Encoder,
    instances: Sequence[Instance],
    targets: Sequence[tuple[tuple[str, ...], int]],
    spaces: Path,
) -> list[Reading]:
    wordnet = load_wordnet()
    space, version = space_of(wordnet, encoder, spaces), space_version(wordnet, encoder, spaces)
    words = {instance.word: instance.senses for instance in instances}

    def build(names: Sequence[str]) -> Iterator[Array]:
        vectors = space.senses(
            encode_senses(wordnet, encoder, [s for name in names for s in words[name]])
        )
        yield from np.split(vectors, np.cumsum([len(words[name]) for name in names])[:-1])

    inputs, shape = [SCHEMA, wordnet.version, encoder.version, version], (-1, sum(space.left.shape))
    senses = Store("sense-vectors", inputs, shape, np.float16).get(words, build, BATCH)
    contexts = space.contexts(encode_targets(encoder, targets))
    return [
        Reading(
            space.compare(senses[instance.word].astype(np.float32), context),
            context[: len(space.left)],
        )
        for instance, context in zip(instances, contexts, strict=True)
    ]
