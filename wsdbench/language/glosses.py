"""An inventory's glosses as bags of terms, for every system that reads them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, TypeAlias

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsdbench.language.lexicon import Lexicon
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.once import once
from wsdbench.plumbing.progress import progress
from wsdbench.plumbing.ragged import RaggedRows, row_of_each_value
from wsdbench.plumbing.sparse import word_counts
from wsdbench.plumbing.string_table import StringTable
from wsdbench.storage.cache import cached_arrays

ExampleUse: TypeAlias = Literal["none", "replace", "concat"]


class Glosses:
    """Matrices here have a row for each synset and a column for each of `terms`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.inventory = lexicon, lexicon.inventory
        self._arrays = cached_arrays("glosses", self._build, lexicon)
        self.fingerprint = self._arrays.fingerprint
        self.terms = StringTable(self._arrays, "terms")
        self.counts = cache(self._counts)

    def _counts(self, examples: ExampleUse = "concat") -> csr_array:
        """How often each term is in each definition, or its examples, or both."""
        definitions, usage = self._matrix("definitions"), self._matrix("examples")
        if examples == "replace":
            definitions = diags_array(np.diff(usage.indptr) == 0, dtype=np.float32) @ definitions
        return definitions if examples == "none" else definitions + usage

    def counts_with_lemmas(self) -> csr_array:
        """The same, with each synset's own lemmas as a part of its gloss."""
        return self.counts() + self._matrix("lemmas")

    def idf(self) -> Array:
        """Each term's inverse document frequency, over synsets' glosses and lemmas."""

        def build() -> Arrays:
            holders = (self.counts_with_lemmas() > 0).sum(axis=0)
            return {"idf": np.log(self.inventory.size / holders).astype(np.float32)}

        return cached_arrays("gloss-idf", build, self)["idf"]

    def columns(self, forms: Sequence[str]) -> Array:
        """The column of each lower-case form's lemma, or -1 if it has none or is a stop word."""
        return self.terms.find_all(map(self.lexicon.term, forms))

    def bags(self, texts: Sequence[Sequence[str]]) -> csr_array:
        """How often each term is in each of these texts. Other words are dropped."""
        counts, words = word_counts(texts)
        columns = self.terms.find_all(words).astype(np.int32)[counts.indices]
        entries = counts.data * (columns >= 0), np.maximum(columns, 0), counts.indptr
        bags = csr_array(entries, (len(texts), len(self.terms)))
        bags.eliminate_zeros()
        bags.sum_duplicates()
        return bags

    def neighbours(self, relations: Iterable[str]) -> csr_array:
        """A matrix from each synset to those that it points to by these relations."""
        sources, targets = self.inventory.links(list(relations))
        shape = (self.inventory.size, self.inventory.size)
        return csr_array((sources != targets, (sources, targets)), shape).astype(np.float32)

    def _matrix(self, name: str) -> csr_array:
        rows = RaggedRows(self._arrays, name)
        places = row_of_each_value(rows.starts), rows.values
        return csr_array(
            (np.ones(len(rows.values), np.float32), places), (len(rows), len(self.terms))
        )

    def _build(self) -> Arrays:
        columns: dict[str, int] = {}
        texts: dict[str, list[list[int]]] = {"definitions": [], "examples": [], "lemmas": []}
        for synset in progress(range(self.inventory.size), "Reading glosses"):
            for name, text in (
                ("definitions", self.inventory.definition(synset)),
                ("examples", " ".join(self.inventory.examples(synset))),
                ("lemmas", " ".join(self.inventory.lemmas(synset))),
            ):
                terms = self.lexicon.terms_of_text(text)
                texts[name].append([columns.setdefault(term, len(columns)) for term in terms])
        arrays = StringTable.pack("terms", list(columns), searchable=True)
        for name, rows in texts.items():
            arrays |= RaggedRows.pack(name, rows)
        return arrays


@once
def glosses_of(lexicon: Lexicon) -> Glosses:
    return Glosses(lexicon)
