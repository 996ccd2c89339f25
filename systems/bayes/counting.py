"""What the M-step counts: how often each class has each term."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from ..shared.kernels import SparseParts, kernel, sparse_parts
from .ontology import Tree


def class_counts(tree: Tree, members: csr_array, sentences: csc_array) -> csc_array:
    """`(members @ tree.paths).T @ sentences`."""
    assert members.shape == (sentences.shape[0], len(tree.parents))  # the kernel checks no index
    starts, nodes, counts = _count(
        sparse_parts(sentences), sparse_parts(members), sparse_parts(tree.paths)
    )
    return csc_array((counts, nodes, starts), (len(tree.parents), sentences.shape[1]))


# With SciPy's product here, the sweep on `se2` takes over 5 times the plain script.
@kernel
def _count(sentences: SparseParts, members: SparseParts, paths: SparseParts) -> SparseParts:
    term_starts, holders, times = sentences
    member_starts, member_nodes, shares = members
    path_starts, ancestors, _ = paths
    width, size = len(term_starts) - 1, len(path_starts) - 1
    starts = np.zeros(width + 1, np.int32)
    # Only the part that is written to takes memory.
    nodes, counts = np.empty(width * size + 1, np.int32), np.empty(width * size, shares.dtype)
    direct, total = np.zeros(size, shares.dtype), np.zeros(size, shares.dtype)
    last_held, last_reached = np.full(size, -1), np.full(size, -1)
    held, end = np.empty(size + 1, np.uint32), 0
    # A node is always written to its list, and kept only if it is new: a branch would be slower.
    for term in range(width):
        count = 0
        for at in range(term_starts[term], term_starts[term + 1]):
            for member in range(member_starts[holders[at]], member_starts[holders[at] + 1]):
                node = held[count] = member_nodes[member]
                direct[node] += times[at] * shares[member]
                count, last_held[node] = count + (last_held[node] != term), term
        for at in range(count):
            node = held[at]
            for step in range(path_starts[node], path_starts[node + 1]):
                above = nodes[end] = ancestors[step]
                total[above] += direct[node]
                end, last_reached[above] = end + (last_reached[above] != term), term
            direct[node] = 0
        for at in range(starts[term], end):
            counts[at], total[nodes[at]] = total[nodes[at]], 0
        starts[term + 1] = end
    return starts, nodes[:end], counts[:end]
