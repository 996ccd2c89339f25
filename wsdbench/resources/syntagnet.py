"""SyntagNet (Maru et al. 2019): pairs of synsets that occur together."""

import numpy as np

from wsdbench.arrays import Array
from wsdbench.files import numbered_lines
from wsdbench.resources.downloads import fetch, manifest
from wsdbench.resources.wordnet import WordNet

FILE = "syntagnet/SYNTAGNET_1.0.txt"


def syntagnet_version() -> str:
    return manifest()[FILE]["sha256"][:12]


def collocations(wordnet: WordNet) -> Array:
    """One row of two synsets for each pair."""
    lines = (line for _, line in numbered_lines(fetch(FILE)) if not line.startswith("#"))
    return np.array([[wordnet.by_offset[offset] for offset in line.split()[:2]] for line in lines])
