"""The encoder's opinion: how near each word in its sentence is to each of its senses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np

from wsdbench.encoders.protocol import Memory
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import row_of_each_value, split_into_rows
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
    """Each word's senses are encoded when it is first met, and kept in the cache. With the table of
    the inventory's origin, only those are that the table lacks."""

    def __init__(self, fitted: FittedSpace, table: SenseTable | None = None) -> None:
        self._fitted, self._table, self.compare = fitted, table, fitted.load().compare

    def vectors(self, words: Iterable[str]) -> dict[str, Array]:
        """For each word, such as `bank NOUN`, a row for each of its senses."""
        inventory, space = self._fitted.lexicon.inventory, self._fitted.load()
        names = list(dict.fromkeys(words))
        senses, starts = inventory.sense_rows(names)
        former = self._former(senses)
        vectors = np.empty((len(senses), sum(space.left.shape)), np.float32)
        if self._table:
            known = self._table.in_space(self._table.of_senses(former[former >= 0]))
            vectors[former >= 0] = space.as_senses(known)
        if lacking := np.unique(row_of_each_value(starts)[former < 0]).tolist():
            vectors[former < 0] = np.concatenate(self._encoded([names[at] for at in lacking]))
        return dict(zip(names, split_into_rows(vectors, starts), strict=True))

    def _former(self, senses: Array) -> Array:
        """The row of each in the table, or -1."""
        origin = self._fitted.lexicon.inventory.origin
        return origin.senses[senses] if origin and self._table else np.full(len(senses), -1)

    def _encoded(self, words: Sequence[str]) -> list[Array]:
        lexicon, encoder, space = self._fitted.lexicon, self._fitted.encoder, self._fitted.load()

        def build(names: Sequence[str]) -> list[Array]:
            senses = chain(*(lexicon.inventory.senses(*name.rsplit(" ", 1)) for name in names))
            rows, starts = lexicon.inventory.sense_rows(names)
            is_new = self._former(rows) < 0
            texts = encode_senses(lexicon, encoder, list(compress(senses, is_new)))
            return split_into_rows(space.senses(texts), np.r_[0, is_new.cumsum()][starts])

        dependencies = lexicon, encoder, self._fitted.version, bool(self._table)
        store = Store("sense-vectors", (-1, sum(space.left.shape)), np.float16, *dependencies)
        return list(store.get(words, build, BATCH).values())

    def in_space(self, vectors: Array) -> Array:
        return vectors[:, : len(self._fitted.load().left)]

    def queries(self, contexts: Array) -> Array:
        return contexts


def senses_in(fitted: FittedSpace) -> ExactSenses | SenseTable:
    """Either has the `vectors` of words, to `compare` with the `queries` of contexts."""
    table = load_table(fitted)
    return table if table and not fitted.lexicon.inventory.origin else ExactSenses(fitted, table)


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
    if tuning := fitted.tuning:
        of_examples = tuning.scores(features, words, np.concatenate([rows[0] for rows in usual]))
    for at, (word, context, scores) in enumerate(zip(words, contexts, usual, strict=True)):
        if word in taught:
            lesson, lengths = taught[word]
            scores = lesson.scores(scores, context, lengths)
        scores = np.concatenate([scores, of_examples[at][None]]) if tuning else scores
        found.append(Similarity(scores, context[: len(space.left)]))
    return found
