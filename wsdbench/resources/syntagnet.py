"""SyntagNet (Maru et al. 2019): pairs of WordNet's synsets that occur together."""

import numpy as np

from wsdbench.errors import require
from wsdbench.inventory import Inventory
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.files import numbered_lines
from wsdbench.storage.downloads import fetch, manifest

FILE = "syntagnet/SYNTAGNET_1.0.txt"


def syntagnet_version() -> str:
    return manifest()[FILE]["sha256"][:12]


def collocations(inventory: Inventory) -> Array:
    """One row of two synsets for each pair."""
    lines = (line for _, line in numbered_lines(fetch(FILE)) if not line.startswith("#"))
    rows = inventory.synset_ids.find_all(synset for line in lines for synset in line.split()[:2])
    require(
        (rows >= 0).all(), f"{inventory.title} lacks some of SyntagNet's synsets. Do without it."
    )
    return rows.astype(np.int64).reshape(-1, 2)
