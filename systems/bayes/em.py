"""The one EM loop over multinomial naive Bayes, and GLOFIN's constrained E-step."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.naive_bayes import MultinomialNB

from wsdbench.resources.cache import Array

from .examples import Examples
from .ontology import Tree

# The M-step passes one row for each class, which scikit-learn takes for a regression's targets.
warnings.filterwarnings("ignore", "The number of unique classes", module="sklearn")

EStep = Callable[[MultinomialNB, csr_array], csr_array]
"""From a model and the unlabelled sentences to their memberships in the classes."""


@dataclass(frozen=True)
class Weights:
    """How much each kind of sentence counts in the M-step."""

    gloss: float = 1.0
    acquired: float = 1.0
    unlabelled: float = 1.0


def train(
    examples: Examples,
    tree: Tree,
    rounds: int,
    e_step: EStep,
    weights: Weights = Weights(),
    smoothing: float | Array = 1.0,
    prior: Array | None = None,
) -> Iterator[MultinomialNB]:
    """The labelled sentences' model, then each round's. The prior is add-one unless given."""
    classes, labelled = len(tree.synsets), len(examples.nodes)
    strengths = np.where(np.arange(labelled) < classes, weights.gloss, weights.acquired)
    fixed = tree.paths[examples.nodes].multiply(strengths[:, None]).tocsr()
    fixed_counts, unlabelled = fixed.T @ examples.counts[:labelled], examples.counts[labelled:]

    def m_step(counts: csr_array, sizes: Array) -> MultinomialNB:
        model = MultinomialNB(
            alpha=smoothing, class_prior=(sizes + 1) / (sizes + 1).sum() if prior is None else prior
        )
        return model.fit(counts.toarray(), np.arange(classes))

    yield (model := m_step(fixed_counts, fixed.sum(axis=0)))
    for _ in range(rounds):
        guessed = e_step(model, unlabelled) * weights.unlabelled
        yield (
            model := m_step(
                fixed_counts + guessed.T @ unlabelled, fixed.sum(axis=0) + guessed.sum(axis=0)
            )
        )


def best_paths(tree: Tree, posteriors: Array) -> Array:
    """For each sentence, the leaf whose path from the root has the greatest total.

    The paper's program asks for the 0/1 memberships of greatest total probability such that a
    member of a node is a member of its ancestors, and of no node off its line. Its solutions are
    the paths down from the root, and since no probability is negative, the best ends at a leaf.
    """
    totals = tree.paths[tree.leaves] @ posteriors.T
    return np.asarray(tree.leaves[totals.argmax(axis=0)])
