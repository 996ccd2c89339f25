"""The encoder's opinion: how near each word in its sentence is to each of its senses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from wsdbench.encoders.protocol import Memory
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import split_into_rows, starts_of
from wsdbench.storage.store import Store
from wsdbench.task import Instance

from .examples import Examples, TaughtWord
from .sense_texts import encode_senses
from .space_fitting import FittedSpace
from .table import SenseTable, load_table

BATCH = 64  # words whose senses are encoded and saved together


@dataclass(frozen=True, slots=True)
class Similarity:
    """`scores` has rows over an instance's senses: cosines, learned scores, and with a tuning,
    the scores of its examples."""

    scores: Array
    context: Array


class ExactSenses:
    """Each word's senses are encoded when it is first met, and kept in the cache."""

    def __init__(self, fitted: FittedSpace) -> None:
        self._fitted, self.compare = fitted, fitted.load().compare

    def vectors(self, words: Iterable[str]) -> dict[str, Array]:
        """For each word, such as `bank NOUN`, a row for each of its senses."""
        lexicon, encoder, space = self._fitted.lexicon, self._fitted.encoder, self._fitted.load()

        def build(names: Sequence[str]) -> list[Array]:
            senses = [lexicon.inventory.senses(*name.rsplit(" ", 1)) for name in names]
            texts = encode_senses(lexicon, encoder, list(chain.from_iterable(senses)))
            return split_into_rows(space.senses(texts), starts_of(map(len, senses)))

        shape = -1, sum(space.left.shape)
        store = Store("sense-vectors", shape, np.float16, lexicon, encoder, self._fitted.version)
        return {
            word: rows.astype(np.float32) for word, rows in store.get(words, build, BATCH).items()
        }

    def in_space(self, vectors: Array) -> Array:
        return vectors[:, : len(self._fitted.load().left)]

    def queries(self, contexts: Array) -> Array:
        return contexts


def senses_in(fitted: FittedSpace) -> ExactSenses | SenseTable:
    """Either has the `vectors` of words, to `compare` with the `queries` of contexts."""
    return load_table(fitted) or ExactSenses(fitted)


def similarities(
    fitted: FittedSpace,
    instances: Sequence[Instance],
    targets: Sequence[tuple[tuple[str, ...], int]],
    examples: Examples,
    memory: Memory | None,
) -> list[Similarity]:
    space, senses = fitted.load(), senses_in(fitted)
    vectors, taught = senses.vectors(instance.word for instance in instances), {}
    for word, sums in examples.sums(fitted, vectors).items():
        lesson = TaughtWord(space, sums, examples.weight)
        queries = senses.queries(space.as_contexts(lesson.means))
        overlaps = [senses.compare(vectors[word], query)[0, at] for at, query in enumerate(queries)]
        taught[word] = lesson, lesson.lengths(np.array(overlaps))
    features, words = fitted.features(fitted.encoded(targets, memory)), [i.word for i in instances]
    contexts, found = fitted.contexts(features), []
    pairs = zip(words, senses.queries(contexts), strict=True)
    usual = [senses.compare(vectors[word], query) for word, query in pairs]
    tuning, cosines = fitted.tuning, np.concatenate([scores[0] for scores in usual])
    of_examples = tuning.scores(features, words, cosines) if tuning else []
    for at, (word, context, scores) in enumerate(zip(words, contexts, usual, strict=True)):
        if word in taught:
            lesson, lengths = taught[word]
            scores = lesson.scores(scores, context, lengths)
        scores = np.concatenate([scores, of_examples[at][None]]) if tuning else scores
        found.append(Similarity(scores, context[: len(space.left)]))
    return found
