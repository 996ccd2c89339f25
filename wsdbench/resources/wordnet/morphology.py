"""Words and their lemmas in untagged text, by WordNet's `morphy` rules.

This is far faster than a tagger, which is what glosses and large corpora need.
"""

import re
from collections import defaultdict
from functools import cache, cached_property, lru_cache

import numpy as np

from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.packed import Strings
from wsdbench.resources.spacy_model import MODEL
from wsdbench.resources.wordnet.index import WordNet
from wsdbench.task import CONTENT_POS

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_WORD_OR_MARK = re.compile(rf"{_WORD.pattern}|[,;:()!?]")
_ENDINGS = {
    "NOUN": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "VERB": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "ADJ": "er: est: er:e est:e",
}
_RULES = [(pos, *rule.split(":")) for pos, rules in _ENDINGS.items() for rule in rules.split()]
_SUFFIXES = tuple({ending for _, ending, _ in _RULES})


def split_words_and_marks(text: str) -> list[str]:
    return _WORD_OR_MARK.findall(text)


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


@cache
def stop_words() -> frozenset[str]:
    """spaCy's stop list. It is in spaCy's code, so it does not vary with downloaded data."""

    def build() -> dict[str, np.ndarray]:
        from spacy.lang.en.stop_words import STOP_WORDS

        clitics = {"s", "t", "d", "m", "ll", "ve", "n"}  # what `split_words` leaves of them
        return Strings.pack("words", sorted(STOP_WORDS | clitics))

    return frozenset(Strings(cached_arrays("stop-words", [1, MODEL], build), "words"))


class Morphology:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.analyses = lru_cache(2**18)(self._analyses)
        self.lemma = lru_cache(2**18)(self._lemma)
        self.term = lru_cache(2**18)(self._term)

    @cached_property
    def _irregular(self) -> dict[str, list[tuple[str, str]]]:
        readings: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for pos, form, *lemmas in map(str.split, self._wordnet.irregular_forms):
            readings[form] += [(lemma, pos) for lemma in lemmas]
        return readings

    @cached_property
    def _frequency(self) -> dict[str, int]:
        """Every word of WordNet, and the sum of its senses' counts."""
        totals = np.add.reduceat(self._wordnet.counts, self._wordnet.word_synsets.starts[:-1])
        return dict(zip(self._wordnet.words, totals.tolist(), strict=True))

    def _analyses(self, form: str) -> tuple[tuple[str, str], ...]:
        """Each lemma and part of speech that a lower-case form may have, most frequent first."""
        guesses = [(form, pos) for pos in CONTENT_POS]
        guesses += self._irregular.get(form, ())
        guesses += uninflected(form) if len(form) > 3 else ()
        counts = {guess: self._frequency.get(" ".join(guess)) for guess in guesses}
        found = {guess: total for guess, total in counts.items() if total is not None}
        return tuple(sorted(found, key=found.__getitem__, reverse=True))

    def _lemma(self, form: str) -> str:
        """The likeliest lemma of a lower-case form; the form itself if WordNet has none."""
        return next((lemma for lemma, _ in self.analyses(form)), form)

    def _term(self, form: str) -> str:
        """Its lemma, or nothing if either is a stop word."""
        stop = stop_words()
        return "" if form in stop or self.lemma(form) in stop else self.lemma(form)


def uninflected(form: str) -> list[tuple[str, str]]:
    """What each rule makes of a form, whether WordNet has that or not."""
    if not form.endswith(_SUFFIXES) or form.endswith("ss"):
        return []
    return [(form.removesuffix(end) + base, pos) for pos, end, base in _RULES if form.endswith(end)]


@cache
def morphology_of(wordnet: WordNet) -> Morphology:
    return Morphology(wordnet)
