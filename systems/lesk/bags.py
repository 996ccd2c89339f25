"""Contexts and glosses as sparse rows over the same terms, a batch of instances at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from wsdbench.arrays import Array, Arrays, owners_of, starts_of
from wsdbench.batches import in_batches
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.glosses import glosses_of
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Instance, Token

from ..context import terms_of

BATCH = 4000  # instances


@dataclass(frozen=True)
class Batch:
    """`synsets` lists every instance's candidates end to end; `owners` has the instance of each."""

    instances: Sequence[Instance]
    words: Sequence[Sequence[str]]
    synsets: Array
    owners: Array
    starts: Array

    @property
    def contexts(self) -> csr_array:
        return glosses_of(load_wordnet()).bags(self.words)

    def split(self, values: Array) -> list[Array]:
        return [values[start:end] for start, end in pairwise(self.starts.tolist())]


def batches(contexts: Iterable[tuple[Instance, Sequence[Token]]]) -> Iterator[Batch]:
    for batch in in_batches(contexts, BATCH):
        instances = [instance for instance, _ in batch]
        starts = starts_of(len(instance.senses) for instance in instances)
        yield Batch(
            instances,
            [terms_of(words) for _, words in batch],
            np.array([sense.synset for instance in instances for sense in instance.senses]),
            owners_of(starts),
            starts,
        )


def cached_matrix(name: str, inputs: object, build: Callable[[], csr_array]) -> csr_array:
    def arrays() -> Arrays:
        matrix = build().tocsr().astype(np.float32)
        matrix.sum_duplicates()
        parts = {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr}
        return parts | {"shape": np.array(matrix.shape)}

    saved = cached_arrays(name, inputs, arrays)
    return csr_array((saved["data"], saved["indices"], saved["indptr"]), tuple(saved["shape"]))
