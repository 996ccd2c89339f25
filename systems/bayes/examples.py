"""Training sentences for the nodes of a noun's tree, from WordNet and from unlabelled text."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from wsdbench.arrays import Array, row_range
from wsdbench.resources.corpus import Corpus
from wsdbench.resources.glosses import glosses_of, terms_of_text
from wsdbench.resources.store import Store
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import CONTENT_POS

from ..jit import Packed, compiled
from .ontology import Tree

PER_SYNSET = 300
UNLABELLED = -1
_LEMMA_TERMS = 3  # of a multiword, so many words are removed; `_without` names each


@dataclass(frozen=True)
class Examples:
    """Term counts, over only the `terms` that occur.

    The rows are each node's gloss, the acquired sentences, the corpus's unlabelled sentences, and
    last the input's. `nodes` labels the first two kinds.
    """

    counts: csr_array
    nodes: Array
    terms: Array
    input_counts: csr_array


class Acquirer:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.wordnet = corpus, load_wordnet()
        self.glosses = glosses_of(self.wordnet)

    def examples(
        self, trees: dict[str, Tree], inputs: dict[str, list[list[str]]], unlabelled: bool
    ) -> Iterator[Examples]:
        """For each noun. `inputs` has the terms of the sentences to disambiguate."""
        names = {" ".join(map(str, [noun, *tree.synsets])): noun for noun, tree in trees.items()}
        store = Store("noun-examples", [2, self.corpus.inputs], (-1, 3 + _LEMMA_TERMS), np.int32)
        found = store.get(
            names, lambda own: (self._acquire(names[n], trees[names[n]]) for n in own), 256
        )
        for name, noun in names.items():
            sources = found[name] if unlabelled else found[name][found[name][:, 0] != UNLABELLED]
            nodes = np.repeat(sources[:, 0], sources[:, 2])
            glosses = self.glosses.counts()[list(trees[noun].synsets)]
            parts = [glosses, self._sentences(sources), self.glosses.bags(inputs[noun])]
            # A model that does not learn from the input must not take its vocabulary from it.
            counts, terms = _narrowed(vstack(parts, "csr"), parts if unlabelled else parts[:-1])
            labels = np.concatenate([np.arange(glosses.shape[0]), nodes[nodes != UNLABELLED]])
            end = counts.shape[0]
            yield Examples(counts, labels, terms, row_range(counts, end - len(inputs[noun]), end))

    def _sentences(self, sources: Array) -> csr_array:
        """The sources' sentences, each without the terms of the lemma by which it was found."""
        sizes, terms = sources[:, 2], self.corpus.terms
        numbers = self.corpus.first_sentences(sources[:, 1], sizes)
        starts, columns = _without(terms.starts, terms.values, numbers, sizes, sources[:, 3:])
        entries = np.ones(len(columns), np.float32), columns, starts
        return csr_array(entries, (len(numbers), len(self.glosses.terms)))

    def _acquire(self, noun: str, tree: Tree) -> Array:
        """A row for each source of sentences: node, word, how many, and the terms to remove."""
        sources, on_tree = [], set(tree.synsets)
        for node, synset in enumerate(tree.synsets):
            room = PER_SYNSET
            for lemma in self._stand_ins(synset, noun, on_tree):
                sources.append(self._source(node, lemma, room))
                if not (room := room - sources[-1][2]):
                    break
        lemmas = (name.lower() for own in tree.synsets for name in self.wordnet.lemmas(own))
        sources += [
            self._source(UNLABELLED, lemma, PER_SYNSET)
            for lemma in dict.fromkeys(lemmas)
            if len(self.wordnet.senses(lemma, "NOUN")) > 1
        ]
        return np.array([source for source in sources if source[2]])

    def _stand_ins(self, synset: int, noun: str, on_tree: set[int]) -> Iterator[str]:
        """The lemmas whose sentences are taken as examples of a synset, best first."""
        wordnet, morphology = self.wordnet, morphology_of(self.wordnet)
        children = [own for own in wordnet.related(synset, ["hyponym"]) if own not in on_tree]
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

    def _source(self, node: int, lemma: str, most: int) -> list[int]:
        size = min(len(self.corpus.sentences_of(lemma)), most)
        terms = terms_of_text(lemma, morphology_of(self.wordnet)) if size else []
        removed = [*map(self.glosses.terms.find, terms), *[-1] * _LEMMA_TERMS][:_LEMMA_TERMS]
        return [node, self.wordnet.word(lemma, "NOUN"), size, *removed]


@compiled
def _without(starts: Array, terms: Array, numbers: Array, sizes: Array, removed: Array) -> Packed:
    """The rows `numbers` of the terms, less those `removed` from each run of so many rows."""
    firsts, ends = starts[numbers], starts[numbers + 1]
    kept_starts, kept = np.zeros(len(numbers) + 1, np.int32), np.empty(sum(ends - firsts), np.int32)
    row = count = 0
    for run in range(len(sizes)):
        first, second, third = removed[run]
        for _ in range(sizes[run]):
            for at in range(firsts[row], ends[row]):
                term = kept[count] = terms[at]
                count += (term != first) & (term != second) & (term != third)
            row += 1
            kept_starts[row] = count
    return kept_starts, kept[:count]


def _narrowed(counts: csr_array, parts: list[csr_array]) -> tuple[csr_array, Array]:
    """`counts` over only the terms that occur in these first parts of it, and those terms."""
    end, occurs = sum(part.nnz for part in parts), np.zeros(counts.shape[1], bool)
    occurs[counts.indices[:end]] = True
    if end < counts.nnz:
        counts.data[end:] *= occurs[counts.indices[end:]]
        counts.eliminate_zeros()
    columns, terms = (occurs.cumsum(dtype=np.int32) - 1).take(counts.indices), occurs.nonzero()[0]
    shape = counts.shape[0], max(len(terms), 1)
    return csr_array((counts.data, columns, counts.indptr), shape), terms
