"""How near a context's words are to the words that a sense is known to occur with."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from wsdbench.inventory import Inventory
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.ragged import RaggedRows, row_of_each_value, starts_of
from wsdbench.resources.syntagnet import collocations, syntagnet_version
from wsdbench.resources.vectors import Vectors
from wsdbench.storage.cache import cached_arrays
from wsdbench.task import Instance, Token

FLOOR = 0.3  # unrelated words have about this cosine


def collocate_scores(
    inventory: Inventory, vectors: Vectors, contexts: Sequence[tuple[Instance, Sequence[Token]]]
) -> Iterator[Array]:
    """For each sense, the greatest cosine between its SyntagNet partners and the context."""
    dependencies = inventory, vectors, syntagnet_version()
    arrays = cached_arrays("collocates", lambda: _partners(inventory, vectors), *dependencies)
    partners = RaggedRows(arrays, "partners")
    lemmas = list({word.lemma for _, words in contexts for word in words})
    row_of = dict(zip(lemmas, vectors.rows(lemmas).tolist(), strict=True))
    for instance, words in contexts:
        scores = np.full(len(instance.senses), FLOOR)
        rows = [row_of[word.lemma] for word in words if word.pos in ("NOUN", "VERB")]
        groups = [partners[sense.synset] for sense in instance.senses]
        if rows and len(known := np.concatenate(groups)):
            nearest = (vectors.unit(known) @ vectors.unit(np.array(rows)).T).max(axis=1)
            np.maximum.at(scores, row_of_each_value(starts_of(map(len, groups))), nearest)
        yield scores


def _partners(inventory: Inventory, vectors: Vectors) -> Arrays:
    pairs = collocations(inventory)
    pairs = np.vstack([pairs, pairs[:, ::-1]])
    rows = vectors.rows(inventory.lemmas(synset)[0] for synset in pairs[:, 1].tolist())
    found = defaultdict(set)
    for synset, row in zip(pairs[:, 0].tolist(), rows.tolist(), strict=True):
        found[synset].add(row)
    return RaggedRows.pack(
        "partners", [sorted(found[synset] - {-1}) for synset in range(inventory.size)]
    )
