"""Training sentences for the nodes of a noun's tree, from WordNet and from unlabelled text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, vstack

from wsdbench.resources.cache import Array
from wsdbench.resources.corpus import Corpus
from wsdbench.resources.glosses import glosses_of, terms_of_text
from wsdbench.resources.store import Store
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import CONTENT_POS

from .ontology import Tree

PER_SYNSET = 300
UNLABELLED = -1
_LEMMA_TERMS = 3  # of a multiword, so many words are removed


@dataclass(frozen=True)
class Examples:
    """Term counts, over only the `terms` that occur.

    The rows are each node's gloss, the acquired sentences, the corpus's unlabelled sentences, and
    last the input's. `nodes` labels the first two kinds.
    """

    counts: csr_array
    nodes: Array
    terms: Array
    inputs: int

    def input_counts(self) -> csr_array:
        return self.counts[self.counts.shape[0] - self.inputs :]


class Acquirer:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.wordnet = corpus, load_wordnet()
        self.glosses = glosses_of(self.wordnet)

    def examples(
        self, trees: dict[str, Tree], inputs: dict[str, list[list[str]]], unlabelled: bool
    ) -> Iterator[Examples]:
        """For each noun. `inputs` has the terms of the sentences to disambiguate."""
        names = {" ".join(map(str, [noun, *tree.synsets])): noun for noun, tree in trees.items()}
        store = Store("noun-examples", [1, self.corpus.inputs], (-1, 2 + _LEMMA_TERMS), np.int32)
        found = store.get(
            names, lambda own: (self._acquire(names[n], trees[names[n]]) for n in own), 32
        )
        for name, noun in names.items():
            rows = found[name] if unlabelled else found[name][found[name][:, 0] != UNLABELLED]
            sentences = self.corpus.term_counts(rows[:, 1])
            for removed in rows[:, 2:].T:  # the lemma by which a sentence was found
                sentences.data[
                    sentences.indices == np.repeat(removed, np.diff(sentences.indptr))
                ] = 0
            sentences.eliminate_zeros()
            glosses = self._gloss_counts[list(trees[noun].synsets)]
            counts = vstack([glosses, sentences, self.glosses.bags(inputs[noun])], format="csr")
            # A model that does not learn from the input must not take its vocabulary from it.
            end = counts.indptr[-1 if unlabelled else -1 - len(inputs[noun])]
            occurs = np.bincount(counts.indices[:end], minlength=counts.shape[1]) > 0
            counts.data[end:] *= occurs[counts.indices[end:]]
            counts.eliminate_zeros()
            columns = (np.cumsum(occurs, dtype=np.int32) - 1)[counts.indices]
            shape = counts.shape[0], max(int(occurs.sum()), 1)
            nodes = np.concatenate([np.arange(glosses.shape[0]), rows[rows[:, 0] != UNLABELLED, 0]])
            compact = csr_array((counts.data, columns, counts.indptr), shape)
            yield Examples(compact, nodes, np.flatnonzero(occurs), len(inputs[noun]))

    @cached_property
    def _gloss_counts(self) -> csr_array:
        return self.glosses.counts()

    def _acquire(self, noun: str, tree: Tree) -> Array:
        """A row for each sentence: its node, its number in the corpus, and the terms to remove."""
        blocks = [np.empty((0, 2 + _LEMMA_TERMS), np.int32)]
        for node, synset in enumerate(tree.synsets):
            room = PER_SYNSET
            for lemma in self._stand_ins(synset, noun, tree):
                blocks.append(self._rows(node, lemma)[:room])
                if not (room := room - len(blocks[-1])):
                    break
        lemmas = dict.fromkeys(
            name.lower() for own in tree.synsets for name in self.wordnet.lemmas(own)
        )
        polysemous = [lemma for lemma in lemmas if len(self.wordnet.senses(lemma, "NOUN")) > 1]
        return np.concatenate(blocks + [self._rows(UNLABELLED, lemma) for lemma in polysemous])

    def _stand_ins(self, synset: int, noun: str, tree: Tree) -> Iterator[str]:
        """The lemmas whose sentences are taken as examples of a synset, best first."""
        wordnet, morphology = self.wordnet, morphology_of(self.wordnet)
        children = [own for own in wordnet.related(synset, ["hyponym"]) if own not in tree.synsets]
        # The corpus is not tagged, so a lemma must be monosemous in every part of speech.
        for lemma in (name.lower() for own in (synset, *children) for name in wordnet.lemmas(own)):
            if sum(len(wordnet.senses(lemma, pos)) for pos in CONTENT_POS) == 1:
                yield lemma
        for lemma in map(str.lower, wordnet.lemmas(synset)):
            senses = [sense for pos in CONTENT_POS for sense in wordnet.senses(lemma, pos)]
            is_mostly_this_noun = morphology.analyses(lemma)[0] == (lemma, "NOUN")
            if (
                lemma != noun
                and len(senses) > 1
                and senses[0].synset == synset
                and is_mostly_this_noun
            ):
                yield lemma

    def _rows(self, node: int, lemma: str) -> Array:
        sentences = self.corpus.sentences_of(lemma)
        rows = np.full((len(sentences), 2 + _LEMMA_TERMS), -1, np.int32)
        if len(sentences):
            terms = terms_of_text(lemma, morphology_of(self.wordnet))[:_LEMMA_TERMS]
            rows[:, 0], rows[:, 1] = node, sentences
            rows[:, 2 : 2 + len(terms)] = self.glosses.terms.find_all(terms)
        return rows
