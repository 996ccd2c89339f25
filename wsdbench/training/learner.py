"""What a system that learns is given, and what it must be able to do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

import numpy as np

from wsdbench.language import Lexicon
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.ragged import starts_of
from wsdbench.plumbing.string_table import StringTable
from wsdbench.training.checkpoint import SENTENCES, Checkpoint
from wsdbench.training.labelled import Labelled


@runtime_checkable
class Learner(Protocol):
    """A system whose config has `about.learns`. It takes `train` and `checkpoint`.

    One with parameters that ship also has `tuned_on`, each dataset's hash by its name, and
    `tuned_sentences`, a hash of each sentence.
    """

    @property
    def train(self) -> Labelled | None: ...

    @property
    def checkpoint(self) -> Checkpoint | None: ...

    @property
    def fitted_with(self) -> Mapping[str, object]:
        """The settings and the resources' versions that its parameters make no sense without."""

    def learn(self) -> Mapping[str, Arrays]:
        """The parts of a checkpoint."""


@dataclass(frozen=True)
class Lessons:
    """The learners in a loaded system."""

    learners: tuple[Learner, ...] = field(repr=False)

    def sentences(self) -> Array:
        """A hash of each that any of them was trained on."""
        hashes = [one.train.sentences for one in self.learners if one.train]
        hashes += [one.tuned_sentences for one in self.learners if hasattr(one, "tuned_sentences")]
        for checkpoint in (one.checkpoint for one in self.learners if one.checkpoint):
            hashes += checkpoint.arrays(SENTENCES).values()
        return np.concatenate([np.zeros(0, np.uint64), *hashes])


def fitted_with(learner: Learner, lexicon: Lexicon) -> dict[str, str]:
    ours = {"inventory": lexicon.inventory.version, "language": lexicon.language.code}
    return ours | {name: str(value) for name, value in learner.fitted_with.items()}


def packed_by_word(models: Mapping[str, Array]) -> Arrays:
    """A part that has an array for each word."""
    values = [model.ravel() for model in models.values()]
    return {
        **StringTable.pack("words", list(models) or [""], searchable=True),
        "values": np.concatenate(values or [np.zeros(0)]),
        "starts": starts_of(map(len, values)),
    }


def unpacked_by_word(part: Arrays, words: Iterable[str]) -> dict[str, Array]:
    """The flat arrays of those words that it has."""
    names = list(dict.fromkeys(words)) if part else []
    rows = StringTable(part, "words").find_all(names).tolist() if names else []
    return {
        word: part["values"][part["starts"][row] : part["starts"][row + 1]]
        for word, row in zip(names, rows, strict=True)
        if row >= 0
    }
