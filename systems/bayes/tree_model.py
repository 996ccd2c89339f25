"""The fast machinery for a tree's hundreds of classes: naive Bayes, and GLOFIN's E-step."""

from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array

from wsdbench.arrays import Array

from ..jit import compiled
from ..lanes import LANES, add_scaled, load, store
from .ontology import Tree

BATCH = 512  # sentences
COMMON = 24  # a term that one class in so many has is added faster as whole rows of lanes

Packed: TypeAlias = tuple[Array, ...]  # what Numba can take


class SparseBayes:
    """scikit-learn's `MultinomialNB`, up to a constant for each sentence.

    `log(count + alpha)` is `log(alpha)`, the same for all classes, plus `log1p(count / alpha)`,
    which is mostly zero. So a term costs only as much as the classes that have it.
    """

    def __init__(self, counts: csr_array, smoothing: float | Array, prior: Array) -> None:
        self.counts, alphas = counts, np.broadcast_to(smoothing, counts.shape[1])
        starts, terms, values = _packed(counts)
        weights = np.log1p(values / alphas.astype(np.float32)[terms])
        logs = np.log([counts.sum(axis=1) + alphas.sum(), prior]).astype(np.float32)
        padded = np.pad(logs, [(0, 0), (0, -len(prior) % LANES)]).reshape(2, -1, LANES)
        self._packed = *_by_term(starts, terms, weights, len(alphas)), *padded

    def predict_joint_log_proba(self, sentences: csr_array) -> Array:
        joint = _joint(self._packed, _packed(sentences), 0, sentences.shape[0])
        return joint[:, : self.counts.shape[0]]

    def predict_paths(self, tree: Tree, sentences: csr_array) -> Array:
        """`best_paths` of the joint probabilities, a few at a time, while they are in the cache."""
        return _predicted_paths(self._packed, _packed(sentences), _branches(tree))


def best_paths(tree: Tree, log_posteriors: Array) -> Array:
    """For each sentence, the leaf whose path from the root has the greatest total posterior.

    The paper's program asks for the 0/1 memberships of greatest total probability such that a
    member of a node is a member of its ancestors, and of no node off its line. Its solutions are
    the paths down from the root, and since no probability is negative, the best ends at a leaf.
    """
    return _best_paths(log_posteriors, _branches(tree))


def _packed(matrix: csr_array) -> Packed:
    # Numba checks no unsigned index for being negative.
    starts, columns = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)
    return starts, columns, matrix.data.astype(np.float32, copy=False)


def _branches(tree: Tree) -> Packed:
    """The inner nodes, children before parents; each one's parent among them; and its leaves."""
    assert tree.parents.count(-1) == 1 < len(tree.parents)  # the kernel checks no index
    parents, inner = np.array(tree.parents), np.unique(tree.parents[1:])[::-1]
    above = np.searchsorted(-inner, -parents)
    leaves = tree.leaves[np.argsort(above[tree.leaves], kind="stable")]
    starts = np.searchsorted(above[leaves], np.arange(len(inner) + 1))
    return tuple(own.astype(np.uint32) for own in (inner, above[inner], starts, leaves))


@compiled
def _by_term(starts: Array, terms: Array, weights: Array, width: int) -> Packed:
    """The rare terms' classes and weights; each common term's slot; and their rows of lanes."""
    size, holders = len(starts) - 1, np.zeros(width, np.uint32)
    for term in terms:
        holders[term] += 1
    slots, edges, count = np.full(width, -1, np.int32), np.zeros(width + 1, np.uint32), 0
    for term in range(width):
        if holders[term] * COMMON > size:
            slots[term], holders[term], count = count, 0, count + 1
        edges[term + 1] = edges[term] + holders[term]
    classes, rare = np.empty(edges[-1], np.uint32), np.empty(edges[-1], np.float32)
    common, free = np.zeros((count, -(-size // LANES) * LANES), np.float32), edges.copy()
    for node in range(size):
        for at in range(starts[node], starts[node + 1]):
            term = terms[at]
            if slots[term] >= 0:
                common[slots[term], node] = weights[at]
            else:
                classes[free[term]], rare[free[term]] = node, weights[at]
                free[term] += 1
    return edges, classes, rare, slots, common.reshape(-1, LANES)


@compiled
def _predicted_paths(model: Packed, sentences: Packed, branches: Packed) -> Array:
    chosen = np.empty(len(sentences[0]) - 1, np.int64)
    for first in range(0, len(chosen), BATCH):
        last = min(first + BATCH, len(chosen))
        chosen[first:last] = _best_paths(_joint(model, sentences, first, last), branches)
    return chosen


@compiled
def _joint(model: Packed, sentences: Packed, first: int, last: int) -> Array:
    starts, classes, weights, slots, common, log_totals, log_prior = model
    sentence_starts, terms, counts = sentences
    blocks = len(log_prior)
    lanes = np.empty(((last - first) * blocks, LANES), np.float32)
    joint = lanes.reshape(last - first, blocks * LANES)
    most = np.diff(sentence_starts[first : last + 1]).max() if first < last else 0
    rows, factors = np.empty(most, np.int64), np.empty(most, np.float32)
    for sentence in range(last - first):
        begin, end = sentence_starts[first + sentence], sentence_starts[first + sentence + 1]
        found, length = 0, np.float32(0)
        for at in range(begin, end):
            rows[found], factors[found] = slots[terms[at]] * blocks, counts[at]
            found, length = found + (slots[terms[at]] >= 0), length + counts[at]
        for block in range(blocks):
            total = add_scaled(load(log_prior, block), -length, load(log_totals, block))
            for at in range(found):
                total = add_scaled(total, factors[at], load(common, rows[at] + block))
            store(lanes, sentence * blocks + block, total)
        for at in range(begin, end):
            for entry in range(starts[terms[at]], starts[terms[at] + 1]):
                joint[sentence, classes[entry]] += counts[at] * weights[entry]
    return joint


@compiled
def _best_paths(scores: Array, branches: Packed) -> Array:
    inner, above, starts, leaves = branches
    chosen, ends = np.empty(len(scores), np.int64), np.empty(len(inner), np.int64)
    below = np.empty(len(inner))  # the best total under each inner node; `ends` has its leaf
    for sentence in range(len(scores)):
        top = np.float64(-np.inf)  # in single precision, most exponentials would be 0
        for at in range(len(inner)):
            best, end = np.float32(-np.inf), 0
            for place in range(starts[at], starts[at + 1]):  # sibling leaves need no exponential
                if scores[sentence, leaves[place]] > best:
                    best, end = scores[sentence, leaves[place]], leaves[place]
            below[at], ends[at] = best, end
            top = max(top, below[at], scores[sentence, inner[at]])
        for at in range(len(inner)):
            below[at] = np.exp(below[at] - top) if starts[at] < starts[at + 1] else -1.0
        for at in range(len(inner) - 1):
            total = below[at] + np.exp(scores[sentence, inner[at]] - top)
            if total > below[above[at]]:
                below[above[at]], ends[above[at]] = total, ends[at]
        chosen[sentence] = ends[-1]
    return chosen
