"""The array types, and arithmetic on rows of different lengths that lie end to end."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Array: TypeAlias = NDArray[Any]
Arrays: TypeAlias = Mapping[str, Array]


def starts_of(lengths: Iterable[int] | Array) -> Array:
    """Where each row begins when rows of these lengths lie end to end, and where the last ends."""
    sizes = lengths if isinstance(lengths, np.ndarray) else np.fromiter(lengths, np.int64)
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def owners_of(starts: Array) -> Array:
    """The row that each value is in."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def spans(firsts: Array, lengths: Array) -> Array:
    """The ranges with these beginnings and lengths, end to end."""
    starts = starts_of(lengths)
    return np.asarray(np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths))


def incidence(pairs: Sequence[tuple[int, int]] | Array, shape: tuple[int, int]) -> "csr_array":
    """A matrix that is true at each of these pairs of a row and a column."""
    from scipy.sparse import csr_array

    rows, columns = np.asarray(pairs, np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), bool), (rows, columns)), shape)


def row_range(matrix: "csr_array", first: int, end: int) -> "csr_array":
    """`matrix[first:end]` without its slow copy. It may share memory, so change neither."""
    starts = matrix.indptr[first : end + 1]
    span, shape = slice(starts[0], starts[-1]), (end - first, matrix.shape[1])
    return type(matrix)((matrix.data[span], matrix.indices[span], starts - starts[0]), shape)
