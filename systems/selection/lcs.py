"""Learned context selection (Pritsker, Cohen and Minkov 2015).

A logistic regression predicts whether one context word, alone, would point the base system to the
right sense. The base system then sees only the `top` words. No feature names a word.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from wsdbench.errors import require_at_least
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.resources.semcor import Semcor
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.fingerprints import Library
from wsdbench.task import Document, Instance, Scores, Token

from ..shared.lexical import LexicalSystem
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
class ContextSelection(LexicalSystem):
    base: Any  # a `Base` that is a dataclass
    semcor: Semcor
    top: int

    def __post_init__(self) -> None:
        require_at_least(1, top=self.top)

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        def selected() -> Iterator[tuple[Instance, list[Token]]]:
            for instance, words, features in describe(documents, self.base.context, self.glosses):
                best = np.argsort(-(features @ self._weights), kind="stable")[: self.top]
                yield instance, [words[at] for at in best]

        base: Base = self.base
        return base.score_in(selected())

    @cached_property
    def _weights(self) -> Array:
        # With the prior, the label would mostly say whether the first sense is right.
        base = replace(self.base, frequency=False)
        settings = list(vars(base).values())
        if not all(isinstance(v, str | int | float) or hasattr(v, "fingerprint") for v in settings):
            return self._train(base)["weights"]  # a user's own graph has nothing to cache by
        sources = self.semcor, self.glosses, self.language, Library("scikit-learn")
        trained = cached_arrays(
            "context-selector", lambda: self._train(base), type(base), settings, sources
        )
        return trained["weights"]

    def _train(self, base: Base) -> Arrays:
        from sklearn.linear_model import LogisticRegression

        semcor = self.semcor.whole()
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
        described = list(describe(documents, self.base.context, self.glosses))
        pairs = [(instance, [word]) for instance, words, _ in described for word in words]
        right = [
            scores is not None
            and instance.senses[np.argmax(scores)].key in semcor.gold[instance.id]
            for (instance, _), scores in zip(pairs, base.score_in(pairs), strict=True)
        ]
        features = np.concatenate([rows for _, _, rows in described])
        return {"weights": LogisticRegression(max_iter=1000).fit(features, right).coef_[0]}
