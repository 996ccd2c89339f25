"""Finding a word in a sentence that is known to hold it, as a synset's usage examples do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wsdbench.language.lexicon import Lexicon
from wsdbench.language.splitting import split_tokens


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence whose token at `position` is a form of `lemma`."""

    tokens: tuple[str, ...]
    position: int
    lemma: str


def places_of(words: Sequence[str], forms: Sequence[str], lexicon: Lexicon) -> list[int]:
    """Where the lower-case `forms` have these words in a row, each perhaps inflected."""
    return [
        start
        for start in range(len(forms) - len(words) + 1)
        if all(lexicon.is_form_of(word, forms[start + at]) for at, word in enumerate(words))
    ]


def examples_of(synset: int, lexicon: Lexicon) -> Iterator[Example]:
    """The synset's examples in which one of its lemmas can be found, as one token."""
    lemmas = [lemma.lower() for lemma in lexicon.inventory.lemmas(synset)]
    for tokens in map(split_tokens, lexicon.inventory.examples(synset)):
        forms = [token.lower() for token in tokens]
        matches = [
            (lemma.count("_") + 1, -start, lemma)
            for lemma in lemmas
            for start in places_of(lemma.split("_"), forms, lexicon)
        ]
        if matches:
            length, minus_start, lemma = max(matches)  # the longest, then the earliest
            span = slice(-minus_start, length - minus_start)
            tokens[span] = [" ".join(tokens[span])]
            yield Example(tuple(tokens), span.start, lemma)
