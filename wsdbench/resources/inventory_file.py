"""`inventory=FILE`, by the kind of file."""

from pathlib import Path

from wsdbench.errors import require
from wsdbench.inventory import Inventory
from wsdbench.plumbing.files import opening_of, uncompressed
from wsdbench.resources import senseval
from wsdbench.resources.glossary import load_glossary
from wsdbench.resources.glossary.reading import SUFFIXES


def load_inventory(path: str) -> Inventory:
    file = Path(path)
    if uncompressed(file).suffix.lower() in SUFFIXES:
        return load_glossary(file)
    if senseval.is_senseval(file):
        return senseval.inventory_of_labels([file])
    require(
        "<lexicalresource" in opening_of(file) or uncompressed(file).suffix.lower() == ".tar",
        f"{file} is no kind of inventory that wsdbench reads. Give a wordnet in LMF, a Senseval "
        "lexical sample, or a glossary as .csv, .tsv, .xlsx, .json or .jsonl.",
    )
    from wsdbench.resources.lmf import load_lmf

    return load_lmf(file)
