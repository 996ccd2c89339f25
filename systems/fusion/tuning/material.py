"""Labelled text as the arrays that a tuning is fitted on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.batches import in_batches
from wsdbench.plumbing.progress import progress
from wsdbench.storage.store import Store
from wsdbench.task import Dataset, Document
from wsdbench.training.labelled import is_name

from ...shared.encoded_targets import encode_targets, targets_of
from ..similarity import senses_in
from ..space_fitting import FittedSpace
from .tuning import features_of

HELD_OUT = slice(5, None, 12)  # of the documents, which a tuning's network never sees
LEAST_EXAMPLES = 3  # of a word that the network learns from. Rarer ones only lend their examples
FURTHER_LAYERS = (6, 8, 10)  # that are read beside the space's, in twelfths of its last


@dataclass(frozen=True)
class Material:
    """Each of the first five has a row for each labelled use of an ambiguous word."""

    features: Array
    document: Array
    word: Array  # a row of the inventory's words
    gold: Array  # a row of its senses
    is_held_out: Array
    layers: list[int]
    centres: Array
    spreads: Array


def material_of(
    fitted: FittedSpace, dataset: Dataset, fingerprint: str, twelfths: Sequence[int]
) -> Material:
    """`fingerprint` is the dataset's. `twelfths` are those of `FURTHER_LAYERS` to read."""
    inventory, own = fitted.lexicon.inventory, list(fitted.encoder.layers)
    documents = {one.id: teachable(one, dataset) for one in dataset.documents}

    def with_further(chosen: Sequence[int]) -> list[int]:
        return list(dict.fromkeys([*own, *(max(max(own) * part // 12, 1) for part in chosen)]))

    # Every design shares the one encoding of the text.
    encoder, layers = (
        fitted.encoder.with_layers(with_further(FURTHER_LAYERS)),
        with_further(twelfths),
    )

    def encode(names: Sequence[str]) -> Iterator[Array]:
        return (encode_targets(encoder, targets_of([documents[name]])) for name in names)

    store = Store("labelled-documents", (-1, *encoder.shape), np.float16, fingerprint, encoder)
    kept = [encoder.layers.index(layer) for layer in layers]
    vectors = [rows[:, kept] for rows in store.get(documents, encode, 4).values()]
    sample = np.concatenate([rows[::8, len(own) :] for rows in vectors], dtype=np.float32)
    centres, spreads, space = sample.mean(axis=0), sample.std(axis=0) + 1e-6, fitted.load()
    features = [
        features_of(space, rows, centres, spreads).astype(np.float16)
        for rows in vectors
        if len(rows)
    ]
    instances = [one for document in documents.values() for one in document.instances]
    word = inventory.words.find_all(one.word for one in instances)
    places = [[s.key for s in one.senses].index(dataset.gold[one.id][0]) for one in instances]
    document = np.repeat(np.arange(len(vectors)), list(map(len, vectors)))
    is_held_out = np.isin(document, range(len(vectors))[HELD_OUT])
    gold = inventory.word_synsets.starts[word] + places
    return Material(
        np.concatenate(features), document, word, gold, is_held_out, layers, centres, spreads
    )


def sense_vectors(fitted: FittedSpace, words: Array) -> Array:
    """Of these rows of the inventory's words, end to end, as a run will have them."""
    source, names = senses_in(fitted), [fitted.lexicon.inventory.words[w] for w in words.tolist()]
    batches = progress(list(in_batches(names, 1024)), "Getting the senses' vectors")
    return np.concatenate(
        [source.in_space(np.concatenate(list(source.vectors(some).values()))) for some in batches]
    )


def teachable(document: Document, dataset: Dataset) -> Document:
    instances = (
        one
        for one in document.instances
        if len(one.senses) > 1
        and not is_name(one.token)
        and dataset.gold[one.id][0] in (sense.key for sense in one.senses)
    )
    return replace(document, instances=tuple(instances))
