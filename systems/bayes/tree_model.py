"""The fast machinery for a tree's hundreds of classes: naive Bayes, and GLOFIN's E-step."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from wsdbench.plumbing.arrays import Array

from ..shared.kernels import SparseParts, kernel, sparse_parts
from .ontology import Tree

COMMON = 12  # a term is common if one class in so many has it


class SparseBayes:
    """scikit-learn's `MultinomialNB`, up to a constant for each sentence.

    `log(count + alpha)` is `log(alpha)`, the same for all classes, plus `log1p(count / alpha)`,
    which is mostly zero. So a term costs only as much as the classes that have it.
    """

    def __init__(self, counts: csc_array, smoothing: float | Array, prior: Array) -> None:
        self.counts, alphas = counts, np.broadcast_to(smoothing, counts.shape[1])
        starts, classes, values = sparse_parts(counts)
        weights = np.log1p(values / alphas.astype(np.float32).repeat(np.diff(starts)))
        self._weights = starts, classes, weights
        totals = counts @ np.ones(len(alphas), np.float32) + alphas.sum()
        self._log_totals, self._log_prior = np.log([totals, prior]).astype(np.float32)

    def predict_joint_log_proba(self, sentences: csr_array) -> Array:
        return _joint(self._weights, self._log_totals, self._log_prior, sparse_parts(sentences))


def best_paths(tree: Tree, log_posteriors: Array) -> Array:
    """For each sentence, the leaf whose path from the root has the greatest total posterior.

    The paper's program asks for the 0/1 memberships of greatest total probability such that a
    member of a node is a member of its ancestors, and of no node off its line. Its solutions are
    the paths down from the root, and since no probability is negative, the best ends at a leaf.
    """
    return _best_paths(log_posteriors, tree.branches)


# With a dense model, as scikit-learn's is, the sweep on `se2` takes over 5 times the plain script.
@kernel
def _joint(
    by_term: SparseParts, log_totals: Array, log_prior: Array, sentences: SparseParts
) -> Array:
    term_starts, classes, weights = by_term
    sentence_starts, terms, counts = sentences
    size = len(log_prior)
    # A term that many classes have is added faster as a whole row.
    common = np.flatnonzero(np.diff(term_starts) * COMMON > size)
    row_of, rows = np.full(len(term_starts) - 1, -1), np.zeros((len(common), size), np.float32)
    for row, term in enumerate(common):
        row_of[term] = row
        for entry in range(term_starts[term], term_starts[term + 1]):
            rows[row, classes[entry]] = weights[entry]

    joint = np.empty((len(sentence_starts) - 1, size), np.float32)
    for sentence in range(len(joint)):
        first, end, scores = (
            sentence_starts[sentence],
            sentence_starts[sentence + 1],
            joint[sentence],
        )
        length = counts[first:end].sum()
        for node in range(size):
            scores[node] = log_prior[node] - length * log_totals[node]
        for at in range(first, end):
            if row_of[terms[at]] >= 0:
                times, dense = counts[at], rows[row_of[terms[at]]]
                for node in range(size):
                    scores[node] += times * dense[node]
        for at in range(first, end):
            if row_of[terms[at]] < 0:
                for entry in range(term_starts[terms[at]], term_starts[terms[at] + 1]):
                    scores[classes[entry]] += counts[at] * weights[entry]
    return joint


# With NumPy's softmax here, the sweep on `se2` takes over 5 times the plain script.
@kernel
def _best_paths(scores: Array, branches: SparseParts) -> Array:
    inner, above, starts, leaves = branches
    chosen, ends = np.empty(len(scores), np.int64), np.empty(len(inner), np.int64)
    best = np.empty(len(inner), scores.dtype)  # of each inner node's own leaves
    below = np.empty(len(inner))  # the best total under it; `ends` has that path's last inner node
    for sentence in range(len(scores)):
        logs, top = scores[sentence], np.float64(-np.inf)  # in single precision, most would be 0
        for at in range(len(inner)):
            most = np.float32(-np.inf)
            for place in range(starts[at], starts[at + 1]):  # sibling leaves need no exponential
                most = max(most, logs[leaves[place]])
            best[at], ends[at] = most, at
            top = max(top, best[at], logs[inner[at]])
        for at in range(len(inner)):
            below[at] = np.exp(best[at] - top) if starts[at] < starts[at + 1] else -1.0
        for at in range(len(inner) - 1):
            total, parent = below[at] + np.exp(logs[inner[at]] - top), above[at]
            is_better = not total <= below[parent]  # so that even a NaN ends above a leaf
            below[parent] = total if is_better else below[parent]
            ends[parent] = ends[at] if is_better else ends[parent]
        place = starts[ends[-1]]
        while logs[leaves[place]] < best[ends[-1]]:
            place += np.uint32(1)
        chosen[sentence] = leaves[place]
    return chosen
