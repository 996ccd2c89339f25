"""The index: for each word of the inventory, its first few hundred sentences.

The text goes to disk a batch at a time. Besides that batch, memory holds only sentence numbers.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from wsdbench.errors import require
from wsdbench.language import Lexicon
from wsdbench.language.glosses import glosses_of
from wsdbench.language.untagged import UntaggedTexts
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.batches import in_batches
from wsdbench.plumbing.progress import progress
from wsdbench.plumbing.ragged import RaggedRows, joined_ranges, row_of_each_value, starts_of
from wsdbench.plumbing.sparse import incidence
from wsdbench.plumbing.string_table import StringTable
from wsdbench.storage.cache import cached_folder, load_arrays, save_arrays
from wsdbench.storage.fingerprints import fingerprint

SENTENCES_PER_WORD = 300
BATCH = 60_000  # sentences
SHORTEST_SENTENCE, LONGEST_SENTENCE = 4, 100  # words; a longer one is cut into pieces


class Corpus:
    """Each kept sentence has its text in `texts`, and its words as the glosses' `terms`."""

    def __init__(
        self, name: str, version: str, sentences: Callable[[], Iterable[str]], lexicon: Lexicon
    ) -> None:
        self.version, self._inventory = version, lexicon.inventory
        dependencies = version, sentences, glosses_of(lexicon), type(lexicon.language)
        self.fingerprint = fingerprint(Corpus, *dependencies)
        folder = cached_folder(
            "corpus", lambda scratch: _build(name, sentences(), lexicon, scratch), *dependencies
        )
        arrays = dict(load_arrays(folder))
        arrays["texts"] = np.asarray(np.memmap(folder / "texts", np.uint8, "r"))
        arrays["terms"] = np.asarray(np.memmap(folder / "terms", np.int32, "r"))
        self.texts, self.terms = StringTable(arrays, "texts"), RaggedRows(arrays, "terms")
        self._sentences = RaggedRows(arrays, "sentences")

    def sentences_of(self, lemma: str, pos: str = "NOUN") -> Array:
        """The numbers of the sentences with a form that this lemma or multiword has as `pos`."""
        row = self._inventory.word(lemma, pos)
        return self._sentences[row] if row >= 0 else np.empty(0, np.int32)

    def first_sentences(self, words: Array, sizes: Array) -> Array:
        """So many sentences of each of these rows of the inventory's words, end to end."""
        return self._sentences.values[joined_ranges(self._sentences.starts[words], sizes)]


def _build(name: str, sentences: Iterable[str], lexicon: Lexicon, folder: Path) -> None:
    room = np.full(len(lexicon.inventory.words), SENTENCES_PER_WORD)
    words, numbers, text_sizes, term_counts = [], [], array("i"), array("i")
    with (folder / "texts").open("wb") as text_file, (folder / "terms").open("wb") as term_file:
        for batch in in_batches(progress(_sized(sentences), "Indexing sentences"), BATCH):
            texts = UntaggedTexts.of(batch)
            word, sentence = _first_occurrences(texts, lexicon, room)
            room -= np.bincount(word, minlength=len(room))
            kept, number = np.unique(sentence, return_inverse=True)
            words.append(word.astype(np.int32))
            numbers.append((len(text_sizes) + number).astype(np.int32))
            text_sizes.extend(text_file.write(batch[at].encode()) for at in kept.tolist())
            terms = glosses_of(lexicon).columns(texts.forms)[texts.numbers]
            is_kept = (terms >= 0) & np.isin(texts.text_of_each_word, kept)
            term_file.write(terms[is_kept].astype(np.int32).tobytes())
            counts = np.bincount(texts.text_of_each_word[is_kept], minlength=len(batch))
            term_counts.extend(counts[kept].tolist())
    require(
        any(term_counts),
        f"The corpus {name} has no {lexicon.language.name} sentence of {SHORTEST_SENTENCE} words "
        "or more. Choose another.",
    )
    arrays = {
        "sentences": np.concatenate(numbers)[np.argsort(np.concatenate(words), kind="stable")],
        "sentences_starts": starts_of(SENTENCES_PER_WORD - room),
        "texts_starts": starts_of(text_sizes),
        "terms_starts": starts_of(term_counts),
    }
    save_arrays(folder, arrays)


def _first_occurrences(texts: UntaggedTexts, lexicon: Lexicon, room: Array) -> tuple[Array, Array]:
    """Pairs of a word and a text that has a form of it: for each word, as many as fit its room."""
    multiwords, text_of = texts.multiwords(lexicon), texts.text_of_each_word
    forms = {form: number for number, form in enumerate(texts.forms)}
    extra = [forms.setdefault(form, len(forms)) for form, _ in multiwords.values()]
    holders = np.c_[np.append(texts.numbers, extra), np.append(text_of, text_of[list(multiwords)])]
    readings = [
        (word, number)
        for form, number in forms.items()
        for reading in lexicon.analyses(form)
        if room[word := lexicon.inventory.word(*reading)]
    ]
    forms_of_words = incidence(readings, (len(room), len(forms)))
    found = forms_of_words @ incidence(holders, (len(forms), text_of[-1] + 1))
    found.sort_indices()
    words = row_of_each_value(found.indptr)
    fits = np.arange(found.nnz) - found.indptr[words] < room[words]
    return words[fits], found.indices[fits]


def _sized(sentences: Iterable[str]) -> Iterator[str]:
    for words in map(str.split, sentences):
        for start in range(0, len(words) - SHORTEST_SENTENCE + 1, LONGEST_SENTENCE):
            yield " ".join(words[start : start + LONGEST_SENTENCE])
