"""GLOFIN (Bauer 2016, after Dalvi et al. 2015): EM with each node of a noun's tree as a class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scipy.sparse import csc_array, csr_array

from wsdbench.errors import require_at_least
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.cores import map_on_cores
from wsdbench.resources.corpus import Corpus
from wsdbench.task import Document, Scores

from ..shared.lexical import LexicalSystem
from ..shared.normalising import softmax
from .em import Weights, memberships, train
from .examples import Acquirer
from .nouns import Noun, answers, nouns_of
from .ontology import Tree, ontology
from .tree_model import SparseBayes, best_paths


@dataclass(frozen=True)
class Glofin(LexicalSystem):
    corpus: Corpus
    rounds: int
    weights: Weights

    def __post_init__(self) -> None:
        require_at_least(0, rounds=self.rounds)

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        return answers(documents, map_on_cores(self._classify, self.nouns(documents)))

    def nouns(self, documents: Sequence[Document]) -> Iterator[Noun]:
        return nouns_of(
            documents, Acquirer(self.corpus, self.glosses), self._tree, unlabelled=self.rounds > 0
        )

    def models(self, noun: Noun) -> Iterator[SparseBayes]:
        def m_step(counts: csc_array, prior: Array) -> SparseBayes:
            return SparseBayes(counts, 1.0, prior)

        def e_step(model: SparseBayes, sentences: csr_array) -> csr_array:
            leaves = best_paths(noun.tree, model.predict_joint_log_proba(sentences))
            return memberships(leaves, len(noun.tree.synsets))

        return train(noun, self.rounds, self.weights, m_step, e_step)

    def _classify(self, noun: Noun) -> tuple[Noun, Array]:
        """Each sense's total posterior along its path from the root."""
        *_, model = self.models(noun)
        joint = model.predict_joint_log_proba(noun.examples.input_counts)
        return noun, (noun.tree.paths[list(noun.tree.senses)] @ softmax(joint.astype(float)).T).T

    def _tree(self, synsets: list[int]) -> Tree:
        return ontology(self.inventory, synsets)
