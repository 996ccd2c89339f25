"""Fusion: a weighted sum of a few signals for each sense, none of which needs a tagged corpus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from wsdbench.encoders import Encoder, Ensemble
from wsdbench.encoders.protocol import Memory, members_of, model_versions
from wsdbench.errors import require, require_at_least
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.batches import in_batches
from wsdbench.resources.vectors import Vectors
from wsdbench.storage.hashing import digest, sha256
from wsdbench.task import Document, Doubt, Instance, Scores, Sense, Token, instances_of
from wsdbench.training.checkpoint import Checkpoint
from wsdbench.training.labelled import Labelled
from wsdbench.training.learner import packed_by_word

from ..shared.context_words import near_words
from ..shared.encoded_targets import targets_of
from ..shared.example_sums import part_of_examples
from ..shared.lexical import LexicalSystem
from ..shared.normalising import softmax
from . import terms
from .collocates import collocate_scores
from .examples import Examples
from .similarity import similarities
from .space_fitting import FittedSpace, fit_space
from .student import path_of_map
from .table import table_in_use
from .weighing import path_for, weighed

if TYPE_CHECKING:
    from ..graph.ppr import PersonalizedPageRank

SIGNALS = ("count", "order", "cosine", "learned", "graph", "collocates")
BATCH, BATCH_WITH_TERMS = 8192, 1024  # instances. With terms, whole sentences' vectors are kept


class Observation(NamedTuple):
    """Of one instance. `signals` has a row over its senses for each signal, and `of_names` one for
    each of `NAME_WEIGHTS`, if those have a say."""

    scores: Array
    signals: Array
    context: Array
    of_names: Array | None = None


@dataclass(frozen=True)
class Fusion(LexicalSystem):
    encoder: Encoder | Ensemble
    vectors: Vectors | None
    ppr: "PersonalizedPageRank | None"
    syntagnet: bool
    window: int
    weights: Mapping[str, float]
    train: Labelled | None = None
    example_weight: float = 1.0
    checkpoint: Checkpoint | None = None
    table: bool = True
    small_encoder: bool = False
    memory: Memory | None = field(default=None, repr=False, compare=False)
    signal_names: ClassVar[tuple[str, ...]] = SIGNALS

    def __post_init__(self) -> None:
        require_at_least(1, window=self.window)
        require_at_least(0, example_weight=self.example_weight)
        require(
            self.vectors or not self.syntagnet,
            "This system has no vectors, which syntagnet=true needs. Use system=fusion.",
        )
        require(
            set(self.weights) == set(self.signal_names)
            and all(type(w) in (int, float) for w in self.weights.values()),
            f"fusion needs a number as the weight of each of: {', '.join(self.signal_names)}.",
        )

    @property
    def version(self) -> str:
        """Of what was fitted, which shapes the scores as the weights do."""
        spaces = self.fitted_spaces
        files = [
            path for space in spaces for path in (table_in_use(space), path_for(space)) if path
        ]
        files += [path_of_map(space.encoder) for space in spaces if self.small_encoder]
        tunings = [space.tuning_version for space in spaces if space.use_tuning]
        hashes = [sha256(file) for file in files if file.exists()]
        return digest([space.version for space in spaces], hashes, *tunings)

    @cached_property
    def weight_row(self) -> Array:
        return np.array([self.weights[name] for name in self.signal_names])

    @property
    def walk(self) -> "PersonalizedPageRank | None":
        return self.ppr

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        return (observation.scores for observation in self.observe(documents))

    def confidence(self, senses: Sequence[Sense], scores: Array) -> float:
        """The weights were fitted to make the scores logarithms of probabilities."""
        return float(softmax(scores).max())

    def weigh(self, doubts: Sequence[Doubt]) -> Iterator[Sequence[float]]:
        for batch in in_batches(doubts, BATCH):
            yield from weighed(self.fitted_spaces, batch, self.memory)

    def for_one_batch(self) -> "Fusion":
        return replace(self, memory={})

    def observe(self, documents: Sequence[Document]) -> Iterator[Observation]:
        everything = zip(
            instances_of(documents),
            targets_of(documents),
            near_words(documents, self.window),
            strict=True,
        )
        for batch in in_batches(everything, BATCH_WITH_TERMS if self.inventory.terms else BATCH):
            instances, targets, words = zip(*batch, strict=True)
            if self.inventory.terms:
                system = self.for_one_batch() if self.memory is None else self
                observed = list(system._observed(instances, targets, words))
                yield from system._with_terms(instances, targets, observed)
            else:
                yield from self._observed(instances, targets, words)

    def _observed(
        self,
        instances: Sequence[Instance],
        targets: Sequence[tuple[tuple[str, ...], int]],
        words: Sequence[Sequence[Token]],
    ) -> Iterator[Observation]:
        contexts = list(zip(instances, words, strict=True))
        by_encoder = [
            similarities(space, instances, targets, self._examples, self.memory)
            for space in self.fitted_spaces
        ]
        silence = (np.zeros(len(instance.senses)) for instance in instances)
        ranks = self.walk.ranks(contexts) if self.walk else list(silence)
        collocates = (
            collocate_scores(self.inventory, self.vectors, contexts)
            if self.syntagnet and self.vectors
            else map(np.zeros_like, ranks)
        )
        rows = zip(instances, zip(*by_encoder, strict=True), ranks, collocates, strict=True)
        for instance, opinions, rank, collocate in rows:
            counts = np.log1p([sense.count for sense in instance.senses])
            order = -np.log1p(np.arange(len(counts)))
            cosine, learned, *tuned = np.mean([one.scores for one in opinions], axis=0)
            graph = terms.even_out(np.log(rank + 1e-9), instance.senses, self.inventory)
            collocate = terms.even_out(collocate, instance.senses, self.inventory)
            signals = np.array([counts, order, cosine, learned, graph, collocate, *tuned])
            context = np.concatenate([opinion.context for opinion in opinions])
            yield Observation(self.weight_row @ signals, signals, context)

    def _with_terms(
        self,
        instances: Sequence[Instance],
        targets: Sequence[tuple[tuple[str, ...], int]],
        observed: list[Observation],
    ) -> list[Observation]:
        fitted = self.fitted_spaces[0]
        taught = self._examples.sums(fitted, (instance.word for instance in instances))
        named = {
            at: senses
            for at, one in enumerate(instances)
            if one.word not in taught and (senses := terms.only_named(one.senses, self.inventory))
        }
        uses = [(targets[at][0], senses) for at, senses in named.items()]
        of_sentences = terms.name_signals(fitted.text_encoder, uses, self.memory)
        for at, more in zip(named, of_sentences, strict=True):
            scores, signals, size = *observed[at][:2], len(named[at])
            of_names = np.vstack([scores[:size], signals[SIGNALS.index("order"), :size], more])
            terms.share_out(scores, of_names)
            observed[at] = observed[at]._replace(of_names=of_names)
        twins = terms.twins_of(fitted, instances)
        for instance, observation in zip(instances, observed, strict=True):
            terms.prefer_terms(observation.scores, instance, twins.get(instance.word, {}))
        return observed

    def signals(self, documents: Sequence[Document]) -> Iterator[dict[str, Array]]:
        """What `wsdbench fit` and the ablation weigh."""
        for observation in self.observe(documents):
            yield dict(zip(self.signal_names, observation.signals, strict=True))

    @property
    def fitted_with(self) -> Mapping[str, object]:
        switches = {"syntagnet": self.syntagnet, "small_encoder": self.small_encoder}
        return {"encoder": model_versions(self.encoder), **switches}

    def learn(self) -> dict[str, Arrays]:
        """The examples of `train`, with the space that they are in; or else a new space."""
        parts = dict[str, Arrays]()
        for fitted in self.fitted_spaces:
            if self.train:
                sums = self._examples.sums(fitted, sorted(self.train.words))
                parts[part_of_examples(fitted.encoder)] = packed_by_word(sums)
                parts[fitted.part] = fitted.arrays()
            else:
                parts[fitted.part] = fit_space(self.lexicon, fitted.encoder)
        return parts

    @property
    def fitted_spaces(self) -> list[FittedSpace]:
        return [
            FittedSpace(self.lexicon, member, self.checkpoint, self.table, self.small_encoder)
            for member in members_of(self.encoder)
        ]

    @property
    def _examples(self) -> Examples:
        return Examples(self.train, self.checkpoint, self.example_weight)
