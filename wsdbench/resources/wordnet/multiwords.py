"""Finding WordNet's multiwords in many untagged texts at once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count

import numpy as np

from wsdbench.arrays import Array, incidence
from wsdbench.resources.wordnet.index import WordNet
from wsdbench.resources.wordnet.morphology import morphology_of, split_words_and_marks, uninflected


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
    for start in _possible_starts(texts, wordnet).tolist():
        for opening in dict.fromkeys([words[start], morphology.lemma(words[start])]):
            end = start + 1
            while opening in following:
                opening, end = f"{opening}_{words[end]}", end + 1
                if morphology.analyses(opening) and end > found.get(start, ("", 0))[1]:
                    found[start] = opening, end
    return found


def _possible_starts(texts: Texts, wordnet: WordNet) -> Array:
    """The few places whose two words could open a multiword. Only those are looked at in Python."""
    lemma, following, size = morphology_of(wordnet).lemma, _following(wordnet), len(texts.forms)
    inflections = defaultdict(list)
    for number, form in enumerate(texts.forms):
        for base in {form, *dict(uninflected(form))}:
            inflections[base].append(number)
    pairs = [
        (first, second)
        for first, form in enumerate(texts.forms)
        for opening in {form, lemma(form)}
        for word in following.get(opening, ())
        for second in inflections.get(word, ())
    ]
    return np.flatnonzero(incidence(pairs, (size, size))[texts.numbers, np.roll(texts.numbers, -1)])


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
