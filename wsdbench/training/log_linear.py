"""Fitting the weights of a log-linear system, on the development data and nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable
from zlib import crc32

import numpy as np
from scipy.optimize import minimize

from wsdbench.errors import WsdError, require
from wsdbench.harness import ambiguous_only
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import row_of_each_value, starts_of
from wsdbench.task import Dataset, Document, instances_of

FOLDS = 5
PENALTY = 0.002  # on the squared weights of the standardised signals


@runtime_checkable
class LogLinear(Protocol):
    """A system whose score is a weighted sum of named signals."""

    def signals(self, documents: Sequence[Document]) -> Iterator[Mapping[str, Array]]: ...


@dataclass(frozen=True)
class Sample:
    """`values` and `is_gold` have a row for each sense, the rest for each ambiguous instance."""

    names: Sequence[str]
    values: Array
    is_gold: Array
    starts: Array
    dataset: Array
    fold: Array
    importance: Array

    @staticmethod
    def joined(samples: Sequence["Sample"]) -> "Sample":
        """Each has an equal say."""
        values, is_gold, dataset, fold, importance = (
            np.concatenate([getattr(sample, name) for sample in samples])
            for name in ("values", "is_gold", "dataset", "fold", "importance")
        )
        starts = starts_of(np.concatenate([np.diff(sample.starts) for sample in samples]))
        shares = importance / len(samples)
        return Sample(samples[0].names, values, is_gold, starts, dataset, fold, shares)

    def without(self, names: Sequence[str]) -> "Sample":
        return replace(self, values=self.values * ~np.isin(self.names, names))

    def fit(self, importance: Array | None = None) -> Array:
        """The weights under which the gold senses are likeliest."""
        shares = self.importance if importance is None else importance / importance.sum()
        centred = self.values - self._each(
            np.add.reduceat(self.values, self.starts[:-1]) / np.diff(self.starts)[:, None]
        )
        scales = np.where(centred.std(axis=0) > 1e-9, centred.std(axis=0), np.inf)
        standard = centred / scales

        def loss(weights: Array) -> tuple[float, Array]:
            beliefs, in_gold = self.beliefs(standard @ weights)
            errors = beliefs * (1 - self.is_gold / self._each(in_gold)) * self._each(shares)
            value = PENALTY * weights @ weights - shares @ np.log(in_gold)
            return float(value), 2 * PENALTY * weights + standard.T @ errors

        return np.asarray(
            minimize(loss, np.zeros(len(self.names)), jac=True, method="L-BFGS-B").x / scales
        )

    def cross_validated(self) -> tuple[Array, Array]:
        """The `outcomes` under weights that were fitted on other lemmas."""
        scores = np.zeros(len(self.values))
        for fold in range(FOLDS):
            held_out = self._each(self.fold == fold)
            scores[held_out] = self.values[held_out] @ self.fit(
                self.importance * (self.fold != fold)
            )
        return self.outcomes(scores)

    def outcomes(self, scores: Array) -> tuple[Array, Array]:
        """Whether each instance is right, and its loss."""
        best = np.lexsort((-scores, row_of_each_value(self.starts)))[self.starts[:-1]]
        return self.is_gold[best], -np.log(self.beliefs(scores)[1])

    def beliefs(self, scores: Array) -> tuple[Array, Array]:
        """Each sense's probability, and each instance's probability of a gold sense."""
        powers = np.exp(scores - self._each(np.maximum.reduceat(scores, self.starts[:-1])))
        beliefs = powers / self._each(np.add.reduceat(powers, self.starts[:-1]))
        return beliefs, np.add.reduceat(beliefs * self.is_gold, self.starts[:-1]) + 1e-300

    def _each(self, by_instance: Array) -> Array:
        return np.repeat(by_instance, np.diff(self.starts), axis=0)


def require_fittable(system: object, datasets: Sequence[tuple[Dataset, float]]) -> LogLinear:
    if not isinstance(system, LogLinear):
        raise WsdError("This system has no weights to fit. Choose one with a `signals` method.")
    for dataset, _ in datasets:
        require(
            dataset.role == "development",
            f"{dataset.name} is not development data: fit on none of it.",
        )
    return system


def sample_of(system: object, datasets: Sequence[tuple[Dataset, float]]) -> Sample:
    """The system's signals on datasets that each have a share of the say."""
    system = require_fittable(system, datasets)
    signals: list[Mapping[str, Array]] = []
    golds, instances, origins, importance = [], [], [], []
    for dataset, share in datasets:
        documents = ambiguous_only(dataset.documents)
        ambiguous = list(instances_of(documents))
        signals += system.signals(documents)
        golds += [sense.key in dataset.gold[i.id] for i in ambiguous for sense in i.senses]
        instances += ambiguous
        origins += [dataset.name] * len(ambiguous)
        importance += [share / len(ambiguous)] * len(ambiguous)
    return Sample(
        names=list(signals[0]),
        values=np.concatenate([np.column_stack(list(named.values())) for named in signals]),
        is_gold=np.array(golds),
        starts=starts_of(len(instance.senses) for instance in instances),
        dataset=np.array(origins),
        fold=np.array([crc32(instance.token.lemma.encode()) % FOLDS for instance in instances]),
        importance=np.array(importance),
    )
