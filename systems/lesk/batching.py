"""Instances and the words of their contexts, as sparse rows, a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from wsdbench.language import Lexicon
from wsdbench.language.glosses import Glosses
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.batches import in_batches
from wsdbench.plumbing.ragged import starts_of
from wsdbench.plumbing.sparse import word_counts
from wsdbench.task import Instance, Token

BATCH = 4000  # instances


@dataclass(frozen=True)
class Batch:
    """`synsets` lists every instance's candidates end to end, and `starts` where each one's begin.

    `lemma_counts` has a row for each context, and `lemma_terms` the terms of each of its columns.
    """

    instances: Sequence[Instance]
    synsets: Array
    starts: Array
    lemma_counts: csr_array
    lemma_terms: Sequence[Sequence[str]]

    def context_bags(self, glosses: Glosses) -> csr_array:
        """How often each context has each of the glosses' terms."""
        return self.lemma_counts @ glosses.bags(self.lemma_terms)


def batches(
    contexts: Iterable[tuple[Instance, Sequence[Token]]], lexicon: Lexicon
) -> Iterator[Batch]:
    for batch in in_batches(contexts, BATCH):
        instances = [instance for instance, _ in batch]
        lemma_counts, lemmas = word_counts([[word.lemma for word in words] for _, words in batch])
        yield Batch(
            instances,
            np.array([sense.synset for instance in instances for sense in instance.senses]),
            starts_of(len(instance.senses) for instance in instances),
            lemma_counts,
            list(map(lexicon.terms_of_lemma, lemmas)),
        )
