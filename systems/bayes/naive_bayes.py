"""Naive Bayes over a noun's senses (Bauer 2016), with EM as in Nigam et al. (2000)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.naive_bayes import MultinomialNB

from wsdbench.errors import require
from wsdbench.resources.cache import Array
from wsdbench.resources.corpus import Corpus
from wsdbench.task import Document, Scores

from .em import train
from .nouns import Noun, nouns_of, scores_by_noun
from .ontology import flat


@dataclass(frozen=True)
class NaiveBayes:
    corpus: Corpus
    uniform_prior: bool
    rounds: int

    def __post_init__(self) -> None:
        require(self.rounds >= 0, "The rounds of EM must be 0 or more.")

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        nouns = nouns_of(documents, self.corpus, flat, unlabelled=self.rounds > 0)
        return scores_by_noun(documents, nouns, self._classify)

    def _classify(self, noun: Noun) -> Array:
        senses = len(noun.tree.senses)
        prior = np.full(senses, 1 / senses) if self.uniform_prior else None
        *_, model = train(noun.examples, noun.tree, self.rounds, _e_step, prior=prior)
        return np.asarray(model.predict_joint_log_proba(noun.examples.input_counts()))


def _e_step(model: MultinomialNB, sentences: csr_array) -> csr_array:
    """A sentence belongs to each sense as far as its posterior says."""
    return csr_array(model.predict_proba(sentences))
