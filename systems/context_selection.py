"""Learned context selection (Pritsker, Cohen and Minkov 2015).

A logistic regression predicts whether one context word, alone, would point the base system to the
right sense. The base system then sees only the `top` words. No feature names a word.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Protocol

import numpy as np

from wsdbench.errors import require
from wsdbench.resources.cache import Array, Arrays, cached_arrays, digest
from wsdbench.resources.glosses import glosses_of, terms_of_lemma
from wsdbench.resources.semcor import Semcor, whole_semcor
from wsdbench.resources.spacy_model import MODEL
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import CONTENT_POS, Document, Instance, Scores, Token
from wsdbench.text.analysis import syntactic_heads

from .context import in_batches, widened_spans

TRAINING_DOCUMENTS, TRAINING_SENTENCES = 40, 8  # of SemCor, and the first of each
_POS = {pos: at for at, pos in enumerate(CONTENT_POS)}


class Base(Protocol):
    """A system that can be told what each instance's context is."""

    def score_in(
        self, contexts: Iterable[tuple[Instance, Sequence[Token]]]
    ) -> Iterator[Scores]: ...


@dataclass(frozen=True)
class ContextSelection:
    base: Any  # a `Base` that is a dataclass with `context` and `frequency`
    semcor: Semcor
    top: int

    def __post_init__(self) -> None:
        require(self.top > 0, "Context selection must keep at least one word: raise `top`.")

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        def selected() -> Iterator[tuple[Instance, list[Token]]]:
            for instance, words, features in self._candidates(documents):
                best = np.argsort(-(features @ self._weights), kind="stable")[: self.top]
                yield instance, [words[at] for at in best]

        base: Base = self.base
        return base.score_in(selected())

    def _candidates(
        self, documents: Iterable[Document]
    ) -> Iterator[tuple[Instance, list[Token], Array]]:
        """Each instance, its distinct context words, and a row of features for each."""
        for batch in in_batches(documents, 256):
            sentences = [
                (d, at) for d in batch for at in dict.fromkeys(i.sentence for i in d.instances)
            ]
            parses = syntactic_heads(
                [token.text for token in d.sentences[at]] for d, at in sentences
            )
            heads = dict(zip(((id(d), at) for d, at in sentences), parses, strict=True))
            for document in batch:
                for span, instances in widened_spans(document, self.base.context):
                    own = heads[id(document), instances[0].sentence]
                    yield from ((i, *self._describe(document, span, i, own)) for i in instances)

    def _describe(
        self, document: Document, span: range, instance: Instance, heads: list[int]
    ) -> tuple[list[Token], Array]:
        target, here = instance.token, instance.position
        places = [
            (at, position)
            for at in span
            for position, token in enumerate(document.sentences[at])
            if token.pos in _POS
        ]
        places.sort(key=lambda place: (abs(place[0] - instance.sentence), abs(place[1] - here)))
        words, rows, seen = [], [], {target.lemma}
        for sentence, there in places:
            word = document.sentences[sentence][there]
            if word.lemma in seen:
                continue
            seen.add(word.lemma)
            near = sentence == instance.sentence
            holders, shared = self._holders(word.lemma), self._holders(target.lemma)
            together = len(holders & shared)
            row = [0.0] * 16 + [
                near,
                near / max(abs(there - here), 1),
                near and (heads[here] == there or heads[there] == here),
                near
                and (
                    heads[here] == heads[there]
                    or there == heads[heads[here]]
                    or here == heads[heads[there]]
                ),
                together > 0,
                np.log((together + 0.1) / ((len(holders) + 1) * (len(shared) + 1))),  # PMI
                -np.log(len(holders) + 1),  # IDF
                not holders,
            ]
            row[4 * _POS[target.pos] + _POS[word.pos]] = 1
            words.append(word)
            rows.append(row)
        return words, np.array(rows, np.float64).reshape(-1, 24)

    @cached_property
    def _holders(self) -> Any:
        """The glosses that hold a lemma: the text from which PMI and IDF are counted."""
        glosses = glosses_of(load_wordnet())
        by_term = glosses.counts().tocsc()

        @lru_cache(2**15)
        def holders(lemma: str) -> frozenset[int]:
            term = glosses.terms.find((terms_of_lemma(lemma) or ("",))[-1])
            span = slice(*by_term.indptr[term : term + 2]) if term >= 0 else slice(0)
            return frozenset(by_term.indices[span].tolist())

        return holders

    @cached_property
    def _weights(self) -> Array:
        # With the prior, the label would mostly say whether the first sense is right.
        base = replace(self.base, frequency=False)
        settings = {name: getattr(value, "version", value) for name, value in vars(base).items()}
        if not all(isinstance(value, str | int | float) for value in settings.values()):
            return self._train(base)["weights"]  # a user's own graph has no version to cache by
        inputs = [
            1,
            type(base).__name__,
            digest(settings),
            self.semcor.version,
            glosses_of(load_wordnet()).inputs,
            MODEL,
        ]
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
        described = list(self._candidates(documents))
        pairs = [(instance, [word]) for instance, words, _ in described for word in words]
        right = [
            scores is not None
            and instance.senses[np.argmax(scores)].key in semcor.gold[instance.id]
            for (instance, _), scores in zip(pairs, base.score_in(pairs), strict=True)
        ]
        features = np.concatenate([rows for _, _, rows in described])
        return {"weights": LogisticRegression(max_iter=1000).fit(features, right).coef_[0]}
