"""The labelled data that a system learns from: what `train=` names."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from wsdbench.language import Lexicon
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.once import once
from wsdbench.plumbing.string_table import StringTable
from wsdbench.scoring.overlap import labelled_sentences, sentence_hashes
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.fingerprints import fingerprint
from wsdbench.storage.hashing import digest
from wsdbench.task import Dataset, Token


@dataclass(frozen=True)
class Source:
    """A dataset that is read only when it is needed. `version` is a hash of its content, and
    `fingerprint` one of all that shapes it as it is read."""

    name: str
    version: str
    fingerprint: str
    read: Callable[[], Dataset] = field(compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Example:
    """`sense` is the place of the gold sense among its word's senses."""

    sentence: tuple[Token, ...]
    position: int
    sense: int


@dataclass(frozen=True)
class Labelled:
    sources: tuple[Source, ...]
    lexicon: Lexicon = field(repr=False)

    @property
    def version(self) -> str:
        versions = [source.version for source in self.sources]
        return versions[0] if len(versions) == 1 else digest(versions)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(Labelled, self.sources, self.lexicon)

    def datasets(self) -> Sequence[Dataset]:
        return [source.read() for source in self.sources]

    def examples(self, word: str) -> Sequence[Example]:
        """Of an ambiguous word, such as `bank NOUN`."""
        return _by_word(self).get(word, ())

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that have `examples`."""
        return frozenset(StringTable(self._summary, "words"))

    @property
    def sentences(self) -> Array:
        """A hash of each."""
        return self._summary["sentences"]

    @cached_property
    def _summary(self) -> Arrays:
        def build() -> Arrays:
            sentences = (s for data in self.datasets() for s, _ in labelled_sentences(data))
            words = StringTable.pack("words", sorted(_by_word(self)))
            return {"sentences": np.unique(sentence_hashes(sentences)), **words}

        return cached_arrays("labelled", build, self)


@once
def _by_word(labelled: Labelled) -> dict[str, list[Example]]:
    inventory, found = labelled.lexicon.inventory, defaultdict(list)
    for dataset in labelled.datasets():
        for document, instance in ((d, one) for d in dataset.documents for one in d.instances):
            # A table's row has the senses of several readings, so the gold tells its word.
            keys = dataset.gold.get(instance.id, ())
            gold = next((sense for sense in instance.senses if sense.key in keys), None)
            senses = inventory.senses(gold.lemma, gold.pos) if gold else ()
            if gold and len(senses) > 1 and not is_name(instance.token):
                sentence = document.sentences[instance.sentence]
                example = Example(sentence, instance.position, senses.index(gold))
                found[f"{gold.lemma} {gold.pos}"].append(example)
    return dict(found)


def is_name(token: Token) -> bool:
    """SemCor tags names as "person" or "group", which says nothing of how those words are used."""
    is_class = token.lemma in ("person", "group", "location")
    return is_class and not token.text.lower().startswith(token.lemma)
