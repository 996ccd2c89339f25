"""What fusion does for a glossary's senses, beyond scoring them as any others."""

from collections.abc import Iterable, Sequence

import numpy as np

from wsdbench.encoders import Encoder
from wsdbench.encoders.protocol import Memory
from wsdbench.inventory import Inventory
from wsdbench.inventory.building import spelt
from wsdbench.language.splitting import split_tokens
from wsdbench.plumbing.arrays import Array
from wsdbench.storage.store import Store
from wsdbench.task import Instance, Sense

from ..shared.normalising import unit
from .similarity import senses_in
from .space_fitting import FittedSpace

# The cosine between two senses that mean the same. In tests/cases/same_or_not.csv, most such pairs
# are above it, and no others are.
SAME_MEANING = 0.64
GIVING_WAY = 10.0  # in log odds
NAME_WEIGHTS = {"usual": 0.179, "order": 0.642, "topic": 7.39, "words": 4.57}  # of the study names


def twins_of(fitted: FittedSpace, instances: Iterable[Instance]) -> dict[str, dict[int, int]]:
    """For each word: the place of each of the inventory's senses that one of the glossary's says
    again, and the place of that one."""
    inventory, source = fitted.lexicon.inventory, senses_in(fitted)
    words = {one.word: one.senses for one in instances if _is_mixed(one.senses, inventory)}
    twins = dict[str, dict[int, int]]()
    for word, rows in source.vectors(words).items():
        senses, vectors = words[word], unit(source.in_space(rows))
        first = sum(inventory.is_term(sense.synset) for sense in senses)  # which stand before it
        cosines = vectors[:first] @ vectors[first:].T
        lemmas = [set(map(spelt, inventory.lemmas(other.synset))) for other in senses[first:]]
        for at, term in enumerate(senses[:first]):
            if spelt(term.key) != term.lemma:
                cosines[at] += [spelt(term.key) in names for names in lemmas]
        if "_" in senses[0].lemma and len(senses) == 2:  # a multiword seldom means two things
            cosines += SAME_MEANING / 2
        for at in np.argsort(cosines.max(axis=1)).tolist():  # so that the nearest has it at last
            if cosines[at].max() >= SAME_MEANING:
                twins.setdefault(word, {})[first + int(cosines[at].argmax())] = at
    return twins


def prefer_terms(scores: Array, instance: Instance, twins: dict[int, int]) -> None:
    """But not an acronym's sense, where the word lacks its capitals and so cannot have it."""
    possible = instance.choice.readings[0].senses if instance.choice else instance.senses
    for other, term in twins.items():
        if instance.senses[term] in possible:
            scores[term] = np.logaddexp(scores[term], scores[other])
            scores[other] = scores[term] - GIVING_WAY


def even_out(signal: Array, senses: Sequence[Sense], inventory: Inventory) -> Array:
    """The graph and SyntagNet hardly know a glossary's senses. That is no fault of theirs."""
    if not _is_mixed(senses, inventory):
        return signal
    is_term = np.array([inventory.is_term(sense.synset) for sense in senses])
    return np.where(is_term, signal[~is_term].mean(), signal)


def only_named(senses: Sequence[Sense], inventory: Inventory) -> Sequence[Sense]:
    """A word's glossary senses, if it has several and nothing but its name is known of any."""
    terms = [sense for sense in senses if inventory.is_term(sense.synset)]
    are_bare = all(
        spelt(inventory.definition(one.synset)) == spelt(one.key)
        and not inventory.examples(one.synset)
        for one in terms
    )
    return terms if len(terms) > 1 and are_bare else ()


def name_signals(
    encoder: Encoder, uses: Sequence[tuple[tuple[str, ...], Sequence[Sense]]], memory: Memory | None
) -> list[Array]:
    """For each sentence, two rows over its word's named senses. `topic` compares the whole sentence
    with "NAME (TERM)", and `words` each word of the name with the nearest of the sentence."""
    last = int(np.argmax(encoder.layers))

    def build(names: Sequence[str]) -> Iterable[Array]:
        pairs = [name.split(" ", 1) for name in names]
        texts = [[*split_tokens(name), "(", term, ")"] for term, name in pairs]
        encoded = encoder.encode(texts)
        return (unit(np.vstack([rows[:, last].mean(axis=0), rows[:-3, 0]])) for rows in encoded)

    wanted = [[f"{one.lemma} {one.key.replace('_', ' ')}" for one in senses] for _, senses in uses]
    store = Store("name-vectors", (-1, encoder.shape[1]), np.float16, encoder)
    vectors, signals = store.get((name for names in wanted for name in names), build, 512), []
    for names, rows in zip(
        wanted, encoder.encode([words for words, _ in uses], memory), strict=True
    ):
        whole, words = unit(rows[:, last].mean(axis=0)), unit(rows[:, 0])
        own = [vectors[name].astype(np.float32) for name in names]
        signals.append(np.array([[v[0] @ whole, (v[1:] @ words.T).max(1).mean()] for v in own]).T)
    return signals


def share_out(scores: Array, signals: Array) -> None:
    """The named senses, which come first, keep their chance against the rest. The rows of `signals`
    are those of `NAME_WEIGHTS`, and say how they share it."""
    own, size = np.array([*NAME_WEIGHTS.values()]) @ signals, signals.shape[1]
    scores[:size] = own - np.logaddexp.reduce(own) + np.logaddexp.reduce(scores[:size])


def _is_mixed(senses: Sequence[Sense], inventory: Inventory) -> bool:
    return inventory.is_term(senses[0].synset) and not inventory.is_term(senses[-1].synset)
