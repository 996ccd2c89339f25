"""Compositional Lesk (Barros 2018): the least `(1 - p) * WMD(context, gloss)` wins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from wsdbench.errors import require_at_least
from wsdbench.language.glosses import ExampleUse
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.resources.vectors import Vectors
from wsdbench.storage.cache import cached_arrays
from wsdbench.task import Document, Instance, Scores, Sense, instances_of

from ..shared.context_words import terms_of, window_words
from ..shared.lexical import LexicalSystem
from ..shared.prior import sense_prior
from .transport import Bag, WordMover


@dataclass(frozen=True)
class CompositionalLesk(LexicalSystem):
    vectors: Vectors
    window: int
    alpha: float
    frequency: bool
    extended: bool
    examples: ExampleUse

    def __post_init__(self) -> None:
        require_at_least(0, window=self.window, alpha=self.alpha)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for instance, distances in zip(
            instances_of(documents), self.distances(documents), strict=True
        ):
            yield self.weigh(instance.senses, distances)

    def distances(self, documents: Sequence[Document]) -> Iterator[Array]:
        """WMD from each instance's context to each sense's gloss; infinite if a bag is empty."""
        for context, instances in self.contexts(documents):
            for instance in instances:
                yield self.mover.distances(context, [sense.synset for sense in instance.senses])

    def weigh(self, senses: Sequence[Sense], distances: Array) -> Array:
        finite = np.isfinite(distances)
        return np.where(finite, -np.where(finite, distances, 0) * self._factors(senses), -np.inf)

    def score_winners(self, documents: Sequence[Document]) -> Iterator[Scores]:
        for context, instances in self.contexts(documents):
            senses = [instance.senses for instance in instances]
            synsets = [[sense.synset for sense in rivals] for rivals in senses]
            factors = [factor for rivals in senses for factor in self._factors(rivals)]
            yield from self.mover.contest(context, synsets, factors)

    def contexts(self, documents: Sequence[Document]) -> Iterator[tuple[Bag, list[Instance]]]:
        """Each sentence's bag of context words, with the instances that share it."""
        for document in documents:
            runs = [
                (at, list(run)) for at, run in groupby(document.instances, lambda i: i.sentence)
            ]
            contexts = [
                terms_of(window_words(document, at, self.window), self.lexicon) for at, _ in runs
            ]
            terms = list({term for context in contexts for term in context})
            rows = dict(zip(terms, self.vectors.rows(terms).tolist(), strict=True))
            for context, (_, instances) in zip(contexts, runs, strict=True):
                yield Bag.of(Counter(rows[term] for term in context if rows[term] >= 0)), instances

    def _factors(self, senses: Sequence[Sense]) -> list[float]:
        if not self.frequency:
            return [1.0] * len(senses)
        return [1 - p for p in sense_prior(senses, self.alpha)]

    @cached_property
    def mover(self) -> WordMover:
        """Distances to the bag of each synset's gloss."""
        glosses = self.glosses

        def build() -> Arrays:
            counts = glosses.counts(self.examples)
            if self.extended:
                counts = counts + glosses.neighbours(["hypernym", "hyponym"]) @ counts
            rows = self.vectors.rows(glosses.terms)
            known = counts.tocsr()[:, rows >= 0]
            known.sort_indices()
            words = rows[rows >= 0][known.indices].astype(np.int32)
            return {"starts": known.indptr.astype(np.int64), "words": words, "counts": known.data}

        dependencies = glosses, self.vectors, self.examples, self.extended
        return WordMover(self.vectors, cached_arrays("cla-glosses", build, *dependencies))
