"""The encoder's say in how a word is read, where the language was not sure.

A network corrects each reading's score, from the word's vector in its sentence, and from how near
that is to the reading's best sense.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from wsdbench.encoders.protocol import Memory
from wsdbench.inventory import Inventory
from wsdbench.language.readings.network import Network, Rows, kind_of, log_probabilities
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.once import once
from wsdbench.plumbing.ragged import row_of_each_value, starts_of
from wsdbench.task import Doubt, Reading

from .shipped import SHIPPED
from .similarity import senses_in
from .space_fitting import FittedSpace

HOPELESS = np.log(0.005)  # the senses of a reading that is less likely are not looked at
# In log odds. Whatever "Python" stands for, its vector is near the senses of "python".
MOST_AGAINST_A_NAME = 2.0
WHOLE, FIRST, LAST = range(3)  # which tokens of a multiword a vector is of


def path_for(fitted: FittedSpace) -> Path:
    return SHIPPED / f"readings-{'tuned-' * fitted.use_tuning}{fitted.encoder.model_version}.npz"


def weighed(
    spaces: Sequence[FittedSpace], doubts: Sequence[Doubt], memory: Memory | None
) -> list[Sequence[float]]:
    """By the first encoder for which a network ships. With none, the scores stay as they are."""
    fitted = next((space for space in spaces if path_for(space).exists()), None)
    if not fitted:
        return [doubt.choice.scores for doubt in doubts]
    rows, starts = rows_of(fitted, doubts, memory)
    corrections = _network(path_for(fitted)).scores(rows) - rows.priors
    of_name = np.minimum.reduceat(np.where(rows.kinds == 0, corrections, np.inf), starts[:-1])
    corrections = np.minimum(corrections, np.repeat(of_name, np.diff(starts)) + MOST_AGAINST_A_NAME)
    scores, of_none = log_probabilities(rows.priors + corrections, starts)
    bounds = zip(pairwise(starts.tolist()), of_none.tolist(), strict=True)
    return [[*scores[start:end].tolist(), none] for (start, end), none in bounds]


def rows_of(
    fitted: FittedSpace, doubts: Sequence[Doubt], memory: Memory | None
) -> tuple[Rows, Array]:
    """A row for each reading but `NO_SENSE`, which is last; and where each choice's rows begin."""
    choices = [doubt.choice for doubt in doubts]
    contexts, places = _contexts(fitted, doubts, memory)
    starts = starts_of(len(choice.readings) - 1 for choice in choices)
    owners, size = row_of_each_value(starts), len(fitted.load().left)
    readings = [(one, len(choice.steps) > 1) for choice in choices for one in choice.readings[:-1]]
    scores = np.array([score for choice in choices for score in choice.scores[:-1]])
    of_none = np.array([choice.scores[-1] for choice in choices])[owners]
    own, alone = _nearness(fitted, readings, scores > HOPELESS, contexts, places[:, owners])
    best = np.maximum.reduceat(own, starts[:-1])[owners]
    # Each is scaled to about the same spread.
    numbers = [
        np.c_[np.maximum(scores, -10) / 4, np.exp(scores), np.maximum(of_none, -10) / 4],
        np.log1p([[len(reading.senses)] for reading, _ in readings]) / 2,
        np.array(list(map(_capitals, doubts)))[owners],
        own,
        alone,
        2 * (own - best) * own[:, :1],
        2 * (own - alone) * alone[:, :1],
        2 * contexts[owners, :size],
    ]
    kinds, no_labels = np.array([kind_of(*one) for one in readings]), np.zeros((len(owners), 0))
    priors = np.clip(scores - of_none, -30, 30)
    return Rows(kinds, np.hstack(numbers, dtype=np.float32), no_labels, priors), starts


def _capitals(doubt: Doubt) -> tuple[float, ...]:
    """The encoder may be blind to them. They mean less at the start, or in a headline."""
    words, position, _ = doubt
    is_capitalised, nearby = (
        words[position][:1].isupper(),
        words[max(position - 4, 0) : position + 5],
    )
    is_inside = position > 0 and words[position - 1][:1].isalnum()
    stands_out = sum(word.islower() for word in nearby) / len(nearby)
    return is_capitalised, is_capitalised and is_inside, is_capitalised * is_inside * 2 * stands_out


def _contexts(
    fitted: FittedSpace, doubts: Sequence[Doubt], memory: Memory | None
) -> tuple[Array, Array]:
    """Vectors; and which of them is each doubt's `WHOLE`, `FIRST` and `LAST`."""
    targets = [(words, at + step) for words, at, choice in doubts for step in choice.steps]
    starts = starts_of(len(doubt.choice.steps) for doubt in doubts)
    vectors, sizes = fitted.encoded(targets, memory), np.diff(starts)
    whole, longer = vectors[starts[:-1]], np.flatnonzero(sizes > 1)
    for at in longer.tolist():
        whole[at] = vectors[starts[at] : starts[at + 1]].mean(axis=0)
    places = np.tile(np.arange(len(doubts)), (3, 1))
    places[FIRST:, longer] = len(doubts) + np.arange(2 * len(longer)).reshape(2, -1)
    ends = vectors[np.r_[starts[longer], starts[longer + 1] - 1]]
    return fitted.contexts(fitted.features(np.concatenate([whole, ends]))), places


def _nearness(
    fitted: FittedSpace,
    readings: Sequence[tuple[Reading, bool]],
    is_hopeful: Array,
    contexts: Array,
    places: Array,
) -> Array:
    """Of each reading's senses, and of those that a multiword's head would have by itself: whether
    there are any, the two scores of the best, and the cosine of the first."""
    inventory, source, pairs = fitted.lexicon.inventory, senses_in(fitted), []
    for row in np.flatnonzero(is_hopeful).tolist():
        reading, is_multiword = readings[row]
        pairs.append((0, row, WHOLE, reading))
        pairs += [(1, row, *_head_of(reading, inventory))] if is_multiword else []
    pairs = [pair for pair in pairs if pair[-1].senses]
    vectors = source.vectors(f"{one.lemma} {one.pos}" for *_, one in pairs)
    queries = source.queries(contexts)
    nearness = np.zeros((2, len(readings), 4), np.float32)
    for column, row, part, reading in pairs:
        senses, every = (
            vectors[f"{reading.lemma} {reading.pos}"],
            inventory.senses(reading.lemma, reading.pos),
        )
        if len(reading.senses) < len(every):
            senses = senses[[sense in reading.senses for sense in every]]
        cosines, learned = source.compare(senses, queries[places[part, row]])
        best = (3 * cosines + learned).argmax()
        nearness[column, row] = 1, 4 * cosines[best], 8 * learned[best], 4 * cosines[0]
    return nearness


def _head_of(multiword: Reading, inventory: Inventory) -> tuple[int, Reading]:
    """A verb's first word, or the last of any other."""
    words, pos = multiword.lemma.replace("-", "_").split("_"), multiword.pos
    part, lemma = (FIRST, words[0]) if pos == "VERB" else (LAST, words[-1])
    return part, Reading(lemma, pos, inventory.senses(lemma, pos))


@once
def _network(path: Path) -> Network:
    with np.load(path) as saved:
        return Network.from_arrays(saved)
