"""The fast machinery for a tree's hundreds of classes: naive Bayes, and GLOFIN's E-step."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from wsdbench.arrays import Array

from ..jit import Packed, compiled, packed
from ..lanes import LANES, add_scaled, load, store
from .ontology import Tree

BATCH = 64  # sentences
COMMON = 12  # a term that one class in so many has is added faster as whole rows of lanes


class SparseBayes:
    """scikit-learn's `MultinomialNB`, up to a constant for each sentence.

    `log(count + alpha)` is `log(alpha)`, the same for all classes, plus `log1p(count / alpha)`,
    which is mostly zero. So a term costs only as much as the classes that have it.
    """

    def __init__(self, counts: csc_array, smoothing: float | Array, prior: Array) -> None:
        self.counts, alphas = counts, np.broadcast_to(smoothing, counts.shape[1])
        starts, classes, values = packed(counts)
        weights = np.log1p(values / alphas.astype(np.float32).repeat(np.diff(starts)))
        logs = np.log([counts @ np.ones(len(alphas), np.float32) + alphas.sum(), prior])
        padded = np.pad(logs.astype(np.float32), [(0, 0), (0, -len(prior) % LANES)])
        terms = _split_terms(starts, classes, weights, len(prior))
        self._model = *terms, *padded.reshape(2, -1, LANES)

    def predict_joint_log_proba(self, sentences: csr_array) -> Array:
        joint = _joint(self._model, packed(sentences), 0, sentences.shape[0])
        return joint[:, : self.counts.shape[0]]

    def predict_paths(self, tree: Tree, sentences: csr_array) -> Array:
        """`best_paths` of the joint probabilities, a few at a time, while they are in the cache."""
        return _predicted_paths(self._model, packed(sentences), tree.branches)


def best_paths(tree: Tree, log_posteriors: Array) -> Array:
    """For each sentence, the leaf whose path from the root has the greatest total posterior.

    The paper's program asks for the 0/1 memberships of greatest total probability such that a
    member of a node is a member of its ancestors, and of no node off its line. Its solutions are
    the paths down from the root, and since no probability is negative, the best ends at a leaf.
    """
    return _best_paths(log_posteriors, tree.branches)


@compiled
def _split_terms(starts: Array, classes: Array, weights: Array, size: int) -> Packed:
    """The rare terms' classes and weights; each common term's slot; and their rows of lanes."""
    is_common = np.diff(starts) * COMMON > size
    slots, ends = np.full(len(is_common), -1, np.int32), starts[1:].copy()
    common, slot = np.zeros((is_common.sum(), -(-size // LANES) * LANES), np.float32), 0
    for term in np.flatnonzero(is_common):
        for at in range(starts[term], starts[term + 1]):
            common[slot, classes[at]] = weights[at]
        slots[term], ends[term], slot = slot, starts[term], slot + 1
    return starts, ends, classes, weights, slots, common.reshape(-1, LANES)


@compiled
def _predicted_paths(model: Packed, sentences: Packed, branches: Packed) -> Array:
    chosen = np.empty(len(sentences[0]) - 1, np.int64)
    for first in range(0, len(chosen), BATCH):
        last = min(first + BATCH, len(chosen))
        chosen[first:last] = _best_paths(_joint(model, sentences, first, last), branches)
    return chosen


@compiled
def _joint(model: Packed, sentences: Packed, first: int, last: int) -> Array:
    starts, ends, classes, weights, slots, common, log_totals, log_prior = model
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
            for entry in range(starts[terms[at]], ends[terms[at]]):
                joint[sentence, classes[entry]] += counts[at] * weights[entry]
    return joint


@compiled
def _best_paths(scores: Array, branches: Packed) -> Array:
    inner, above, starts, leaves = branches
    chosen, ends = np.empty(len(scores), np.int64), np.empty(len(inner), np.int64)
    best = np.empty(len(inner), scores.dtype)  # of each inner node's own leaves
    below = np.empty(len(inner))  # the best total under it; `ends` has that path's last inner node
    for sentence in range(len(scores)):
        own, top = scores[sentence], np.float64(-np.inf)  # in single precision, most would be 0
        for at in range(len(inner)):
            most = np.float32(-np.inf)
            for place in range(starts[at], starts[at + 1]):  # sibling leaves need no exponential
                most = max(most, own[leaves[place]])
            best[at], ends[at] = most, at
            top = max(top, best[at], own[inner[at]])
        for at in range(len(inner)):
            below[at] = np.exp(best[at] - top) if starts[at] < starts[at + 1] else -1.0
        for at in range(len(inner) - 1):
            total, parent = below[at] + np.exp(own[inner[at]] - top), above[at]
            is_better = not total <= below[parent]  # so that even a NaN ends above a leaf
            below[parent] = total if is_better else below[parent]
            ends[parent] = ends[at] if is_better else ends[parent]
        place = starts[ends[-1]]
        while own[leaves[place]] < best[ends[-1]]:
            place += np.uint32(1)
        chosen[sentence] = leaves[place]
    return chosen
