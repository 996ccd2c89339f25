"""What the family shares: one model for each noun, and no opinion on other words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wsdbench.arrays import Array
from wsdbench.progress import progress
from wsdbench.resources.corpus import Corpus
from wsdbench.resources.glosses import terms_of_text
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import Document, Scores, lemma_of

from .examples import Acquirer, Examples
from .ontology import Tree


@dataclass(frozen=True)
class Noun:
    """A noun's tree and sentences. `places` tells where its instances stand among all instances."""

    lemma: str
    tree: Tree
    examples: Examples
    places: list[int]


def nouns_of(
    documents: Sequence[Document],
    corpus: Corpus,
    tree_of: Callable[[list[int]], Tree],
    unlabelled: bool,
) -> Iterator[Noun]:
    morphology = morphology_of(load_wordnet())
    trees, inputs, places = {}, defaultdict(list), defaultdict(list)
    pairs = ((document, instance) for document in documents for instance in document.instances)
    for place, (document, instance) in enumerate(pairs):
        if instance.token.pos == "NOUN":
            lemma = lemma_of(instance.word)
            if lemma not in trees:
                trees[lemma] = tree_of([sense.synset for sense in instance.senses])
            sentence = document.sentences[instance.sentence]
            text = " ".join(
                token.text for at, token in enumerate(sentence) if at != instance.position
            )
            inputs[lemma].append(terms_of_text(text, morphology))
            places[lemma].append(place)
    examples = Acquirer(corpus).examples(trees, inputs, unlabelled)
    for lemma, own in progress(zip(trees, examples, strict=True), "Nouns", len(trees)):
        yield Noun(lemma, trees[lemma], own, places[lemma])


def in_order(
    documents: Sequence[Document], classified: Iterable[tuple[Noun, Array]]
) -> list[Scores]:
    """Every instance's scores, from a row for each of each noun's instances."""
    scores: list[Scores] = [None] * sum(len(document.instances) for document in documents)
    for noun, rows in classified:
        has_words = np.diff(noun.examples.input_counts.indptr) > 0
        for place, row, is_known in zip(noun.places, rows, has_words, strict=True):
            scores[place] = row if is_known else None
    return scores
