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

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_ENDINGS = {
    "NOUN": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "VERB": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "ADJ": "er: est: er:e est:e",
}
_RULES = [(pos, *rule.split(":")) for pos, rules in _ENDINGS.items() for rule in rules.split()]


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
        self._irregular: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for pos, form, *lemmas in map(str.split, wordnet.irregular_forms):
            self._irregular[form] += [(lemma, pos) for lemma in lemmas]
        self.analyses = lru_cache(2**18)(self._analyses)
        self.lemma = lru_cache(2**18)(self._lemma)
        self._openings_of = lru_cache(2**18)(self._openings_among)

    @cached_property
    def _frequency(self) -> dict[str, int]:
        """Every word of WordNet, and the sum of its senses' counts."""
        totals = np.add.reduceat(self._wordnet.counts, self._wordnet.word_synsets.starts[:-1])
        return dict(zip(self._wordnet.words, totals.tolist(), strict=True))

    @cached_property
    def _openings(self) -> frozenset[str]:
        """The first word, first two words and so on of every multiword."""
        words = [word for word in self._frequency if "_" in word]
        return frozenset(word[:at] for word in words for at, c in enumerate(word) if c == "_")

    def _analyses(self, form: str) -> tuple[tuple[str, str], ...]:
        """Each lemma and part of speech that a lower-case form may have, most frequent first."""
        guesses = [(form, pos) for pos in ("NOUN", "VERB", "ADJ", "ADV")]
        guesses += self._irregular.get(form, ())
        guesses += [
            (form.removesuffix(ending) + base, pos)
            for pos, ending, base in _RULES
            if form.endswith(ending) and len(form) > 3 and not form.endswith("ss")
        ]
        counts = {guess: self._frequency.get(" ".join(guess)) for guess in guesses}
        found = {guess: count for guess, count in counts.items() if count is not None}
        return tuple(sorted(found, key=found.__getitem__, reverse=True))

    def _lemma(self, form: str) -> str:
        """The likeliest lemma of a lower-case form; the form itself if WordNet has none."""
        return next((lemma for lemma, _ in self.analyses(form)), form)

    def _openings_among(self, form: str) -> list[str]:
        spellings = dict.fromkeys([form, self.lemma(form)])
        return [spelling for spelling in spellings if spelling in self._openings]

    def multiwords(self, words: list[str]) -> list[str]:
        """The longest multiword that starts at each of these lower-case words, if any does."""
        found = (self.multiword(words, start) for start in range(len(words) - 1))
        return [own[0] for own in found if own]

    def multiword(self, words: list[str], start: int) -> tuple[str, int] | None:
        """The longest multiword that starts here in lower-case words, and where it ends."""
        longest = None
        for opening in self._openings_of(words[start]):
            end = start + 1
            while opening in self._openings and end < len(words):
                opening, end = f"{opening}_{words[end]}", end + 1
                if self.analyses(opening) and (longest is None or end > longest[1]):
                    longest = opening, end
        return longest


@cache
def morphology_of(wordnet: WordNet) -> Morphology:
    return Morphology(wordnet)
