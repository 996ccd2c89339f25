"""The recipe of context2vec (Melamud et al. 2016) on a pretrained encoder.

A sense is the centroid of its labelled occurrences, and the nearest by cosine wins.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wsdbench.encoders import Encoder, Ensemble
from wsdbench.encoders.protocol import members_of
from wsdbench.errors import require_at_least
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.batches import in_batches
from wsdbench.resources.semcor import Semcor
from wsdbench.storage.hashing import digest
from wsdbench.storage.store import Store
from wsdbench.task import Document, Scores, instances_of

from ..shared.encoded_targets import encode_targets, targets_of
from ..shared.normalising import unit
from .labelled import labelled_by_word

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
            _Centroids(self.semcor, member, self.examples) for member in members_of(self.encoder)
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
            sizes, lambda words: self._centroids(words, sizes), 1024
        )
        for batch in in_batches(zip(instances, targets_of(documents), strict=True), 8192):
            vectors = self._joined(encode_targets(self.encoder, [target for _, target in batch]))
            for (instance, _), vector in zip(batch, vectors, strict=True):
                senses = centroids[instance.word].astype(np.float32)
                yield np.where(senses.any(axis=1), senses @ vector, -np.inf)

    def _centroids(self, words: Sequence[str], sizes: dict[str, int]) -> Iterator[Array]:
        """For each word, a row for each sense; zeros for a sense that SemCor lacks."""
        chosen, positions = self._chosen
        sentences = {digest(text): text for word in words for text, _, _ in chosen.get(word, ())}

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
        for word, occurrences in labelled_by_word(self.semcor).items():
            counts: dict[int, int] = defaultdict(int)
            for labelled in occurrences:
                counts[labelled.sense] += 1
                if counts[labelled.sense] <= self.examples:
                    text = tuple(token.text for token in labelled.sentence)
                    chosen[word].append((text, labelled.position, labelled.sense))
                    positions[text].append(labelled.position)
        return chosen, positions

    def _store(self, name: str) -> Store:
        shape = -1, int(np.prod(self.encoder.shape))
        return Store(name, shape, np.float16, self.semcor, self.encoder, self.examples)

    @staticmethod
    def _joined(vectors: Array) -> Array:
        """The layers end to end, each with an equal say."""
        return unit(unit(vectors).reshape(len(vectors), -1))
