"""WordNet's glosses as bags of words, for every system that reads them."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np

from wsdbench.arrays import Array, Arrays, starts_of
from wsdbench.progress import progress
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.packed import Rows, Strings
from wsdbench.resources.vectors import Vectors
from wsdbench.resources.wordnet import WordNet
from wsdbench.resources.wordnet.morphology import Morphology, morphology_of, split_words, stop_words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SCHEMA = 1

ExampleUse: TypeAlias = Literal["none", "replace", "concat"]


@lru_cache(2**16)
def terms_of_lemma(lemma: str) -> tuple[str, ...]:
    """The words of a lemma or multiword, in lower case, without stop words."""
    stop = stop_words()
    return tuple(word for word in split_words(lemma.lower()) if word not in stop)


def terms_of_text(text: str, morphology: Morphology) -> list[str]:
    """The same for text that has no lemmas yet."""
    return list(filter(None, map(morphology.term, split_words(text.lower()))))


class Glosses:
    """Matrices here have a row for each synset and a column for each of `terms`."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.inputs = [SCHEMA, wordnet.version]
        self._arrays = cached_arrays("glosses", self.inputs, self._build)
        self.terms = Strings(self._arrays, "terms")
        self.counts = cache(self._counts)

    def _counts(self, examples: ExampleUse = "concat") -> "csr_array":
        """How often each term is in each definition, or its examples, or both."""
        from scipy.sparse import diags_array

        definitions, usage = self._matrix("definitions"), self._matrix("examples")
        if examples == "replace":
            definitions = diags_array(np.diff(usage.indptr) == 0, dtype=np.float32) @ definitions
        return definitions if examples == "none" else definitions + usage

    def counts_with_lemmas(self) -> "csr_array":
        """The same, with each synset's own lemmas as a part of its gloss."""
        return self.counts() + self._matrix("lemmas")

    def idf(self) -> Array:
        """Each term's inverse document frequency, over synsets' glosses and lemmas."""

        def build() -> Arrays:
            holders = (self.counts_with_lemmas() > 0).sum(axis=0)
            return {"idf": np.log(self.wordnet.size / holders).astype(np.float32)}

        return cached_arrays("gloss-idf", self.inputs, build)["idf"]

    def columns(self, forms: Sequence[str]) -> Array:
        """The column of each lower-case form's lemma, or -1 if it has none or is a stop word."""
        return self.terms.find_all(map(morphology_of(self.wordnet).term, forms))

    def bags(self, texts: Sequence[Sequence[str]]) -> "csr_array":
        """How often each term is in each of these texts. Other words are dropped."""
        from scipy.sparse import csr_array

        words = list({word for text in texts for word in text})
        column_of = dict(zip(words, self.terms.find_all(words).tolist(), strict=True))
        columns = np.array([column_of[word] for text in texts for word in text], np.int32)
        starts = starts_of(map(len, texts)).astype(np.int32)
        entries = (columns >= 0).astype(np.float32), np.maximum(columns, 0), starts
        bags = csr_array(entries, (len(texts), len(self.terms)))
        bags.eliminate_zeros()
        bags.sum_duplicates()
        return bags

    def neighbours(self, relations: Iterable[str]) -> "csr_array":
        """A matrix from each synset to those that it points to by these relations."""
        from scipy.sparse import csr_array

        sources, targets = self.wordnet.links(list(relations))
        apart = sources != targets
        shape = (self.wordnet.size, self.wordnet.size)
        return csr_array((apart, (sources, targets)), shape).astype(np.float32)

    def vector_rows(self, vectors: Vectors) -> Array:
        """Each term's row among the vectors, or -1."""
        inputs = [*self.inputs, vectors.version]
        arrays = cached_arrays("gloss-terms", inputs, lambda: {"rows": vectors.rows(self.terms)})
        return arrays["rows"]

    def _matrix(self, name: str) -> "csr_array":
        from scipy.sparse import csr_array

        rows = Rows(self._arrays, name)
        entries = np.ones(len(rows.values), np.float32), (rows.owners(), rows.values)
        return csr_array(entries, (len(rows), len(self.terms)))

    def _build(self) -> Arrays:
        morphology = morphology_of(self.wordnet)
        columns: dict[str, int] = {}
        texts: dict[str, list[list[int]]] = {"definitions": [], "examples": [], "lemmas": []}
        for synset in progress(range(self.wordnet.size), "Reading glosses"):
            for name, text in (
                ("definitions", self.wordnet.definition(synset)),
                ("examples", " ".join(self.wordnet.examples(synset))),
                ("lemmas", " ".join(self.wordnet.lemmas(synset))),
            ):
                terms = terms_of_text(text, morphology)
                texts[name].append([columns.setdefault(term, len(columns)) for term in terms])
        arrays = Strings.pack("terms", list(columns), searchable=True)
        for name, rows in texts.items():
            arrays |= Rows.pack(name, rows)
        return arrays


@cache
def glosses_of(wordnet: WordNet) -> Glosses:
    return Glosses(wordnet)
