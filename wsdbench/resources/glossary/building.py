"""From a glossary's rows to an inventory."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wsdbench.errors import require
from wsdbench.inventory import Inventory, SenseEntry, SynsetEntry, build_index
from wsdbench.inventory.building import is_acronym, spelt
from wsdbench.inventory.joining import joined
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.files import uncompressed
from wsdbench.plumbing.once import once
from wsdbench.plumbing.tables import BETWEEN_ITEMS, BadRows
from wsdbench.resources.glossary.reading import glossary_records
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.downloads import fetch
from wsdbench.storage.hashing import content_version, hash_of_arrays
from wsdbench.task import CONTENT_POS, content_pos

MOST_SENSES = 1000  # of one term


def load_glossary(path: Path) -> Inventory:
    """In the place of another inventory."""
    return _open(path, content_version(path), None, uncompressed(path).stem)


def published_glossary(file: str, id: str) -> Inventory:
    """One of the manifest's."""
    return _open(path := fetch(file), content_version(path), None, id)


def with_glossary(base: Inventory, path: Path) -> Inventory:
    return _joined(base, _open(path, content_version(path), base, path.stem))


def inventory_of_terms(arrays: Arrays, id: str, title: str) -> Inventory:
    """Its version is a hash of what it holds, however that was saved."""
    version = hash_of_arrays(arrays)
    return Inventory(arrays, id, title, source_hash=version, terms=len(arrays["parts_of_speech"]))


_joined = once(joined)


@once
def _open(path: Path, version: str, base: Inventory | None, id: str) -> Inventory:
    def build() -> Arrays:
        return index_of(glossary_records(path), str(path), base)

    kind = uncompressed(path).suffix.lower()
    return inventory_of_terms(cached_arrays("glossary", build, version, kind, base), id, path.name)


@dataclass
class _Meaning:
    """What the rows of one sense say. Several terms with one sense are synonyms."""

    id: str
    where: str
    definition: str = ""
    pos: str | None = None
    terms: dict[str, None] = field(default_factory=dict)
    examples: dict[str, None] = field(default_factory=dict)

    def add(self, cells: Mapping[str, str]) -> None:
        definition, pos = cells.get("definition", ""), content_pos(cells.get("pos"))
        is_same = self.definition in ("", definition) or not definition
        require(
            self.id == cells["sense"] and is_same and (self.pos in (None, pos) or not pos),
            f"the sense {cells['sense'][:60]!r} is also at {self.where}, with another definition, "
            "part of speech or spelling. Make them the same, or give each a name of its own.",
        )
        self.definition, self.pos = self.definition or definition, self.pos or pos
        self.terms |= dict.fromkeys(_spellings(cells["term"]))
        examples = map(str.strip, cells.get("examples", "").split(BETWEEN_ITEMS))
        self.examples |= dict.fromkeys(filter(None, examples))

    def synset(self, base: Inventory | None) -> SynsetEntry:
        """With no definition, a sense's name is all that is known of it."""
        definition = self.definition or self.id.replace("_", " ")
        pos = self.pos or _likeliest_pos(next(iter(self.terms)), self.definition, base)
        return SynsetEntry(self.id, pos, list(self.terms), definition, list(self.examples))


def index_of(
    records: Iterable[tuple[str, Mapping[str, str]]], title: str, base: Inventory | None = None
) -> Arrays:
    meanings, senses, bad = dict[str, _Meaning](), dict[str, dict[str, None]](), BadRows()
    for number, (where, cells) in enumerate(records):
        term, name = cells.get("term", ""), cells.get("sense", "")
        with bad.noting(number, where):
            _require_usable(term, name, base)
            meanings.setdefault(name.replace(" ", "_"), _Meaning(name, where)).add(cells)
            for spelling in _spellings(term):
                (own := senses.setdefault(spelt(spelling), {}))[name] = None
                require(len(own) <= MOST_SENSES, f"a term may have at most {MOST_SENSES:,} senses.")
    bad.refuse()
    require(meanings, f"{title} has no terms. Add a row for each sense of each term.")
    synsets = [meaning.synset(base) for meaning in meanings.values()]
    entries = (SenseEntry(name, term, name) for term, names in senses.items() for name in names)
    plurals = (term for term in senses if re.search(r"_.*[^s]s$", term))  # as "feature flags" is
    singulars = [(re.sub("ie$", "y", term[:-1]), term, "NOUN") for term in plurals]
    return build_index(synsets, entries, singulars, of_terms=True)


def _spellings(term: str) -> Sequence[str]:
    """Two, for "service level agreement (SLA)"."""
    term = term.rstrip(",;:" if "." in term[:-1] else ",;:.")  # as "U.S." keeps its own
    both = re.fullmatch(r"([^()]+) \(([^()]+)\)", term)
    return both.groups() if both and any(map(is_acronym, both.groups())) else [term]


def _require_usable(term: str, name: str, base: Inventory | None) -> None:
    require(term and name, f"the row lacks its {'sense' if term else 'term'}. Fill it in.")
    require(any(map(str.isalpha, term)), f"the term {term[:60]!r} has no letter. Remove the row.")
    require(
        not re.search(r'["\x00-\x1f\x7f-\x9f]', name),
        "a sense's name may hold no quotation mark or control character. Remove it.",
    )
    require(
        not base or base.synset(name) is None,
        f"{name[:60]} is a sense of {base and base.title} already. Give yours a name of its own.",
    )


def _likeliest_pos(term: str, definition: str, base: Inventory | None) -> str:
    if is_acronym(term):
        return "NOUN"
    if definition.lower().startswith("to "):
        return "VERB"
    known = [pos for pos in CONTENT_POS if base and base.senses(term, pos)]
    is_a_thing = definition.lower().startswith(("a ", "an ", "the "))
    return known[0] if known and not is_a_thing else "NOUN"
