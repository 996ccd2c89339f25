"""All-words data in UFSAC's XML (Vial, Lecouteux and Schwab 2018), which holds its own gold."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import ClassVar

from wsdbench.errors import require
from wsdbench.language import Lexicon
from wsdbench.plumbing.files import opening_of, uncompressed
from wsdbench.task import CONTENT_POS, Dataset, Sense, Token, domain_parts, universal_pos

from .all_words import AllWordsReader

KEYS = "wn30_key"


def is_ufsac(path: Path) -> bool:
    return "surface_form" in opening_of(path)


def read(path: Path, lexicon: Lexicon) -> Dataset:
    reader = _Reader(path, lexicon)
    documents = reader.read()
    require(
        any(document.instances for document in documents),
        f"{path} has no word to disambiguate. Give some of its words a {KEYS}, or an id.",
    )
    return Dataset(
        uncompressed(path).stem,
        documents,
        reader.gold,
        domain_parts(documents),
        inventory=lexicon.inventory,
        language=lexicon.language,
    )


class _Reader(AllWordsReader):
    children: ClassVar = {
        "": ["corpus"],
        "corpus": ["document"],
        "document": ["paragraph", "sentence"],
        "paragraph": ["sentence"],
        "sentence": ["word"],
    }
    nesting = "corpus > document > paragraph > sentence > word"

    def __init__(self, path: Path, lexicon: Lexicon) -> None:
        super().__init__(path, lexicon.inventory)
        self._lexicon, self._token = lexicon, cache(Token)
        self.gold: dict[str, tuple[str, ...]] = {}

    def end(self, tag: str, attributes: Mapping[str, str], text: str) -> None:
        if tag == "word":
            self._add_word(attributes)
        elif tag == "sentence":
            self.end_sentence()
        elif tag == "document":
            self.end_document(attributes)

    def _add_word(self, attributes: Mapping[str, str]) -> None:
        if "surface_form" not in attributes:
            self.fail('this <word> has no surface_form. Add surface_form="...".')
        form, pos = attributes["surface_form"], universal_pos(attributes.get("pos", "X"))
        lemma = attributes.get("lemma") or self._lexicon.lemma(form.lower(), pos)
        senses = list(map(self._sense, attributes.get(KEYS, "").replace(";", " ").split()))
        # Its tags and many of its lemmas are a tagger's, so those of the gold stand in for them.
        if senses and {*senses}.isdisjoint(self.inventory.senses(lemma, pos)):
            lemma, pos = senses[0].lemma, senses[0].pos
        token = self._token(form.replace("_", " ") or lemma, lemma, pos)
        if senses or (attributes.get("id") and pos in CONTENT_POS):
            place = f"d{len(self.documents):03}.s{len(self.sentences):03}.t{len(self.tokens):03}"
            self.add_instance(name := attributes.get("id") or place, token)
            self.gold |= {name: tuple(dict.fromkeys(s.key for s in senses))} if senses else {}
        self.add_token(token)

    def _sense(self, key: str) -> Sense:
        if not (sense := self.inventory.sense(self.inventory.naming.standard_id(key)[0])):
            self.fail(f"{self.inventory.title} has no sense {key[:80]}. Correct it, or remove it.")
        return sense
