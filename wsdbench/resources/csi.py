"""The Coarse Sense Inventory (Lacerra et al. 2020): 45 classes over WordNet's synsets."""

import zipfile

import numpy as np

from wsdbench.arrays import Array, Arrays
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.downloads import fetch, manifest
from wsdbench.resources.wordnet import WordNet

ARCHIVE = "csi/csi_data.zip"


def coarse_classes(wordnet: WordNet) -> Array:
    """Each synset's classes as a bit mask; 0 for a synset that has none."""

    def build() -> Arrays:
        text = zipfile.Path(fetch(ARCHIVE), "csi_data/wn_synset2csi.txt").read_text("utf-8")
        masks = np.zeros(wordnet.size, np.int64)
        bits: dict[str, int] = {}
        for offset, *names in map(str.split, text.strip().splitlines()):
            synset = wordnet.by_offset[offset.removeprefix("wn:").replace("s", "a")]
            for name in names:
                masks[synset] |= 1 << bits.setdefault(name, len(bits))
        return {"masks": masks}

    return cached_arrays("csi", [1, manifest()[ARCHIVE]["sha256"], wordnet.version], build)["masks"]
