"""The one EM loop over multinomial naive Bayes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.sparse import csc_array, csr_array, vstack

from wsdbench.errors import require_at_least
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.sparse import row_range

from .counting import class_counts
from .nouns import Noun

Model = TypeVar("Model")


@dataclass(frozen=True)
class Weights:
    """How much each kind of sentence counts in the M-step."""

    gloss: float = 1.0
    acquired: float = 1.0
    unlabelled: float = 1.0

    def __post_init__(self) -> None:
        require_at_least(0, **vars(self))


def train(
    noun: Noun,
    rounds: int,
    weights: Weights,
    m_step: Callable[[csc_array, Array], Model],
    e_step: Callable[[Model, csr_array], csr_array],
) -> Iterator[Model]:
    """The model of the labelled sentences, and then that of each round.

    `m_step` is given each class's term counts and the add-one prior. `e_step` gives the unlabelled
    sentences their memberships. A sentence of a node counts for that node's ancestors too.
    """
    tree, examples, size = noun.tree, noun.examples, len(noun.tree.synsets)
    is_gloss = np.arange(len(examples.nodes)) < size
    labels = memberships(examples.nodes, size, np.where(is_gloss, weights.gloss, weights.acquired))
    by_term = examples.counts.tocsc()

    def fit(guesses: csr_array) -> Model:
        members = vstack([labels, guesses], "csr")
        prior = np.bincount(members.indices, members.data, size) @ tree.paths + 1
        return m_step(class_counts(tree, members, by_term), prior / prior.sum())

    unlabelled = row_range(examples.counts, len(examples.nodes), examples.counts.shape[0])
    no_guesses = csr_array((unlabelled.shape[0], size), dtype=labels.dtype)
    yield (model := fit(no_guesses))
    for _ in range(rounds):
        yield (model := fit(e_step(model, unlabelled) * weights.unlabelled))


def memberships(nodes: Array, size: int, shares: Array | float = 1.0) -> csr_array:
    """A row for each sentence, with its share of one of `size` nodes."""
    values = np.full(len(nodes), shares, np.float32)
    starts = np.arange(len(nodes) + 1, dtype=np.int32)
    return csr_array((values, nodes.astype(np.int32), starts), (len(nodes), size))
