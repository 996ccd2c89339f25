"""GLOFIN with the three repairs that Bauer (2016) proposes, and a fourth for small corpora."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csc_array, csr_array, vstack

from wsdbench.errors import require_at_least
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.cores import map_on_cores
from wsdbench.plumbing.sparse import row_range
from wsdbench.resources.corpus import Corpus
from wsdbench.task import Document, Scores, System

from ..shared.lexical import LexicalSystem
from ..shared.normalising import softmax, totals_by_group
from .em import Weights, memberships, train
from .examples import Acquirer
from .nouns import Noun, answers, nouns_of
from .ontology import Tree, ontology
from .tree_model import SparseBayes, best_paths

MOST_SIBLINGS = 5
CONFIDENCE = 0.8
BACKGROUND_WORDS = 5000  # the pseudo-count that each class takes from all the noun's sentences
EVIDENCE = 0.3  # naive Bayes counts correlated words as independent, so it is far too sure
VOTE_SHARPNESS, SENTENCE_WEIGHT, LEAST_SHARE = 50, 10, 0.01  # for a guide whose scores are cosines


@dataclass(frozen=True)
class GlofinPlus(LexicalSystem):
    corpus: Corpus
    guide: System
    rounds: int
    weights: Weights
    prune: bool
    prior: bool
    confident: bool
    calibrate: bool

    def __post_init__(self) -> None:
        require_at_least(0, rounds=self.rounds)

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        domains = np.array([d.domain or "" for d in documents for _ in d.instances], object)
        opinions = list[Scores](
            self.guide.score(documents) if self.prior else [None] * len(domains)
        )
        nouns = nouns_of(
            documents, Acquirer(self.corpus, self.glosses), self._tree, unlabelled=self.rounds > 0
        )
        return answers(documents, map_on_cores(partial(self._classify, opinions, domains), nouns))

    def _tree(self, synsets: list[int]) -> Tree:
        return ontology(self.inventory, synsets, MOST_SIBLINGS if self.prune else None)

    def _classify(self, opinions: list[Scores], domains: Array, noun: Noun) -> tuple[Noun, Array]:
        tree, senses, inputs = noun.tree, np.array(noun.tree.senses), noun.examples.input_counts
        places = [occurrence.place for occurrence in noun.occurrences]
        votes = [np.zeros(len(senses)) if opinions[at] is None else opinions[at] for at in places]
        log_prior = _log_prior(np.array(votes), domains[places])
        evidence = EVIDENCE if self.calibrate else 1.0

        def log_posteriors(model: SparseBayes) -> Array:
            return np.asarray(
                evidence * model.predict_joint_log_proba(inputs)[:, senses] + log_prior
            )

        def kept(nodes: Array, posteriors: Array) -> csr_array:
            is_kept = posteriors >= (CONFIDENCE if self.confident else 0)
            return memberships(nodes, len(tree.synsets), is_kept)

        def e_step(model: SparseBayes, sentences: csr_array) -> csr_array:
            others = row_range(sentences, 0, sentences.shape[0] - inputs.shape[0])
            joint = evidence * model.predict_joint_log_proba(others)
            leaves, anywhere = best_paths(tree, joint), softmax(joint)
            # A sentence of the input holds the noun itself, so it belongs to one of its senses.
            of_inputs = softmax(log_posteriors(model))
            parts = (
                kept(leaves, anywhere[np.arange(len(leaves)), leaves]),
                kept(senses[of_inputs.argmax(axis=1)], of_inputs.max(axis=1)),
            )
            return vstack(parts, format="csr")

        background = noun.examples.counts.sum(axis=0) + 1e-9
        smoothing = BACKGROUND_WORDS * background / background.sum() if self.calibrate else 1.0

        def m_step(counts: csc_array, prior: Array) -> SparseBayes:
            # How many sentences a synset has in the corpus says nothing about the noun's senses.
            return SparseBayes(counts, smoothing, np.ones_like(prior) if self.prior else prior)

        *_, model = train(noun, self.rounds, self.weights, m_step, e_step)
        return noun, log_posteriors(model)


def _log_prior(votes: Array, domains: Array) -> Array:
    """Each sense's share of the guide's votes in the sentence's domain, tilted by its own vote."""
    totals = totals_by_group(softmax(VOTE_SHARPNESS * votes), domains)
    shares = totals / totals.sum(axis=1, keepdims=True)
    return np.asarray(np.log(shares + LEAST_SHARE) + SENTENCE_WEIGHT * votes)
