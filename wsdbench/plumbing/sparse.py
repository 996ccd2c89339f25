"""Making and slicing SciPy's sparse matrices."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array

from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import starts_of


def incidence(pairs: Sequence[tuple[int, int]] | Array, shape: tuple[int, int]) -> csr_array:
    """A matrix that is true at each of these pairs of a row and a column."""
    rows, columns = np.asarray(pairs, np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape)


def word_counts(texts: Sequence[Sequence[str]]) -> tuple[csr_array, list[str]]:
    """How often each text has each distinct word; and those words, one for each column."""
    column_of, starts = defaultdict[str, int](count().__next__), starts_of(map(len, texts))
    columns = np.fromiter(map(column_of.__getitem__, chain.from_iterable(texts)), np.int32)
    entries = np.ones(len(columns), np.float32), columns, starts.astype(np.int32)
    return csr_array(entries, (len(texts), len(column_of))), list(column_of)


def row_range(matrix: csr_array, first: int, end: int) -> csr_array:
    """`matrix[first:end]` without its slow copy. It may share memory, so change neither."""
    starts = matrix.indptr[first : end + 1]
    span, shape = slice(starts[0], starts[-1]), (end - first, matrix.shape[1])
    return csr_array((matrix.data[span], matrix.indices[span], starts - starts[0]), shape)
