"""All-words data in the XML of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import ClassVar

from wsdbench.errors import WsdError, require
from wsdbench.inventory import Inventory
from wsdbench.language import Language, Lexicon, lexicon_of
from wsdbench.plumbing.files import uncompressed
from wsdbench.scoring.keys import Keys, read_gold
from wsdbench.storage.downloads import fetch
from wsdbench.task import (
    CONTENT_POS,
    OTHER_POS,
    Dataset,
    Document,
    Part,
    Role,
    Token,
    domain_parts,
    instances_of,
    universal_pos,
)

from .all_words import AllWordsReader

DEVELOPMENT_PREFIX = "semeval2007."


def benchmark(
    stem: str,
    inventory: Inventory,
    language: Language,
    role: Role = "test",
    parts: Mapping[str, str] | None = None,
    domain: str | None = None,
) -> Dataset:
    """A set of the manifest. `parts` gives each part's name the first component of its ids."""
    files = fetch(f"{stem}.data.xml"), fetch(f"{stem}.gold.key.txt")
    dataset = read(*files, lexicon_of(inventory, language))
    development = frozenset(name for name in dataset.gold if name.startswith(DEVELOPMENT_PREFIX))
    named = {}
    for name, prefix in (parts or {}).items():
        ids = frozenset(name for name in dataset.gold if name.startswith(f"{prefix}."))
        named[name] = Part(ids, "development" if ids == development else "test")
    if development:
        named["test"] = Part(frozenset(dataset.gold) - development, domain=domain)
    return replace(dataset, parts=named, role="mixed" if development else role)


def read(data: Path, gold: Path | None, lexicon: Lexicon) -> Dataset:
    inventory, language = lexicon.inventory, lexicon.language
    documents = _Reader(data, inventory).read()
    require(
        any(one.instances for one in documents),
        f"{data} has no <instance>. Mark the words to disambiguate.",
    )
    keys = read_gold(gold, inventory) if gold else {}
    if gold:
        _check_match(documents, keys, data, gold)
    name = uncompressed(data).stem.removesuffix(".data")
    return Dataset(
        name, documents, keys, domain_parts(documents), inventory=inventory, language=language
    )


def _check_match(documents: tuple[Document, ...], keys: Keys, data: Path, gold: Path) -> None:
    instances = {instance.id: instance for instance in instances_of(documents)}
    remedy = "Give the gold file that belongs to this data."
    if strangers := [name for name in keys if name not in instances]:
        raise WsdError(
            f"{gold} has {len(strangers)} ids that {data} lacks, such as {strangers[0]}. {remedy}"
        )
    for name, instance in instances.items():
        if instance.senses and name not in keys:
            raise WsdError(f"{gold} has no key for the instance {name} of {data}. {remedy}")
        if instance.senses and not any(sense.key in keys[name] for sense in instance.senses):
            raise WsdError(
                f"{gold} gives {name} the sense {keys[name][0]}, but in {data} it is "
                f"{instance.token.lemma} ({instance.token.pos}). {remedy}"
            )


def _token(text: str, lemma: str | None, tag: str) -> Token:
    lemma = lemma or text.lower()
    return Token(text or lemma, lemma, universal_pos(tag))


class _Reader(AllWordsReader):
    children: ClassVar = {
        "": ["corpus"],
        "corpus": ["text"],
        "text": ["sentence"],
        "sentence": ["wf", "instance"],
    }
    nesting = "corpus > text > sentence > wf or instance"

    def __init__(self, path: Path, inventory: Inventory) -> None:
        super().__init__(path, inventory)
        self._token = cache(_token)  # one object for equal tokens spares the garbage collector

    def end(self, tag: str, attributes: Mapping[str, str], text: str) -> None:
        if tag == "sentence":
            self.end_sentence()
        elif tag == "text":
            self.end_document(attributes)
        elif tag != "corpus":
            token = self._token(text, attributes.get("lemma"), attributes.get("pos", "X"))
            if tag == "instance":
                self._require_whole(token, attributes)
                self.add_instance(attributes["id"], token)
            self.add_token(token)

    def _require_whole(self, token: Token, attributes: Mapping[str, str]) -> None:
        for name in ("id", "lemma", "pos"):
            if not attributes.get(name):
                self.fail(f'this <instance> has no {name}. Add {name}="...".')
        if token.pos not in CONTENT_POS and token.pos not in OTHER_POS:
            self.fail(f"{attributes['pos']!r} is no part of speech. Give NOUN, VERB, ADJ or ADV.")
