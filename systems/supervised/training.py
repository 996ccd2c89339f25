"""One model for each word, trained on its occurrences in SemCor when it is first needed."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from wsdbench.resources.semcor import whole_semcor
from wsdbench.task import Token


@dataclass(frozen=True, slots=True)
class Occurrence:
    """`sense` is the place of the gold sense in WordNet's order."""

    sentence: tuple[Token, ...]
    position: int
    sense: int


@cache
def occurrences_by_word(semcor_version: str) -> dict[str, list[Occurrence]]:
    semcor, found = whole_semcor(semcor_version), defaultdict(list)
    for document in semcor.documents:
        for instance in document.instances:
            sentence, gold = document.sentences[instance.sentence], semcor.gold[instance.id]
            # A name tagged as "person" or "group" says nothing about how those words are used.
            is_name = instance.token.lemma in ("person", "group", "location") and not (
                instance.token.text.lower().startswith(instance.token.lemma)
            )
            if len(instance.senses) > 1 and not is_name:
                sense = [own.key in gold for own in instance.senses].index(True)
                found[instance.word].append(Occurrence(sentence, instance.position, sense))
    return dict(found)
