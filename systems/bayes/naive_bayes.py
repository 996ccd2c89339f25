"""Naive Bayes over a noun's senses (Bauer 2016), with EM as in Nigam et al. (2000)."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array
from sklearn import config_context
from sklearn.naive_bayes import MultinomialNB

from wsdbench.errors import require_at_least
from wsdbench.plumbing.arrays import Array
from wsdbench.resources.corpus import Corpus
from wsdbench.task import Document, Scores

from ..shared.lexical import LexicalSystem
from ..shared.normalising import softmax
from .em import Weights, train
from .examples import Acquirer
from .nouns import Noun, answers, nouns_of
from .ontology import flat

# The M-step passes one row for each class, which scikit-learn takes for a regression's targets.
warnings.filterwarnings("ignore", "The number of unique classes", module="sklearn")


@dataclass(frozen=True)
class NaiveBayes(LexicalSystem):
    corpus: Corpus
    uniform_prior: bool
    rounds: int

    def __post_init__(self) -> None:
        require_at_least(0, rounds=self.rounds)

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        nouns = nouns_of(
            documents, Acquirer(self.corpus, self.glosses), flat, unlabelled=self.rounds > 0
        )
        # scikit-learn holds the GIL for most of a small fit, so threads would only add waiting.
        return answers(documents, map(self._classify, nouns))

    def _classify(self, noun: Noun) -> tuple[Noun, Array]:
        # On a small model, scikit-learn's checks take longer than its arithmetic.
        with config_context(assume_finite=True, skip_parameter_validation=True):
            *_, model = train(noun, self.rounds, Weights(), self._m_step, _e_step)
            return noun, model.predict_joint_log_proba(noun.examples.input_counts)

    def _m_step(self, counts: csc_array, prior: Array) -> MultinomialNB:
        model = MultinomialNB(fit_prior=False, class_prior=None if self.uniform_prior else prior)
        return model.fit(counts.toarray().astype(np.float64), np.arange(len(prior)))


def _e_step(model: MultinomialNB, sentences: csr_array) -> csr_array:
    """A sentence belongs to each sense as far as its posterior says."""
    return csr_array(softmax(model.predict_joint_log_proba(sentences)))
