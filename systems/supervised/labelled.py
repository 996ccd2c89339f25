"""SemCor's labelled occurrences of each word."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from wsdbench.resources.semcor import Semcor
from wsdbench.task import Token

from ..shared.by_word import occurrences_by_word


@dataclass(frozen=True, slots=True)
class Labelled:
    """`sense` is the place of the gold sense among the word's senses."""

    sentence: tuple[Token, ...]
    position: int
    sense: int


@lru_cache(1)
def labelled_by_word(semcor: Semcor) -> dict[str, list[Labelled]]:
    dataset, found = semcor.whole(), defaultdict(list)
    for word, occurrences in occurrences_by_word(dataset.documents).items():
        for occurrence in occurrences:
            instance, gold = occurrence.instance, dataset.gold[occurrence.instance.id]
            if len(instance.senses) > 1 and not _is_name(instance.token):
                sense = [sense.key in gold for sense in instance.senses].index(True)
                found[word].append(Labelled(occurrence.sentence, instance.position, sense))
    return dict(found)


def _is_name(token: Token) -> bool:
    """A name that is tagged as "person" or "group" says nothing about how those words are used."""
    is_class = token.lemma in ("person", "group", "location")
    return is_class and not token.text.lower().startswith(token.lemma)
