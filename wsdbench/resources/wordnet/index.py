"""Look-ups in the WordNet index."""

from collections.abc import Collection
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from wsdbench.arrays import Array, Arrays
from wsdbench.errors import WsdError
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.downloads import nltk_package, opened
from wsdbench.resources.packed import Rows, Strings
from wsdbench.resources.versions import package_version
from wsdbench.resources.wordnet.build import POS_OF_LETTER, RELATIONS, build_index
from wsdbench.task import Sense, Token, lemma_of

SCHEMA = 1
# NLTK 3.10 numbers a word's satellite adjectives among themselves, and earlier versions among all
# its adjectives.
NUMBERINGS = ("nltk3.10", "nltk3.9")


class WordNet:
    """Synsets are rows of the index. A word is a lemma with a part of speech: `bank NOUN`."""

    def __init__(self, arrays: Arrays, version: str) -> None:
        self.version = version
        self.size = len(arrays["offsets"])
        self.words = Strings(arrays, "words")
        self.word_synsets = Rows(arrays, "word_synsets")
        self.counts = arrays["counts"]  # one for each of word_synsets.values
        self.keys = Strings(arrays, "keys")  # likewise
        self.pointers = Rows(arrays, "pointers")
        self.relations = arrays["relations"]  # for each of pointers.values, its place in RELATIONS
        self.irregular_forms = Strings(arrays, "irregular")
        self._offsets, self._letters = arrays["offsets"], arrays["letters"]
        self._lemmas = Strings(arrays, "lemmas")
        self._definitions = Strings(arrays, "definitions")
        self._examples = Strings(arrays, "examples")
        self.word = lru_cache(2**16)(self._word)
        self.senses = lru_cache(2**16)(self._senses)

    def _word(self, lemma: str, pos: str) -> int:
        """The row of exactly this lemma and part of speech in `words`, or -1."""
        return self.words.find(f"{lemma.lower().replace(' ', '_').replace('’', chr(39))} {pos}")

    def _senses(self, lemma: str, pos: str) -> tuple[Sense, ...]:
        """The senses of exactly this lemma and part of speech, in WordNet's order."""
        if (word := self.word(lemma, pos)) < 0:
            return ()
        start, end = self.word_synsets.starts[word : word + 2].tolist()
        keys = [self.keys[row] for row in range(start, end)]
        synsets, counts = self.word_synsets.values[start:end], self.counts[start:end]
        return tuple(map(Sense, keys, synsets.tolist(), counts.tolist()))

    def candidates(self, token: Token) -> tuple[Sense, ...]:
        """What a token may mean: its known sense, or else every sense of its lemma."""
        known = self.sense(token.sense) if token.sense else None
        return (known,) if known else self.senses(token.lemma, token.pos)

    def sense(self, key: str) -> Sense | None:
        digit = key.partition("%")[2][:1]
        pos = {"1": "NOUN", "2": "VERB", "4": "ADV"}.get(digit, "ADJ")
        return next((sense for sense in self.senses(lemma_of(key), pos) if sense.key == key), None)

    def lemmas(self, synset: int) -> list[str]:
        return self._lemmas[synset].split()

    def definition(self, synset: int) -> str:
        return self._definitions[synset]

    def examples(self, synset: int) -> list[str]:
        return self._examples[synset].splitlines()

    def pos(self, synset: int) -> str:
        return POS_OF_LETTER[self._letters[synset].decode()]

    def related(self, synset: int, relations: Collection[str] = RELATIONS) -> list[int]:
        """The synsets that this one points to by any of `relations`, each once."""
        start, end = self.pointers.starts[synset : synset + 2].tolist()
        targets, kinds = self.pointers.values[start:end], self.relations[start:end]
        pairs = zip(targets.tolist(), kinds.tolist(), strict=True)
        return list(dict.fromkeys(other for other, kind in pairs if RELATIONS[kind] in relations))

    def links(self, relations: Collection[str]) -> tuple[Array, Array]:
        """The sources and the targets of all the pointers of these relations."""
        kept = np.isin(self.relations, [RELATIONS.index(name) for name in relations])
        return self.pointers.owners()[kept], self.pointers.values[kept]

    def name(self, synset: int) -> str:
        """NLTK's name for a synset, such as `bank.n.01`."""
        lemma, letter = self.lemmas(synset)[0].lower(), self._letters[synset].decode()
        return f"{lemma}.{letter}.{self._numbered(lemma, letter).index(synset) + 1:02}"

    def _numbered(self, lemma: str, letter: str, numbering: str = NUMBERINGS[0]) -> list[int]:
        """The synsets that a name's number counts."""
        synsets = [sense.synset for sense in self.senses(lemma, POS_OF_LETTER.get(letter, ""))]
        if letter == "s" and numbering == NUMBERINGS[0]:
            return [synset for synset in synsets if self._letters[synset] == b"s"]
        return synsets

    def synset(self, name: str, numbering: str = NUMBERINGS[0]) -> int | None:
        """The synset of a sense key, or of one of NLTK's names."""
        if sense := self.sense(name.lower()):
            return sense.synset
        lemma, letter, number = ["", "", *name.lower().rsplit(".", 2)][-3:]
        synsets = self._numbered(lemma, letter, numbering)
        if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= len(synsets)):
            return None
        synset = synsets[int(number) - 1]
        return None if letter == "s" and self._letters[synset] != b"s" else synset

    def existing_synset(self, name: str) -> int:
        """Likewise for a name that a user wrote, which it is an error not to find."""
        if (synset := self.synset(name)) is None:
            raise no_such_sense(name)
        return synset

    @cached_property
    def by_offset(self) -> dict[str, int]:
        """Synsets by Princeton's offsets, as other resources write them: `09827683n`."""
        letters = np.char.decode(self._letters).tolist()
        pairs = zip(self._offsets.tolist(), letters, strict=True)
        return {f"{at:08}{letter.replace('s', 'a')}": row for row, (at, letter) in enumerate(pairs)}


def no_such_sense(name: str, where: str = "") -> WsdError:
    return WsdError(
        f"{where}WordNet 3.0 has no sense {name[:80]!r}. Write one as bank%1:14:00:: or bank.n.02."
    )


def load_wordnet() -> WordNet:
    package = nltk_package("corpora/wordnet")
    return _open(package, package_version(package, ["data.*", "index.sense", "*.exc"]))


@cache
def _open(package: Path, version: str) -> WordNet:
    def build() -> Arrays:
        with opened(package) as folder:
            return build_index(folder)

    return WordNet(cached_arrays("wordnet", [SCHEMA, version], build), version)
