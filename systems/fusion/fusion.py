"""Fusion: a weighted sum of a few signals for each sense, none of which needs a tagged corpus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from wsdbench.arrays import Array
from wsdbench.batches import in_batches
from wsdbench.errors import require, require_at_least
from wsdbench.resources.cache import digest
from wsdbench.resources.encoder import Encoder, Ensemble
from wsdbench.resources.vectors import Vectors
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Document, Scores, instances_of

from ..context import near_words
from ..graph.ppr import PersonalizedPageRank
from ..in_context import targets_of
from .collocates import collocate_scores
from .reading import read
from .space_fitting import SHIPPED, save_space, space_version

SIGNALS = ("count", "order", "cosine", "learned", "graph", "collocates")
BATCH = 8192  # instances


@dataclass(frozen=True)
class Fusion:
    encoder: Encoder | Ensemble
    vectors: Vectors
    ppr: PersonalizedPageRank
    syntagnet: bool
    window: int
    weights: Mapping[str, float]
    spaces: str | None = None

    def __post_init__(self) -> None:
        require_at_least(1, window=self.window)
        require(
            set(self.weights) == set(SIGNALS)
            and all(type(w) in (int, float) for w in self.weights.values()),
            f"fusion needs a number as the weight of each of: {', '.join(SIGNALS)}.",
        )

    @property
    def version(self) -> str:
        """Of the fitted spaces, which shape the scores as the weights do."""
        return digest(
            [space_version(load_wordnet(), member, self._spaces) for member in self.encoder.members]
        )

    @cached_property
    def weight_row(self) -> Array:
        return np.array([self.weights[name] for name in SIGNALS])

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        return (self.weight_row @ signals for signals, _ in self.observe(documents))

    def observe(self, documents: Sequence[Document]) -> Iterator[tuple[Array, Array]]:
        """For each instance, a row of scores for each of `SIGNALS`, and its context's vector."""
        everything = zip(
            instances_of(documents),
            targets_of(documents),
            near_words(documents, self.window),
            strict=True,
        )
        for batch in in_batches(everything, BATCH):
            instances, targets, words = zip(*batch, strict=True)
            contexts = list(zip(instances, words, strict=True))
            readings = zip(
                *(
                    read(member, instances, targets, self._spaces)
                    for member in self.encoder.members
                ),
                strict=True,
            )
            ranks = self.ppr.ranks(contexts)
            collocates = (
                collocate_scores(self.vectors, contexts)
                if self.syntagnet
                else (0 * own for own in ranks)
            )
            for instance, own, rank, collocate in zip(
                instances, readings, ranks, collocates, strict=True
            ):
                counts = np.log1p([sense.count for sense in instance.senses])
                order = -np.log1p(np.arange(len(counts)))
                cosine, learned = np.mean([reading.similarities for reading in own], axis=0)
                signals = np.array([counts, order, cosine, learned, np.log(rank + 1e-9), collocate])
                yield signals, np.concatenate([reading.context for reading in own])

    def signals(self, documents: Sequence[Document]) -> Iterator[dict[str, Array]]:
        """What `wsdbench fit` and the ablation weigh."""
        for signals, _ in self.observe(documents):
            yield dict(zip(SIGNALS, signals, strict=True))

    def with_fitted_spaces(self, folder: Path) -> "Fusion":
        """Fit each encoder's space again, into `folder`, and give the system that uses those."""
        for member in self.encoder.members:
            save_space(load_wordnet(), member, folder)
        return replace(self, spaces=str(folder))

    @property
    def _spaces(self) -> Path:
        return Path(str(self.spaces)) if self.spaces else SHIPPED
