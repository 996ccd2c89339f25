"""Look-ups in an inventory."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from wsdbench.errors import WsdError
from wsdbench.inventory.building import spelt
from wsdbench.inventory.entries import RELATIONS
from wsdbench.inventory.naming import Naming
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.ragged import RaggedRows, joined_ranges, row_of_each_value, starts_of
from wsdbench.plumbing.string_table import StringTable
from wsdbench.storage.hashing import hash_of_arrays
from wsdbench.task import CONTENT_POS, Sense, Token


class Origin(NamedTuple):
    """The inventory that another grew from. For each synset and each sense of that other, these
    have its row in the first, or -1. What was fitted for the first carries over by them."""

    inventory: "Inventory"
    synsets: Array
    senses: Array


class Inventory:
    """A synset is a row of the index. A word is a lemma with a part of speech: `bank NOUN`.

    A sense's id is opaque: ask `sense` for its lemma and its part of speech.
    """

    def __init__(
        self,
        arrays: Arrays,
        id: str,
        title: str | None = None,
        naming: Naming | None = None,
        source_hash: str | None = None,
        origin: Origin | None = None,
        terms: int = 0,
    ) -> None:
        """`arrays` come from `build_index`. Results record `id`, and messages use `title`.
        Results also record `source_hash`, a hash of the files that the arrays were built from,
        or else a hash of the arrays. The last synsets may be a glossary's: so many `terms`."""
        self.id, self.title, self.naming = id, title or id, naming or Naming()
        self.fingerprint: str = getattr(arrays, "fingerprint", None) or hash_of_arrays(arrays)
        self.version = source_hash or self.fingerprint
        self.size = len(arrays["parts_of_speech"])
        self.arrays, self.origin, self.terms = arrays, origin, terms
        self.synset_ids = StringTable(arrays, "synset_ids")
        self.words = StringTable(arrays, "words")
        self.word_synsets = RaggedRows(arrays, "word_synsets")
        # These two have an item for each of `word_synsets.values`.
        self.sense_ids, self.counts = StringTable(arrays, "sense_ids"), arrays["counts"]
        self._irregular_forms = StringTable(arrays, "irregular_forms")
        self._related, self._relations = RaggedRows(arrays, "related"), arrays["relations"]
        self._parts_of_speech = arrays["parts_of_speech"]
        self._lemmas = StringTable(arrays, "lemmas")
        self._definitions = StringTable(arrays, "definitions")
        self._examples = StringTable(arrays, "examples")
        self.word = lru_cache(2**16)(self._word)
        self.senses = lru_cache(2**16)(self._senses)
        self.sense = lru_cache(2**16)(self._sense)

    def _word(self, lemma: str, pos: str) -> int:
        """The row of exactly this lemma and part of speech in `words`, or -1."""
        return self.words.find(f"{spelt(lemma)} {pos}")

    def _senses(self, lemma: str, pos: str) -> tuple[Sense, ...]:
        """The senses of exactly this lemma and part of speech, in the inventory's order."""
        if (word := self.word(lemma, pos)) < 0:
            return ()
        start, end = self.word_synsets.starts[word : word + 2].tolist()
        synsets, counts = self.word_synsets.values[start:end], self.counts[start:end]
        rows = zip(range(start, end), synsets.tolist(), counts.tolist(), strict=True)
        lemma = spelt(lemma)
        return tuple(Sense(self.sense_ids[row], synset, n, lemma, pos) for row, synset, n in rows)

    def _sense(self, key: str) -> Sense | None:
        """The sense with this id. Where several words share an id, that of the first."""
        if (row := self.sense_ids.find(key)) < 0:
            return None
        starts = self.word_synsets.starts
        word = int(starts.searchsorted(row, "right")) - 1
        return self.senses(*self.words[word].rsplit(" ", 1))[row - int(starts[word])]

    def candidates(self, token: Token) -> tuple[Sense, ...]:
        """What a token may mean: its known sense, or else every sense of its lemma."""
        senses = self.senses(token.lemma, token.pos)
        known = [sense for sense in senses if sense.key == token.sense] if token.sense else None
        return tuple(known) if known else senses

    def sense_rows(self, words: Sequence[str]) -> tuple[Array, Array]:
        """The rows of these words' senses, end to end, and where each word's begin."""
        rows, starts = self.words.find_all(words), self.word_synsets.starts
        sizes = starts[rows + 1] - starts[rows]
        return joined_ranges(starts[rows], sizes), starts_of(sizes)

    @property
    def source(self) -> "Inventory":
        """Its origin, or else itself."""
        return self.origin.inventory if self.origin else self

    def is_term(self, synset: int) -> bool:
        """Whether it comes from a glossary."""
        return synset >= self.size - self.terms

    def term_id(self, written: str) -> str | None:
        """The id of a glossary's sense. A key file writes its spaces as underscores."""
        return self._term_ids.get(written.replace(" ", "_"))

    @cached_property
    def _term_ids(self) -> dict[str, str]:
        ids = (self.synset_ids[synset] for synset in range(self.size - self.terms, self.size))
        return {name.replace(" ", "_"): name for name in ids}

    def lemmas(self, synset: int) -> list[str]:
        return self._lemmas[synset].split()

    def definition(self, synset: int) -> str:
        return self._definitions[synset]

    def examples(self, synset: int) -> list[str]:
        return self._examples[synset].splitlines()

    def pos(self, synset: int) -> str:
        return CONTENT_POS[int(self._parts_of_speech[synset])]

    def related(self, synset: int, relations: Collection[str] = RELATIONS) -> list[int]:
        """The synsets that this one points to by any of `relations`, each once."""
        start, end = self._related.starts[synset : synset + 2].tolist()
        targets, kinds = self._related.values[start:end], self._relations[start:end]
        pairs = zip(targets.tolist(), kinds.tolist(), strict=True)
        return list(dict.fromkeys(other for other, kind in pairs if RELATIONS[kind] in relations))

    def links(self, relations: Collection[str]) -> tuple[Array, Array]:
        """The sources and the targets of all the links of these relations."""
        kept = np.isin(self._relations, [RELATIONS.index(name) for name in relations])
        return row_of_each_value(self._related.starts)[kept], self._related.values[kept]

    def irregular_forms(self) -> Iterator[list[str]]:
        """Each form that no rule gives, with its lemma and part of speech."""
        return map(str.split, self._irregular_forms)

    def word_counts(self) -> Array:
        """For each of `words`, the sum of its senses' counts."""
        return np.add.reduceat(self.counts, self.word_synsets.starts[:-1])

    def name(self, synset: int) -> str:
        """A synset's name, such as `bank.n.01`."""
        return self.naming.synset_name(self, synset)

    def synset(self, name: str) -> int | None:
        """The synset of a sense's id, or of a synset's name."""
        return self.naming.find_synset(self, self.term_id(name) or name)

    def no_such_sense(self, name: str) -> WsdError:
        sense, synset = self.naming.examples(self)
        terms = get_close_matches(name.lower()[:80], self._term_ids.values(), n=1)
        hint = f"Did you mean {terms[0]!r}?" if terms else f"Write one as {sense} or {synset}."
        return WsdError(f"{self.title} has no sense {name[:80]!r}. {hint}")

    def has(self, content: str) -> bool:
        """Whether it has `counts`, `relations`, `definitions`, `examples` or a `hierarchy`: a tree
        of hypernyms that joins all its nouns."""
        if content == "hierarchy":
            nouns = np.flatnonzero(self._parts_of_speech == CONTENT_POS.index("NOUN"))
            return len(np.setdiff1d(nouns, self.links(["hypernym"])[0])) == 1
        if content in ("definitions", "examples"):
            return any(self._definitions if content == "definitions" else self._examples)
        return bool(self.counts.any() if content == "counts" else len(self._relations))
