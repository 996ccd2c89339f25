"""Fusion, adapted to the input by EM over each word's unlabelled occurrences there.

From fusion's beliefs, the M-step estimates each sense's mean context and its share of each domain.
The E-step adds both to fusion's scores. An occurrence is left out of the estimates that judge it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wsdbench.errors import require, require_at_least
from wsdbench.plumbing.arrays import Array
from wsdbench.task import Document, Doubt, Scores, Sense

from ..shared.by_word import Occurrence, in_input_order, occurrences_by_word
from ..shared.normalising import softmax, totals_by_group, unit
from .fusion import SIGNALS, Fusion

# Pseudo-counts, which keep a few occurrences from moving anything much.
CONTEXT_SHRINKAGE, SHARE_SHRINKAGE = 3, 5


@dataclass(frozen=True)
class FusionEm:
    fusion: Fusion
    rounds: int
    context_weight: float
    share_weight: float
    temperature: float

    def __post_init__(self) -> None:
        require_at_least(0, rounds=self.rounds)
        require(self.temperature > 0, "fusion_em's temperature must be above 0.")

    def confidence(self, senses: Sequence[Sense], scores: Array) -> float:
        return self.fusion.confidence(senses, scores / self.temperature)

    def weigh(self, doubts: Sequence[Doubt]) -> Iterator[Sequence[float]]:
        return self.fusion.weigh(doubts)

    def for_one_batch(self) -> "FusionEm":
        """Its one batch is all of the input, whose vectors would not fit in memory."""
        return self

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        observed = list(self.fusion.observe(documents))

        def adapted(occurrences: Sequence[Occurrence]) -> Array:
            rows = (observed[occurrence.place] for occurrence in occurrences)
            scores, signals, contexts = map(np.array, zip(*(row[:3] for row in rows), strict=True))
            # A document with no domain is a domain of its own.
            domains = [repr(use.document.domain or id(use.document)) for use in occurrences]
            return self._adapted(scores, signals[0], unit(contexts), np.array(domains))

        groups = occurrences_by_word(documents).values()
        return in_input_order(documents, ((group, adapted(group)) for group in groups))

    def _adapted(self, start: Array, signals: Array, contexts: Array, domains: Array) -> Array:
        weights = self.fusion.weight_row
        is_prior = np.isin(SIGNALS, ("count", "order"))
        prior = softmax(weights[is_prior] @ signals[is_prior])
        scores = start
        for _ in range(self.rounds):
            beliefs = softmax(scores)
            nearness = contexts @ (contexts.T @ beliefs) - beliefs
            nearness /= beliefs.sum(axis=0) - beliefs + CONTEXT_SHRINKAGE
            others = np.maximum(totals_by_group(beliefs, domains) - beliefs, 0)
            counts = others + SHARE_SHRINKAGE * prior
            shift = np.log(counts / counts.sum(axis=1, keepdims=True) / prior)
            scores = start + self.context_weight * nearness + self.share_weight * shift
        return np.asarray(scores)
