"""What WordNet says about a sense, as the encoder's vectors. Each is encoded on first need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from wsdbench.arrays import Array
from wsdbench.resources.encoder import Encoder
from wsdbench.resources.store import Store
from wsdbench.resources.wordnet import WordNet
from wsdbench.resources.wordnet.examples import Example, examples_of, split_tokens
from wsdbench.task import Sense, lemma_of

SCHEMA = 1
MOST_SYNONYMS = 4
MOST_EXAMPLES = 6
MOST_NEIGHBOURS = 5
# Neighbours are taken in this order, until there are enough.
NEIGHBOURS = (
    ("hypernym", "similar"),
    ("derivation", "domain", "verb_group", "also_see", "pertainym", "attribute"),
    ("entailment", "cause", "hyponym"),
    ("holonym", "meronym"),
)


@dataclass(frozen=True, slots=True)
class SenseTexts:
    """Every vector is shaped (layers, width); `examples` and `neighbours` stack several."""

    gloss: Array  # the mean over "lemma, synonyms, hypernym: definition"
    lemma: Array  # the lemma's token in that text
    examples: Array  # the lemma's token in each usage example
    neighbours: Array  # the gloss of each related synset


def usage_examples(wordnet: WordNet, sense: Sense) -> list[Example]:
    """The synset's examples, with the sense's own lemma put in where they show a synonym."""
    lemma, examples = lemma_of(sense.key), []
    for example in sorted(examples_of(wordnet, sense.synset), key=lambda e: e.lemma != lemma):
        tokens = list(example.tokens)
        if example.lemma != lemma:
            tokens[example.position] = lemma
        examples.append(replace(example, tokens=tuple(tokens)))
    return examples[:MOST_EXAMPLES]


def encode_senses(wordnet: WordNet, encoder: Encoder, senses: Sequence[Sense]) -> list[SenseTexts]:
    def glosses(names: Sequence[str]) -> Iterator[Array]:
        pairs = [name.split() for name in names]
        texts = [_gloss_text(wordnet, int(synset), lemma) for synset, lemma in pairs]
        for (_, position), vectors in zip(
            texts, encoder.encode([t for t, _ in texts]), strict=True
        ):
            yield np.stack([vectors.mean(axis=0), vectors[position]])

    def examples(keys: Sequence[str]) -> Iterator[Array]:
        groups = [usage_examples(wordnet, by_key[key]) for key in keys]
        encoded = iter(encoder.encode([example.tokens for group in groups for example in group]))
        for group in groups:
            yield np.array([next(encoded)[example.position] for example in group])

    by_key = {sense.key: sense for sense in senses}
    names = [
        [f"{sense.synset} {lemma_of(sense.key)}"]
        + [f"{other} {wordnet.lemmas(other)[0].lower()}" for other in _neighbours(wordnet, sense)]
        for sense in senses
    ]
    inputs, shape = [SCHEMA, wordnet.version, encoder.version], (-1, *encoder.shape)
    every_name = (name for own in names for name in own)
    gloss = Store("gloss-vectors", inputs, shape, np.float16).get(every_name, glosses, 512)
    usage = Store("example-vectors", inputs, shape, np.float16).get(by_key, examples, 512)
    return [
        SenseTexts(
            gloss[own][0],
            gloss[own][1],
            usage[sense.key],
            np.array([gloss[name][0] for name in others], np.float16).reshape(shape),
        )
        for sense, (own, *others) in zip(senses, names, strict=True)
    ]


def _gloss_text(wordnet: WordNet, synset: int, lemma: str) -> tuple[list[str], int]:
    """The text of a sense, and the lemma's position in it."""
    synonyms = [name for name in wordnet.lemmas(synset) if name.lower() != lemma][:MOST_SYNONYMS]
    above = [wordnet.lemmas(other)[0] for other in wordnet.related(synset, NEIGHBOURS[0])[:1]]
    opening = ["to"] if wordnet.pos(synset) == "VERB" else []
    names = [token for name in (*synonyms, *above) for token in (",", name)]
    return [*opening, lemma, *names, ":", *split_tokens(wordnet.definition(synset))], len(opening)


def _neighbours(wordnet: WordNet, sense: Sense) -> Iterator[int]:
    related = (other for kinds in NEIGHBOURS for other in wordnet.related(sense.synset, kinds))
    return islice(dict.fromkeys(related), MOST_NEIGHBOURS)
