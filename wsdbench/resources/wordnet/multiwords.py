"""Finding WordNet's multiwords in many untagged texts at once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, count
from typing import TYPE_CHECKING

import numpy as np

from wsdbench.arrays import Array, incidence, owners_of, starts_of
from wsdbench.resources.wordnet.index import WordNet
from wsdbench.resources.wordnet.morphology import morphology_of, split_words_and_marks, uninflected

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Texts:
    """Texts end to end, as `numbers` of lower-case `forms`. An empty form closes each text.

    Punctuation marks are forms too, so that no multiword spans one.
    """

    forms: list[str]
    numbers: Array

    @staticmethod
    def of(texts: Iterable[str]) -> "Texts":
        number_of, numbers = defaultdict(count(1).__next__, {"": 0}), list[int]()
        for text in texts:
            numbers += map(number_of.__getitem__, split_words_and_marks(text.lower()))
            numbers.append(0)
        return Texts(list(number_of), np.array(numbers, np.int64))

    def words(self) -> list[str]:
        return list(np.array(self.forms, object)[self.numbers])

    @cached_property
    def owners(self) -> Array:
        """The text that each word is in."""
        return np.cumsum(np.r_[False, self.numbers[:-1] == 0])


def multiwords_in(texts: Texts, wordnet: WordNet) -> dict[int, tuple[str, int]]:
    """The longest multiword that starts at each place, as it is spelt there, and where it ends."""
    morphology, following, words = morphology_of(wordnet), _following(wordnet), texts.words()
    found: dict[int, tuple[str, int]] = {}
    for start in _openings(wordnet).places_in(texts).tolist():  # few enough for Python
        for opening in dict.fromkeys([words[start], morphology.lemma(words[start])]):
            end = start + 1
            while opening in following:
                opening, end = f"{opening}_{words[end]}", end + 1
                if morphology.analyses(opening) and end > found.get(start, ("", 0))[1]:
                    found[start] = opening, end
    return found


class _Openings:
    """Which two forms could open a multiword. What it learns of a form serves every later batch."""

    def __init__(self, wordnet: WordNet) -> None:
        lemma, number_of = morphology_of(wordnet).lemma, defaultdict[str, int](count().__next__)
        pairs = [
            (number_of[first], number_of[second])
            for first, seconds in _following(wordnet).items()
            for second in seconds
        ]
        self._number_of, self._pairs = dict(number_of), incidence(pairs, (len(number_of),) * 2)
        self._as_first = lru_cache(2**18)(lambda form: self._known(form, lemma(form)))
        self._as_second = lru_cache(2**18)(lambda form: self._known(form, *dict(uninflected(form))))

    def places_in(self, texts: Texts) -> Array:
        firsts = self._matrix(list(map(self._as_first, texts.forms)))
        possible = firsts @ self._pairs @ self._matrix(list(map(self._as_second, texts.forms))).T
        possible.sort_indices()
        return np.flatnonzero(possible[texts.numbers, np.roll(texts.numbers, -1)])

    def _known(self, *words: str) -> tuple[int, ...]:
        return tuple(self._number_of[word] for word in words if word in self._number_of)

    def _matrix(self, rows: list[tuple[int, ...]]) -> "csr_array":
        owners = owners_of(starts_of(map(len, rows)))
        return incidence(np.c_[owners, list(chain(*rows))], (len(rows), len(self._number_of)))


_openings = cache(_Openings)


@cache
def _following(wordnet: WordNet) -> dict[str, set[str]]:
    """The words that may follow the first word, first two words and so on of a multiword."""
    following = defaultdict(set)
    for words in (word.split()[0].split("_") for word in wordnet.words if "_" in word):
        for at in range(1, len(words)):
            following["_".join(words[:at])].add(words[at])
    for opening, _, last in (line.split()[1].rpartition("_") for line in wordnet.irregular_forms):
        if opening in following:
            following[opening].add(last)
    return dict(following)
