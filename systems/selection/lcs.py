"""Learned context selection (Pritsker, Cohen and Minkov 2015).

A logistic regression predicts whether one context word, alone, would point the base system to the
right sense. The base system then sees only the `top` words. No feature names a word.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from wsdbench.arrays import Array, Arrays
from wsdbench.errors import require_at_least
from wsdbench.resources.cache import cached_arrays, digest
from wsdbench.resources.glosses import glosses_of
from wsdbench.resources.semcor import Semcor, whole_semcor
from wsdbench.resources.spacy_model import MODEL
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Document, Instance, Scores, Token

from .features import describe

TRAINING_DOCUMENTS, TRAINING_SENTENCES = 40, 8  # of SemCor, and the first of each


class Base(Protocol):
    """A system that can be told what each instance's context is."""

    context: int
    frequency: bool

    def score_in(
        self, contexts: Iterable[tuple[Instance, Sequence[Token]]]
    ) -> Iterator[Scores]: ...


@dataclass(frozen=True)
class ContextSelection:
    base: Any  # a `Base` that is a dataclass
    semcor: Semcor
    top: int

    def __post_init__(self) -> None:
        require_at_least(1, top=self.top)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        def selected() -> Iterator[tuple[Instance, list[Token]]]:
            for instance, words, features in describe(documents, self.base.context):
                best = np.argsort(-(features @ self._weights), kind="stable")[: self.top]
                yield instance, [words[at] for at in best]

        base: Base = self.base
        return base.score_in(selected())

    @cached_property
    def _weights(self) -> Array:
        # With the prior, the label would mostly say whether the first sense is right.
        base = replace(self.base, frequency=False)
        settings = {name: getattr(value, "version", value) for name, value in vars(base).items()}
        if not all(isinstance(value, str | int | float) for value in settings.values()):
            return self._train(base)["weights"]  # a user's own graph has no version to cache by
        sources = self.semcor.version, glosses_of(load_wordnet()).inputs, MODEL
        inputs = [1, type(base).__name__, digest(settings), *sources]
        return cached_arrays("context-selector", inputs, lambda: self._train(base))["weights"]

    def _train(self, base: Base) -> Arrays:
        from sklearn.linear_model import LogisticRegression

        semcor = whole_semcor(self.semcor.version)
        tagged = [d for d in semcor.documents if any(i.token.pos == "NOUN" for i in d.instances)]
        documents = [
            replace(
                d,
                instances=tuple(
                    i for i in d.instances if i.sentence < TRAINING_SENTENCES and len(i.senses) > 1
                ),
            )
            for d in tagged[:: max(len(tagged) // TRAINING_DOCUMENTS, 1)]
        ]
        described = list(describe(documents, self.base.context))
        pairs = [(instance, [word]) for instance, words, _ in described for word in words]
        right = [
            scores is not None
            and instance.senses[np.argmax(scores)].key in semcor.gold[instance.id]
            for (instance, _), scores in zip(pairs, base.score_in(pairs), strict=True)
        ]
        features = np.concatenate([rows for _, _, rows in described])
        return {"weights": LogisticRegression(max_iter=1000).fit(features, right).coef_[0]}
