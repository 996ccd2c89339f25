"""The index: for each of WordNet's lemmas, its first few hundred sentences.

The text goes straight to disk, and memory holds only sentence numbers, whatever the corpus's size.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from wsdbench.errors import require
from wsdbench.progress import progress
from wsdbench.resources.cache import Array, cached_folder, load_arrays, save_arrays
from wsdbench.resources.glosses import glosses_of, terms_of_text
from wsdbench.resources.packed import Rows, Strings, starts_of
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of, split_words

SCHEMA = 1
SENTENCES_PER_LEMMA = 300
SHORTEST_SENTENCE, LONGEST_SENTENCE = 4, 100  # words; a longer one is cut into pieces


class Corpus:
    def __init__(self, version: str, sentences: Callable[[], Iterable[str]], name: str) -> None:
        glosses = glosses_of(load_wordnet())
        self.version, self.inputs = version, [SCHEMA, version, glosses.inputs]
        folder = cached_folder("corpus", self.inputs, lambda own: _build(sentences(), name, own))
        arrays = dict(load_arrays(folder))
        arrays["texts"] = np.asarray(np.memmap(folder / "texts", np.uint8, "r"))
        arrays["terms"] = np.asarray(np.memmap(folder / "terms", np.int32, "r"))
        self.texts, self._terms = Strings(arrays, "texts"), Rows(arrays, "terms")
        self._lemmas, self._sentences = Strings(arrays, "lemmas"), Rows(arrays, "sentences")
        self._width = len(glosses.terms)

    def sentences_of(self, lemma: str) -> Array:
        """The numbers of the sentences that hold a form of this lemma or multiword."""
        row = self._lemmas.find(lemma.lower())
        return self._sentences[row] if row >= 0 else np.empty(0, np.int32)

    def term_counts(self, sentences: Array) -> csr_array:
        """A row for each sentence, in the columns of the glosses' terms. A term may repeat."""
        firsts = self._terms.starts[sentences]
        lengths = self._terms.starts[sentences + 1] - firsts
        starts = starts_of(lengths)
        columns = self._terms.values[
            np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], lengths)
        ]
        ones = np.ones(len(columns), np.float32)
        return csr_array((ones, columns, starts.astype(np.int32)), (len(sentences), self._width))


def _build(sentences: Iterable[str], name: str, folder: Path) -> None:
    wordnet = load_wordnet()
    morphology = morphology_of(wordnet)
    columns = {term: column for column, term in enumerate(glosses_of(wordnet).terms)}
    postings: dict[str, array[int]] = defaultdict(lambda: array("i"))
    text_sizes, term_counts = array("i"), array("i")

    @lru_cache(2**19)
    def lemmas_of(form: str) -> frozenset[str]:
        return frozenset(lemma for lemma, _ in morphology.analyses(form))

    with (folder / "texts").open("wb") as texts, (folder / "terms").open("wb") as terms:
        for text in progress(_sized(sentences), "Indexing sentences"):
            words = split_words(text.lower())
            forms = [*words, *morphology.multiwords(words)]
            lemmas = set[str]().union(*map(lemmas_of, forms))
            wanting = [own for lemma in lemmas if len(own := postings[lemma]) < SENTENCES_PER_LEMMA]
            if wanting:
                for own in wanting:
                    own.append(len(text_sizes))
                row = [columns[term] for term in terms_of_text(text, morphology) if term in columns]
                text_sizes.append(texts.write(text.encode()))
                term_counts.append(terms.write(array("i", row)) // 4)
    require(
        any(term_counts),
        f"The corpus {name} has no English sentence of {SHORTEST_SENTENCE} words or more. "
        "Choose another.",
    )
    lemmas_found = sorted(postings)
    arrays = Strings.pack("lemmas", lemmas_found, searchable=True)
    arrays |= Rows.pack("sentences", [postings[lemma] for lemma in lemmas_found])
    save_arrays(
        folder,
        arrays | {"texts_starts": starts_of(text_sizes), "terms_starts": starts_of(term_counts)},
    )


def _sized(sentences: Iterable[str]) -> Iterator[str]:
    for words in map(str.split, sentences):
        for start in range(0, len(words) - SHORTEST_SENTENCE + 1, LONGEST_SENTENCE):
            yield " ".join(words[start : start + LONGEST_SENTENCE])
