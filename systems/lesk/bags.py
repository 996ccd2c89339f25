"""Contexts and glosses as sparse rows over the same terms, a batch of instances at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise

import numpy as np
from scipy.sparse import csr_array

from wsdbench.arrays import Array, Arrays, owners_of, starts_of
from wsdbench.batches import in_batches
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.glosses import glosses_of, terms_of_lemma
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Instance, Token

BATCH = 4000  # instances


@dataclass(frozen=True)
class Batch:
    """`synsets` lists every instance's candidates end to end; `owners` has the instance of each.

    `lemmas` counts each context's lemmas, and `terms` has the terms of each of its columns.
    """

    instances: Sequence[Instance]
    lemmas: csr_array
    terms: Sequence[Sequence[str]]
    synsets: Array
    owners: Array
    starts: Array

    @property
    def contexts(self) -> csr_array:
        return self.lemmas @ glosses_of(load_wordnet()).bags(self.terms)

    def split(self, values: Array) -> list[Array]:
        return [values[start:end] for start, end in pairwise(self.starts.tolist())]


def batches(contexts: Iterable[tuple[Instance, Sequence[Token]]]) -> Iterator[Batch]:
    for batch in in_batches(contexts, BATCH):
        instances = [instance for instance, _ in batch]
        starts = starts_of(len(instance.senses) for instance in instances)
        lemmas, names = counted([[word.lemma for word in words] for _, words in batch])
        yield Batch(
            instances,
            lemmas,
            list(map(terms_of_lemma, names)),
            np.array([sense.synset for instance in instances for sense in instance.senses]),
            owners_of(starts),
            starts,
        )


def counted(texts: Sequence[Sequence[str]]) -> tuple[csr_array, list[str]]:
    """How often each text has each distinct word, and those words."""
    column_of, starts = defaultdict[str, int](count().__next__), starts_of(map(len, texts))
    columns = np.fromiter(map(column_of.__getitem__, chain.from_iterable(texts)), np.int32)
    entries = np.ones(len(columns), np.float32), columns, starts.astype(np.int32)
    return csr_array(entries, (len(texts), len(column_of))), list(column_of)


def cached_matrix(name: str, inputs: object, build: Callable[[], csr_array]) -> csr_array:
    def arrays() -> Arrays:
        matrix = build().tocsr().astype(np.float32)
        matrix.sum_duplicates()
        parts = {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr}
        return parts | {"shape": np.array(matrix.shape)}

    saved = cached_arrays(name, inputs, arrays)
    return csr_array((saved["data"], saved["indices"], saved["indptr"]), tuple(saved["shape"]))
