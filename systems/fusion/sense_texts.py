"""What the inventory says about a sense, as the encoder's vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from wsdbench.encoders import Encoder
from wsdbench.inventory import Inventory
from wsdbench.language import Lexicon
from wsdbench.language.examples import Example, examples_of
from wsdbench.language.splitting import split_tokens
from wsdbench.plumbing.arrays import Array
from wsdbench.storage.store import Store
from wsdbench.task import Sense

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


def usage_examples(sense: Sense, lexicon: Lexicon) -> list[Example]:
    """The synset's examples, with the sense's own lemma put in where they show a synonym."""
    lemma, examples = sense.lemma, []
    for example in sorted(examples_of(sense.synset, lexicon), key=lambda e: e.lemma != lemma):
        tokens = list(example.tokens)
        if example.lemma != lemma:
            tokens[example.position] = lemma
        examples.append(replace(example, tokens=tuple(tokens)))
    return examples[:MOST_EXAMPLES]


def encode_senses(lexicon: Lexicon, encoder: Encoder, senses: Sequence[Sense]) -> list[SenseTexts]:
    inventory, marker = lexicon.inventory, lexicon.language.infinitive_marker()

    def glosses(names: Sequence[str]) -> Iterator[Array]:
        pairs = [name.split() for name in names]
        texts = [_gloss_text(inventory, int(synset), lemma, marker) for synset, lemma in pairs]
        for (_, position), vectors in zip(
            texts, encoder.encode([t for t, _ in texts]), strict=True
        ):
            yield np.stack([vectors.mean(axis=0), vectors[position]])

    def examples(names: Sequence[str]) -> Iterator[Array]:
        groups = [usage_examples(by_name[name], lexicon) for name in names]
        encoded = iter(encoder.encode([example.tokens for group in groups for example in group]))
        for group in groups:
            yield np.array([next(encoded)[example.position] for example in group])

    # A text is named by its synset and its lemma. A sense's own name comes before its neighbours'.
    names = [
        [f"{sense.synset} {sense.lemma}"]
        + [
            f"{other} {inventory.lemmas(other)[0].lower()}"
            for other in _neighbours(inventory, sense)
        ]
        for sense in senses
    ]
    by_name = {name: sense for (name, *_), sense in zip(names, senses, strict=True)}
    shape, dependencies = (-1, *encoder.shape), (lexicon, encoder, marker)
    gloss = Store("gloss-vectors", shape, np.float16, *dependencies).get(
        chain(*names), glosses, 512
    )
    usage = Store("example-vectors", shape, np.float16, *dependencies).get(by_name, examples, 512)
    return [
        SenseTexts(
            gloss[name][0],
            gloss[name][1],
            usage[name],
            np.array([gloss[other][0] for other in others], np.float16).reshape(shape),
        )
        for name, *others in names
    ]


def _gloss_text(
    inventory: Inventory, synset: int, lemma: str, infinitive_marker: list[str]
) -> tuple[list[str], int]:
    """The text of a sense, and the lemma's position in it."""
    synonyms = [name for name in inventory.lemmas(synset) if name.lower() != lemma][:MOST_SYNONYMS]
    above = [inventory.lemmas(other)[0] for other in inventory.related(synset, NEIGHBOURS[0])[:1]]
    if inventory.is_term(synset) and _is_wordy(name := inventory.synset_ids[synset]):
        words = name.replace("_", " ")
        synonyms += (
            [] if words.lower() in (lemma, inventory.definition(synset).lower()) else [words]
        )
    opening = infinitive_marker if inventory.pos(synset) == "VERB" else []
    names = [token for name in (*synonyms, *above) for token in (",", name)]
    return [*opening, lemma, *names, ":", *split_tokens(inventory.definition(synset))], len(opening)


def _is_wordy(name: str) -> bool:
    """A glossary may name its senses in words, or by codes such as `T-017`."""
    return not any(map(str.isdigit, name))


def _neighbours(inventory: Inventory, sense: Sense) -> Iterator[int]:
    related = (other for kinds in NEIGHBOURS for other in inventory.related(sense.synset, kinds))
    return islice(dict.fromkeys(related), MOST_NEIGHBOURS)
