"""Finding WordNet 3.0's synsets by their ids in the Collaborative Interlingual Index."""

from collections.abc import Iterable

import numpy as np

from wsdbench.inventory import Inventory
from wsdbench.plumbing.arrays import Array
from wsdbench.resources.wordnet.database import load_wordnet


def linked_wordnet() -> Inventory:
    """The one that the index began as."""
    return load_wordnet()


def synsets_by_ili(ids: Iterable[str], wordnet: Inventory) -> Array:
    """The row of each, such as `i35545`, or -1."""
    numbers = wordnet.arrays["interlingual_numbers"].tolist()
    row_of = {f"i{number}": row for row, number in enumerate(numbers)}
    return np.array([row_of.get(name, -1) for name in ids], np.int32)
