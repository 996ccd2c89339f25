"""For systems that take all the occurrences of a word together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wsdbench.task import Document, Instance, Scores, Token


@dataclass(frozen=True, slots=True)
class Occurrence:
    """An instance, its document, and its `place` among all the instances."""

    place: int
    document: Document
    instance: Instance

    @property
    def sentence(self) -> tuple[Token, ...]:
        return self.document.sentences[self.instance.sentence]


def occurrences_by_word(documents: Sequence[Document]) -> dict[str, list[Occurrence]]:
    pairs = ((document, instance) for document in documents for instance in document.instances)
    groups = defaultdict(list)
    for place, (document, instance) in enumerate(pairs):
        groups[instance.word].append(Occurrence(place, document, instance))
    return dict(groups)


def in_input_order(
    documents: Sequence[Document], scored: Iterable[tuple[Sequence[Occurrence], Iterable[Scores]]]
) -> list[Scores]:
    """Every instance's scores, from those of some groups of occurrences. The rest get None."""
    scores: list[Scores] = [None] * sum(len(document.instances) for document in documents)
    for occurrences, rows in scored:
        for occurrence, row in zip(occurrences, rows, strict=True):
            scores[occurrence.place] = row
    return scores
