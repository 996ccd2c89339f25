"""Fusion, adapted to the input by EM over each word's unlabelled occurrences there.

From fusion's beliefs, the M-step estimates each sense's mean context and its share of each domain.
The E-step adds both to fusion's scores. An occurrence is left out of the estimates that judge it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsdbench.arrays import Array
from wsdbench.errors import require_at_least
from wsdbench.task import Document, Scores

from ..arithmetic import softmax, totals_by_group, unit
from .fusion import SIGNALS, Fusion

# Pseudo-counts, which keep a few occurrences from moving anything much.
CONTEXT_SHRINKAGE, SHARE_SHRINKAGE = 3, 5


@dataclass(frozen=True)
class FusionEm:
    fusion: Fusion
    rounds: int
    context_weight: float
    share_weight: float

    def __post_init__(self) -> None:
        require_at_least(0, rounds=self.rounds)

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        # A document with no domain is a domain of its own.
        pairs = [(d.domain or at, i) for at, d in enumerate(documents) for i in d.instances]
        by_word = defaultdict(list)
        for place, ((domain, instance), (signals, context)) in enumerate(
            zip(pairs, self.fusion.observe(documents), strict=True)
        ):
            by_word[instance.word].append((place, repr(domain), signals, context))
        scores: list[Scores] = [None] * len(pairs)
        for occurrences in by_word.values():
            places, domains, signals, contexts = map(np.array, zip(*occurrences, strict=True))
            for place, row in zip(
                places, self._adapted(signals, unit(contexts), domains), strict=True
            ):
                scores[place] = row
        return scores

    def _adapted(self, signals: Array, contexts: Array, domains: Array) -> Array:
        weights = self.fusion.weight_row
        is_prior = np.isin(SIGNALS, ("count", "order"))
        prior = softmax(weights[is_prior] @ signals[0, is_prior])
        scores = start = weights @ signals
        for _ in range(self.rounds):
            beliefs = softmax(scores)
            nearness = contexts @ (contexts.T @ beliefs) - beliefs
            nearness /= beliefs.sum(axis=0) - beliefs + CONTEXT_SHRINKAGE
            others = np.maximum(totals_by_group(beliefs, domains) - beliefs, 0)
            counts = others + SHARE_SHRINKAGE * prior
            shift = np.log(counts / counts.sum(axis=1, keepdims=True) / prior)
            scores = start + self.context_weight * nearness + self.share_weight * shift
        return np.asarray(scores)
