"""The index: for each of WordNet's words, its first few hundred sentences.

The text goes to disk a batch at a time. Besides that batch, memory holds only sentence numbers.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from wsdbench.arrays import Array, incidence, owners_of, spans, starts_of
from wsdbench.batches import in_batches
from wsdbench.errors import require
from wsdbench.progress import progress
from wsdbench.resources.cache import cached_folder, load_arrays, save_arrays
from wsdbench.resources.glosses import glosses_of
from wsdbench.resources.packed import Rows, Strings
from wsdbench.resources.wordnet import WordNet, load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.resources.wordnet.multiwords import Texts, multiwords_in

SCHEMA = 3
SENTENCES_PER_WORD = 300
BATCH = 60_000  # sentences
SHORTEST_SENTENCE, LONGEST_SENTENCE = 4, 100  # words; a longer one is cut into pieces


class Corpus:
    """Each kept sentence has its text in `texts`, and its words as the glosses' `terms`."""

    def __init__(self, version: str, sentences: Callable[[], Iterable[str]], name: str) -> None:
        self._wordnet = load_wordnet()
        self.version, self.inputs = version, [SCHEMA, version, glosses_of(self._wordnet).inputs]
        folder = cached_folder("corpus", self.inputs, lambda own: _build(sentences(), name, own))
        arrays = dict(load_arrays(folder))
        arrays["texts"] = np.asarray(np.memmap(folder / "texts", np.uint8, "r"))
        arrays["terms"] = np.asarray(np.memmap(folder / "terms", np.int32, "r"))
        self.texts, self.terms = Strings(arrays, "texts"), Rows(arrays, "terms")
        self._sentences = Rows(arrays, "sentences")

    def sentences_of(self, lemma: str, pos: str = "NOUN") -> Array:
        """The numbers of the sentences with a form that this lemma or multiword has as `pos`."""
        row = self._wordnet.word(lemma, pos)
        return self._sentences[row] if row >= 0 else np.empty(0, np.int32)

    def first_sentences(self, words: Array, sizes: Array) -> Array:
        """So many sentences of each of these rows of WordNet's words, end to end."""
        return self._sentences.values[spans(self._sentences.starts[words], sizes)]


def _build(sentences: Iterable[str], name: str, folder: Path) -> None:
    wordnet = load_wordnet()
    room = np.full(len(wordnet.words), SENTENCES_PER_WORD)
    words, numbers, text_sizes, term_counts = [], [], array("i"), array("i")
    with (folder / "texts").open("wb") as text_file, (folder / "terms").open("wb") as term_file:
        for batch in in_batches(progress(_sized(sentences), "Indexing sentences"), BATCH):
            texts = Texts.of(batch)
            word, sentence = _first_occurrences(texts, wordnet, room)
            room -= np.bincount(word, minlength=len(room))
            kept, number = np.unique(sentence, return_inverse=True)
            words.append(word.astype(np.int32))
            numbers.append((len(text_sizes) + number).astype(np.int32))
            text_sizes.extend(text_file.write(batch[at].encode()) for at in kept.tolist())
            terms, owners = glosses_of(wordnet).columns(texts.forms)[texts.numbers], texts.owners
            is_kept = (terms >= 0) & np.isin(owners, kept)
            term_file.write(terms[is_kept].astype(np.int32).tobytes())
            term_counts.extend(np.bincount(owners[is_kept], minlength=len(batch))[kept].tolist())
    require(
        any(term_counts),
        f"The corpus {name} has no English sentence of {SHORTEST_SENTENCE} words or more. "
        "Choose another.",
    )
    arrays = {
        "sentences": np.concatenate(numbers)[np.argsort(np.concatenate(words), kind="stable")],
        "sentences_starts": starts_of(SENTENCES_PER_WORD - room),
        "texts_starts": starts_of(text_sizes),
        "terms_starts": starts_of(term_counts),
    }
    save_arrays(folder, arrays)


def _first_occurrences(texts: Texts, wordnet: WordNet, room: Array) -> tuple[Array, Array]:
    """Pairs of a word and a text that has a form of it: for each word, as many as fit its room."""
    multiwords, owners = multiwords_in(texts, wordnet), texts.owners
    forms = {form: number for number, form in enumerate(texts.forms)}
    extra = [forms.setdefault(form, len(forms)) for form, _ in multiwords.values()]
    holders = np.c_[np.append(texts.numbers, extra), np.append(owners, owners[list(multiwords)])]
    analyses = morphology_of(wordnet).analyses
    readings = [
        (word, number)
        for form, number in forms.items()
        for reading in analyses(form)
        if room[word := wordnet.word(*reading)]
    ]
    forms_of_words = incidence(readings, (len(room), len(forms)))
    found = forms_of_words @ incidence(holders, (len(forms), owners[-1] + 1))
    found.sort_indices()
    words = owners_of(found.indptr)
    fits = np.arange(found.nnz) - found.indptr[words] < room[words]
    return words[fits], found.indices[fits]


def _sized(sentences: Iterable[str]) -> Iterator[str]:
    for words in map(str.split, sentences):
        for start in range(0, len(words) - SHORTEST_SENTENCE + 1, LONGEST_SENTENCE):
            yield " ".join(words[start : start + LONGEST_SENTENCE])
