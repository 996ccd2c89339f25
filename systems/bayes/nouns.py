"""What the family shares: one model for each noun, and no opinion on other words."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from wsdbench.arrays import Array
from wsdbench.cores import core_count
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


def scores_by_noun(
    documents: Sequence[Document], nouns: Iterator[Noun], classify: Callable[[Noun], Array]
) -> list[Scores]:
    """`classify` gives a row of scores for each of a noun's instances."""
    scores: list[Scores] = [None] * sum(len(document.instances) for document in documents)

    def fill(noun: Noun) -> None:
        has_words = noun.examples.input_counts().sum(axis=1) > 0
        for place, row, is_known in zip(noun.places, classify(noun), has_words, strict=True):
            scores[place] = row if is_known else None

    with ThreadPoolExecutor(core_count()) as pool:
        waiting: deque[Future[None]] = deque()
        for noun in nouns:  # `pool.map` would hold every noun's sentences at once
            waiting.append(pool.submit(fill, noun))
            if len(waiting) > core_count():
                waiting.popleft().result()
        for future in waiting:
            future.result()
    return scores
