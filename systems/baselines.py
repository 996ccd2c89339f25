"""The systems that every other should beat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.string_table import StringTable
from wsdbench.resources.semcor import Semcor
from wsdbench.storage.cache import cached_arrays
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
        def build() -> Arrays:
            counts = Counter(key for keys in semcor.whole().gold.values() for key in keys)
            return StringTable.pack("keys", list(counts)) | {"counts": np.array([*counts.values()])}

        arrays = cached_arrays("semcor-counts", build, semcor)
        self._counts = dict(
            zip(StringTable(arrays, "keys"), arrays["counts"].tolist(), strict=True)
        )

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for instance in instances_of(documents):
            yield [self._counts.get(sense.key, 0) for sense in instance.senses]
