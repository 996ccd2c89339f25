"""The fast machinery for a tree's hundreds of classes: naive Bayes, and GLOFIN's E-step."""

import numpy as np
from scipy.sparse import csr_array

from wsdbench.resources.cache import Array

from ..jit import compiled
from .ontology import Tree


class SparseBayes:
    """scikit-learn's `MultinomialNB`, up to a constant for each sentence.

    `log(count + alpha)` is `log(alpha)`, the same for all classes, plus `log1p(count / alpha)`,
    which is mostly zero. That spares a logarithm for each class and term in every round.
    """

    def __init__(self, counts: csr_array, smoothing: float | Array, prior: Array) -> None:
        self.counts, self._log_prior = counts, np.log(prior).astype(np.float32)
        alphas = np.broadcast_to(smoothing, counts.shape[1])
        self._log_totals = np.log(counts.sum(axis=1) + alphas.sum()).astype(np.float32)
        self._weights = np.zeros(counts.shape[::-1], np.float32)
        classes = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        self._weights[counts.indices, classes] = np.log1p(counts.data / alphas[counts.indices])

    def predict_joint_log_proba(self, sentences: csr_array) -> Array:
        starts, terms = (
            own.astype(np.int32, copy=False) for own in (sentences.indptr, sentences.indices)
        )
        return _joint(
            starts, terms, sentences.data, self._weights, self._log_totals, self._log_prior
        )


def best_paths(tree: Tree, log_posteriors: Array) -> Array:
    """For each sentence, the leaf whose path from the root has the greatest total posterior.

    The paper's program asks for the 0/1 memberships of greatest total probability such that a
    member of a node is a member of its ancestors, and of no node off its line. Its solutions are
    the paths down from the root, and since no probability is negative, the best ends at a leaf.
    """
    inner = np.unique(tree.parents[1:])[::-1].copy()  # a child's number is above its parent's
    return _best_paths(log_posteriors, np.array(tree.parents), tree.leaves, inner)


@compiled
def _joint(
    starts: Array, terms: Array, counts: Array, weights: Array, totals: Array, prior: Array
) -> Array:
    joint = np.empty((len(starts) - 1, len(prior)), np.float32)
    for sentence in range(len(joint)):
        row, length = joint[sentence], counts[starts[sentence] : starts[sentence + 1]].sum()
        for node in range(len(prior)):
            row[node] = prior[node] - length * totals[node]
        for at in range(starts[sentence], starts[sentence + 1]):
            count, own = counts[at], weights[terms[at]]
            for node in range(len(prior)):
                row[node] += count * own[node]
    return joint


@compiled
def _best_paths(scores: Array, parents: Array, leaves: Array, inner: Array) -> Array:
    chosen, ends = np.empty(len(scores), np.int64), np.empty(len(parents), np.int64)
    likeliest, below = np.empty(len(parents), scores.dtype), np.empty(len(parents))
    for sentence in range(len(scores)):
        row, top = scores[sentence], -np.inf
        for node in inner:
            likeliest[node] = -np.inf
        for leaf in leaves:  # among sibling leaves the scores decide, with no exponential
            if row[leaf] > likeliest[parents[leaf]]:
                likeliest[parents[leaf]], ends[parents[leaf]] = row[leaf], leaf
        for node in inner:
            top = max(top, row[node], likeliest[node])
        for node in inner:
            below[node] = np.exp(likeliest[node] - top) if likeliest[node] > -np.inf else -1.0
        for node in inner[:-1]:
            total = below[node] + np.exp(row[node] - top)
            if total > below[parents[node]]:
                below[parents[node]], ends[parents[node]] = total, ends[node]
        chosen[sentence] = ends[0]
    return chosen
