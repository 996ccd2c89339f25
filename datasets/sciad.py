"""Acronyms in scientific sentences (Pouran Ben Veyseh et al. 2020). It tests a glossary."""

import json

from wsdbench.inventory import Inventory
from wsdbench.language import Language, lexicon_of
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.downloads import fetch
from wsdbench.storage.hashing import sha256
from wsdbench.task import Dataset, Instance, Part, Token

from .lexical_sample import document_of, packed_with_tags, unpacking

DEVELOPMENT_ROWS = 1000


def read(development_only: bool, inventory: Inventory, language: Language) -> Dataset:
    path, lexicon = fetch("sciad/dev.json"), lexicon_of(inventory, language)
    rows = json.loads(path.read_bytes())[: DEVELOPMENT_ROWS if development_only else None]
    arrays = cached_arrays(
        "sciad",
        lambda: packed_with_tags([row["tokens"] for row in rows], "SciAD", lexicon),
        *(sha256(path), len(rows), lexicon, language),
    )
    documents, tokens_of = [], unpacking(arrays)
    for number, row in enumerate(rows):
        acronym = row["tokens"][row["acronym"]]
        token = Token(acronym, acronym.lower(), "NOUN")
        instance = Instance(row["id"], 0, row["acronym"], token, inventory.candidates(token))
        documents.append(document_of(instance, tokens_of(number), "Science"))
    gold = {row["id"]: (" ".join(row["expansion"].split()),) for row in rows}
    ids = list(gold)
    parts = {
        "development": Part(frozenset(ids[:DEVELOPMENT_ROWS]), "development"),
        "test": Part(frozenset(ids[DEVELOPMENT_ROWS:]), domain="Acronyms"),
    }
    return Dataset(
        "sciad",
        tuple(documents),
        gold,
        {} if development_only else parts,
        "development" if development_only else "mixed",
        lexical_sample=True,
        inventory=inventory,
        language=language,
    )
