"""What the family shares: one model for each noun, and no opinion on other words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wsdbench.language import Lexicon
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.progress import progress
from wsdbench.task import Document, Scores

from ..shared.by_word import Occurrence, in_input_order, occurrences_by_word
from .examples import Acquirer, Examples
from .ontology import Tree


@dataclass(frozen=True)
class Noun:
    """A noun's tree, its training sentences, and its occurrences in the input."""

    tree: Tree
    examples: Examples
    occurrences: Sequence[Occurrence]


def nouns_of(
    documents: Sequence[Document],
    acquirer: Acquirer,
    tree_of: Callable[[list[int]], Tree],
    unlabelled: bool,
) -> Iterator[Noun]:
    groups = occurrences_by_word(documents).values()
    nouns = {g[0].instance.senses[0].lemma: g for g in groups if g[0].instance.token.pos == "NOUN"}
    trees = {
        lemma: tree_of([sense.synset for sense in group[0].instance.senses])
        for lemma, group in nouns.items()
    }
    inputs = {
        lemma: [_other_terms(occurrence, acquirer.lexicon) for occurrence in group]
        for lemma, group in nouns.items()
    }
    acquired = zip(nouns, acquirer.examples(trees, inputs, unlabelled), strict=True)
    for lemma, examples in progress(acquired, "Nouns", len(nouns)):
        yield Noun(trees[lemma], examples, nouns[lemma])


def answers(
    documents: Sequence[Document], classified: Iterable[tuple[Noun, Array]]
) -> list[Scores]:
    """Every instance's scores. A sentence with no known word gets None."""

    def opinions(noun: Noun, rows: Array) -> Iterator[Scores]:
        sizes = np.diff(noun.examples.input_counts.indptr)
        return (row if size else None for row, size in zip(rows, sizes, strict=True))

    scored = ((noun.occurrences, opinions(noun, rows)) for noun, rows in classified)
    return in_input_order(documents, scored)


def _other_terms(occurrence: Occurrence, lexicon: Lexicon) -> list[str]:
    position = occurrence.instance.position
    others = (token.text for at, token in enumerate(occurrence.sentence) if at != position)
    return lexicon.terms_of_text(" ".join(others))
