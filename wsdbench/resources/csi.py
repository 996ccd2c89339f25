"""The Coarse Sense Inventory (Lacerra et al. 2020): 45 classes over WordNet's synsets."""

import zipfile

import numpy as np

from wsdbench.errors import require
from wsdbench.inventory import Inventory
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.resources.wordnet.keys import synset_id
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.downloads import fetch, manifest

ARCHIVE = "csi/csi_data.zip"


def coarse_classes(inventory: Inventory) -> Array:
    """Each synset's classes as a bit mask; 0 for a synset that has none."""
    require(
        inventory.id == "wordnet",
        f"CSI's classes are of WordNet 3.0, not of {inventory.title}. Leave coarse scores out.",
    )

    def build() -> Arrays:
        text = zipfile.Path(fetch(ARCHIVE), "csi_data/wn_synset2csi.txt").read_text("utf-8")
        masks = np.zeros(inventory.size, np.int64)
        bits: dict[str, int] = {}
        for synset, *names in map(str.split, text.strip().splitlines()):
            row = inventory.synset_ids.find(synset_id(synset[:-1].removeprefix("wn:"), synset[-1]))
            for name in names if row >= 0 else ():
                masks[row] |= 1 << bits.setdefault(name, len(bits))
        return {"masks": masks}

    return cached_arrays("csi", build, manifest()[ARCHIVE]["sha256"], inventory)["masks"]
