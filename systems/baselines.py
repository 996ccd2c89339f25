"""Systems that ignore the context."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from wsdbench.arrays import Arrays
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.packed import Strings
from wsdbench.resources.semcor import Semcor, whole_semcor
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Document, Scores, instances_of


@dataclass(frozen=True)
class RandomSense:
    seed: int = 0

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for instance in instances_of(documents):
            generator = Random(f"{self.seed} {instance.id}")  # so that batching changes nothing
            yield [generator.random() for _ in instance.senses]


@dataclass(frozen=True)
class FirstSense:
    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for instance in instances_of(documents):
            yield range(0, -len(instance.senses), -1)


class MostFrequentSense:
    def __init__(self, semcor: Semcor) -> None:
        def count() -> Arrays:
            gold = whole_semcor(semcor.version).gold
            counts = Counter(key for keys in gold.values() for key in keys)
            return Strings.pack("keys", list(counts)) | {"counts": np.array([*counts.values()])}

        arrays = cached_arrays("semcor-counts", [1, semcor.version, load_wordnet().version], count)
        self._counts = dict(zip(Strings(arrays, "keys"), arrays["counts"].tolist(), strict=True))

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for instance in instances_of(documents):
            yield [self._counts.get(sense.key, 0) for sense in instance.senses]
