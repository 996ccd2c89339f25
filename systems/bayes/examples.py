"""Training sentences for the nodes of a noun's tree, from its glosses and from unlabelled text."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from wsdbench.language.glosses import Glosses
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import joined_ranges, starts_of
from wsdbench.plumbing.sparse import row_range
from wsdbench.resources.corpus import Corpus
from wsdbench.storage.store import Store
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
    input_counts: csr_array


class Acquirer:
    def __init__(self, corpus: Corpus, glosses: Glosses) -> None:
        self.corpus, self.glosses = corpus, glosses
        self.lexicon, self.inventory = glosses.lexicon, glosses.inventory

    def examples(
        self, trees: dict[str, Tree], inputs: dict[str, list[list[str]]], unlabelled: bool
    ) -> Iterator[Examples]:
        """For each noun. `inputs` has the terms of the sentences to disambiguate."""
        names = {" ".join(map(str, [noun, *tree.synsets])): noun for noun, tree in trees.items()}
        store = Store("noun-examples", (-1, 3 + _LEMMA_TERMS), np.int32, self.corpus, self.glosses)
        found = store.get(
            names, lambda missing: (self._acquire(names[n], trees[names[n]]) for n in missing), 256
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
        lengths = terms.starts[numbers + 1] - terms.starts[numbers]
        columns, starts = (
            terms.values[joined_ranges(terms.starts[numbers], lengths)],
            starts_of(lengths),
        )
        is_kept, source_lengths = np.ones(len(columns), bool), np.diff(starts[starts_of(sizes)])
        for removed in sources[:, 3:].T:
            is_kept &= columns != removed.repeat(source_lengths)
        entries = is_kept.astype(np.float32), columns, starts.astype(np.int32)
        sentences = csr_array(entries, (len(numbers), len(self.glosses.terms)))
        sentences.eliminate_zeros()
        return sentences

    def _acquire(self, noun: str, tree: Tree) -> Array:
        """A row for each source of sentences: node, word, how many, and the terms to remove."""
        sources, on_tree = [], set(tree.synsets)
        for node, synset in enumerate(tree.synsets):
            room = PER_SYNSET
            for lemma in self._stand_ins(synset, noun, on_tree):
                sources.append(self._source(node, lemma, room))
                if not (room := room - sources[-1][2]):
                    break
        lemmas = (name.lower() for synset in tree.synsets for name in self.inventory.lemmas(synset))
        sources += [
            self._source(UNLABELLED, lemma, PER_SYNSET)
            for lemma in dict.fromkeys(lemmas)
            if len(self.inventory.senses(lemma, "NOUN")) > 1
        ]
        return np.array([source for source in sources if source[2]], np.int32)

    def _stand_ins(self, synset: int, noun: str, on_tree: set[int]) -> Iterator[str]:
        """The lemmas whose sentences are taken as examples of a synset, best first."""
        inventory = self.inventory
        children = [
            child for child in inventory.related(synset, ["hyponym"]) if child not in on_tree
        ]
        # The corpus is not tagged, so a lemma must be monosemous in every part of speech.
        for lemma in (
            name.lower() for kin in (synset, *children) for name in inventory.lemmas(kin)
        ):
            if sum(len(inventory.senses(lemma, pos)) for pos in CONTENT_POS) == 1:
                yield lemma
        for lemma in map(str.lower, inventory.lemmas(synset)):
            senses = [sense for pos in CONTENT_POS for sense in inventory.senses(lemma, pos)]
            is_mostly_this_noun = self.lexicon.analyses(lemma)[0] == (lemma, "NOUN")
            if (
                lemma != noun
                and len(senses) > 1
                and senses[0].synset == synset
                and is_mostly_this_noun
            ):
                yield lemma

    def _source(self, node: int, lemma: str, most: int) -> list[int]:
        size = min(len(self.corpus.sentences_of(lemma)), most)
        terms = self.lexicon.terms_of_text(lemma) if size else []
        removed = [*map(self.glosses.terms.find, terms), *[-1] * _LEMMA_TERMS][:_LEMMA_TERMS]
        return [node, self.inventory.word(lemma, "NOUN"), size, *removed]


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
