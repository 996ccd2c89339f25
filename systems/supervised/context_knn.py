"""The recipe of context2vec (Melamud et al. 2016) on a pretrained encoder.

A sense is the centroid of its labelled occurrences, and the nearest by cosine wins.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsdbench.arrays import Array
from wsdbench.batches import in_batches
from wsdbench.errors import require_at_least
from wsdbench.resources.cache import digest
from wsdbench.resources.encoder import Encoder, Ensemble
from wsdbench.resources.semcor import Semcor
from wsdbench.resources.store import Store
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Document, Scores, instances_of

from ..arithmetic import unit
from ..in_context import encode_targets, targets_of
from .training import occurrences_by_word

Words = tuple[str, ...]


@dataclass(frozen=True)
class ContextKnn:
    semcor: Semcor
    encoder: Encoder | Ensemble
    examples: int

    def __post_init__(self) -> None:
        require_at_least(1, examples=self.examples)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        members = [
            _Centroids(self.semcor, member, self.examples) for member in self.encoder.members
        ]
        for cosines in zip(*(member.cosines(documents) for member in members), strict=True):
            yield sum(cosines)


@dataclass(frozen=True)
class _Centroids:
    semcor: Semcor
    encoder: Encoder
    examples: int

    def cosines(self, documents: Sequence[Document]) -> Iterator[Array]:
        instances = list(instances_of(documents))
        sizes = {instance.word: len(instance.senses) for instance in instances}
        centroids = self._store("sense-centroids").get(
            sizes, lambda own: self._centroids(own, sizes), 1024
        )
        for batch in in_batches(zip(instances, targets_of(documents), strict=True), 8192):
            vectors = self._joined(encode_targets(self.encoder, [target for _, target in batch]))
            for (instance, _), vector in zip(batch, vectors, strict=True):
                own = centroids[instance.word].astype(np.float32)
                yield np.where(own.any(axis=1), own @ vector, -np.inf)

    def _centroids(self, words: Sequence[str], sizes: dict[str, int]) -> Iterator[Array]:
        """For each word, a row for each sense; zeros for a sense that SemCor lacks."""
        chosen, positions = self._chosen
        sentences = {digest(own): own for word in words for own, _, _ in chosen.get(word, ())}

        def encode(names: Sequence[str]) -> Iterator[Array]:
            texts = [sentences[name] for name in names]
            for text, states in zip(texts, self.encoder.encode(texts), strict=True):
                yield self._joined(states[positions[text]])

        by_length = sorted(sentences, key=lambda name: len(sentences[name]))
        vectors = self._store("semcor-vectors").get(by_length, encode, 256)
        for word in words:
            sums = np.zeros((sizes[word], np.prod(self.encoder.shape)), np.float32)
            for text, position, sense in chosen.get(word, ()):
                sums[sense] += vectors[digest(text)][positions[text].index(position)]
            yield unit(sums)

    @cached_property
    def _chosen(self) -> tuple[dict[str, list[tuple[Words, int, int]]], dict[Words, list[int]]]:
        """Each sense's first few occurrences, by word; and their positions, by sentence."""
        chosen, positions = defaultdict(list), defaultdict(list)
        for word, occurrences in occurrences_by_word(self.semcor.version).items():
            counts: dict[int, int] = defaultdict(int)
            for own in occurrences:
                counts[own.sense] += 1
                if counts[own.sense] <= self.examples:
                    text = tuple(token.text for token in own.sentence)
                    chosen[word].append((text, own.position, own.sense))
                    positions[text].append(own.position)
        return chosen, positions

    def _store(self, name: str) -> Store:
        versions = self.semcor.version, load_wordnet().version, self.encoder.version
        inputs = [1, *versions, self.examples]
        return Store(name, inputs, (-1, int(np.prod(self.encoder.shape))), np.float16)

    @staticmethod
    def _joined(vectors: Array) -> Array:
        """The layers end to end, each with an equal say."""
        return unit(unit(vectors).reshape(len(vectors), -1))
