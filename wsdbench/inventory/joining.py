"""An inventory with a glossary's senses added. Its own synsets keep their rows and their names."""

from collections.abc import Collection

import numpy as np

from wsdbench.inventory.index import Inventory, Origin
from wsdbench.inventory.naming import Naming, StandardNames
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import row_of_each_value, starts_of
from wsdbench.plumbing.string_table import StringTable
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.hashing import digest
from wsdbench.task import Sense


def joined(base: Inventory, glossary: Inventory) -> Inventory:
    arrays = cached_arrays("joined", lambda: _joined_arrays(base, glossary), base, glossary)
    synsets, senses = np.r_[: base.size, np.full(glossary.size, -1)], arrays["senses_of_base"]
    if base.origin:
        synsets = np.r_[base.origin.synsets, -1][synsets]
        senses = np.r_[base.origin.senses, -1][senses]
    return Inventory(
        arrays,
        base.id,
        f"{base.title} with {glossary.title}",
        _JoinedNaming(base),
        digest(base.version, glossary.version),
        Origin(base.source, synsets, senses),
        base.terms + glossary.size,
    )


def _joined_arrays(base: Inventory, glossary: Inventory) -> dict[str, Array]:
    """A user lists a sense because their text has it. So it stands before the word's others, and
    has the count of the commonest of them."""
    arrays, added = dict(base.arrays), glossary.arrays
    for name in ("synset_ids", "lemmas", "definitions", "examples", "irregular_forms"):
        texts = [*StringTable(arrays, name), *StringTable(added, name)]
        arrays |= StringTable.pack(name, texts, searchable=name == "synset_ids")
    arrays["parts_of_speech"] = np.r_[arrays["parts_of_speech"], added["parts_of_speech"]]
    arrays["related_starts"] = np.pad(arrays["related_starts"], (0, glossary.size), "edge")

    row_of = {word: row for row, word in enumerate(dict.fromkeys([*base.words, *glossary.words]))}
    rows = np.array([row_of[word] for word in glossary.words])
    new = rows[row_of_each_value(glossary.word_synsets.starts)]
    word_of = np.r_[new, row_of_each_value(base.word_synsets.starts)]
    order, commonest = np.argsort(word_of, kind="stable"), np.zeros(len(row_of), np.int32)
    np.maximum.at(commonest, word_of[len(new) :], base.counts)
    ids = [*glossary.sense_ids, *base.sense_ids]
    synsets = np.r_[glossary.word_synsets.values + base.size, base.word_synsets.values]
    return arrays | {
        **StringTable.pack("words", list(row_of), searchable=True),
        **StringTable.pack("sense_ids", [ids[at] for at in order.tolist()], searchable=True),
        "word_synsets": synsets[order],
        "word_synsets_starts": starts_of(np.bincount(word_of)),
        "counts": np.r_[commonest[new], base.counts][order],
        "senses_of_base": np.maximum(order - len(new), -1),
    }


class _JoinedNaming(Naming):
    """A glossary's senses go by their ids, and the others as they did."""

    def __init__(self, base: Inventory) -> None:
        self._base, self._usual = base, base.naming

    def synset_name(self, inventory: Inventory, synset: int) -> str:
        is_new = synset >= self._base.size
        return inventory.synset_ids[synset] if is_new else self._base.name(synset)

    def standard_names(self, inventory: Inventory, sense: Sense) -> StandardNames:
        is_new = sense.synset >= self._base.size
        return StandardNames() if is_new else self._usual.standard_names(self._base, sense)

    def find_synset(self, inventory: Inventory, name: str) -> int | None:
        is_new = inventory.term_id(name)
        return super().find_synset(inventory, name) if is_new else self._base.synset(name)

    def find_label(
        self, inventory: Inventory, name: str, candidates: Collection[int], numbering: str | None
    ) -> int | None:
        if inventory.term_id(name):
            return inventory.synset(name)
        return self._usual.find_label(self._base, name, candidates, numbering)

    def looks_like_sense(self, inventory: Inventory, field: str) -> bool:
        return self._usual.looks_like_sense(self._base, field)

    def mistaken_form(self, field: str) -> str | None:
        return self._usual.mistaken_form(field)

    def standard_id(self, field: str) -> tuple[str, str | None]:
        return self._usual.standard_id(field)

    def examples(self, inventory: Inventory) -> tuple[str, str]:
        return self._usual.examples(self._base)
