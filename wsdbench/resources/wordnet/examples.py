"""WordNet's usage examples, with the word that each one illustrates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wsdbench.resources.wordnet.index import WordNet
from wsdbench.resources.wordnet.morphology import morphology_of

_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|\S")


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence whose token at `position` is a form of `lemma`."""

    tokens: tuple[str, ...]
    position: int
    lemma: str


def split_tokens(text: str) -> list[str]:
    """Words and punctuation marks."""
    return _TOKEN.findall(text)


def examples_of(wordnet: WordNet, synset: int) -> Iterator[Example]:
    """The synset's examples in which one of its lemmas can be found, as one token."""
    lemmas = [lemma.lower() for lemma in wordnet.lemmas(synset)]
    analyses = morphology_of(wordnet).analyses
    for text in wordnet.examples(synset):
        tokens = split_tokens(text)
        forms = [{token.lower(), *dict(analyses(token.lower()))} for token in tokens]
        matches = [
            (len(words), -start, lemma)
            for lemma in lemmas
            for words in [lemma.split("_")]
            for start in range(len(tokens) - len(words) + 1)
            if all(word in forms[start + at] for at, word in enumerate(words))
        ]
        if matches:
            length, start, lemma = max(matches)  # the longest, then the earliest
            tokens[-start : length - start] = [" ".join(tokens[-start : length - start])]
            yield Example(tuple(tokens), -start, lemma)
