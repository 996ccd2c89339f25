"""The vocabulary that datasets, systems and the harness share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeAlias, runtime_checkable

from wsdbench.errors import WsdError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from wsdbench.inventory import Inventory
    from wsdbench.language import Language
    from wsdbench.plumbing.arrays import Array

CONTENT_POS = ("NOUN", "VERB", "ADJ", "ADV")
OTHER_POS = "ADP AUX CCONJ CONJ DET INTJ NUM PART PRON PRT PUNCT SCONJ SYM X .".split()  # noqa: SIM905
MAX_SENTENCE_TOKENS = 2_000

Role: TypeAlias = Literal["test", "development", "mixed", "in-sample"]
"""What a score on some data is worth. `mixed` data holds both test and development instances."""

Scores: TypeAlias = "ArrayLike | None"
"""One number for each of an instance's senses, higher being better, or None for no opinion."""


@dataclass(frozen=True, slots=True)
class Token:
    """A word or multiword. `pos` is a universal tag; `sense` is a key that the user supplied."""

    text: str
    lemma: str
    pos: str
    sense: str | None = None


@dataclass(frozen=True, slots=True)
class Sense:
    """A meaning of a word. `key` is its opaque id; `synset` is a row of its inventory."""

    key: str
    synset: int
    count: int
    lemma: str
    pos: str


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to take some words of a text. What the inventory writes with a capital `is_name`,
    so *Bush* and *bush* are two readings, each with its own part of that noun's `senses`."""

    lemma: str
    pos: str
    senses: tuple[Sense, ...] = ()
    is_name: bool = False


NO_SENSE = Reading("", "X")
"""Of one token: it is no word of the inventory. Of several: they are not one word."""

UNLISTED_NAME = Reading("", "NOUN", is_name=True)
"""A name that the inventory lacks, or a part of one."""


class Choice(NamedTuple):
    """The rival readings of the tokens that are so many `steps` after a first one: `(0,)` for one
    word, `(0, 3)` for "called the match off". `scores` are the logarithms of probabilities."""

    steps: tuple[int, ...]
    readings: tuple[Reading, ...]
    scores: Sequence[float]


class Doubt(NamedTuple):
    """A choice, at its first token's position among the words of its sentence."""

    words: tuple[str, ...]
    position: int
    choice: Choice


@dataclass(frozen=True, slots=True)
class Instance:
    """A token to disambiguate, its place in its document, and its senses in their order.

    Where the data does not say which word the token is, `senses` has those of each reading in
    `choice`. The harness settles that first, so a system always gets the senses of one word.
    """

    id: str
    sentence: int
    position: int
    token: Token
    senses: tuple[Sense, ...]
    choice: Choice | None = None

    @property
    def word(self) -> str:
        """A name for its lemma and part of speech, such as `bank NOUN`."""
        return f"{self.senses[0].lemma} {self.senses[0].pos}"


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    sentences: tuple[tuple[Token, ...], ...]
    instances: tuple[Instance, ...]
    domain: str | None = None


@dataclass(frozen=True)
class Part:
    """A named subset of a dataset's instances. A part with a `domain` is of that domain alone."""

    ids: frozenset[str]
    role: Role = "test"
    domain: str | None = None


@dataclass(frozen=True)
class Dataset:
    """Documents and their gold keys. Systems are given `documents`, and never `gold`."""

    name: str
    documents: tuple[Document, ...] = field(repr=False)
    gold: Mapping[str, tuple[str, ...]] = field(repr=False)
    parts: Mapping[str, Part] = field(default_factory=dict, repr=False)
    role: Role = "test"
    lexical_sample: bool = False
    inventory: "Inventory" = field(kw_only=True, repr=False)
    language: "Language" = field(kw_only=True, repr=False)


class System(Protocol):
    def score(self, documents: Sequence[Document]) -> Iterable[Scores]:
        """The scores of every instance of `documents`, in order."""


@runtime_checkable
class PruningSystem(Protocol):
    """A system that is faster when the caller wants only the winners."""

    def score_winners(self, documents: Sequence[Document]) -> Iterable[Scores]:
        """As `score`, but a sense that provably cannot win may get minus infinity."""


@runtime_checkable
class WeighingSystem(Protocol):
    """A system with evidence of its own on how words are to be read."""

    def weigh(self, doubts: Sequence[Doubt]) -> Iterable[Sequence[float]]:
        """New scores for each choice."""

    def for_one_batch(self) -> "WeighingSystem":
        """The same system, free to keep what `weigh` works out for the `score` that follows.
        Two of them may work at once."""

    def score(self, documents: Sequence[Document]) -> Iterable[Scores]: ...


@runtime_checkable
class CalibratedSystem(Protocol):
    def confidence(self, senses: Sequence[Sense], scores: "Array") -> float:
        """The probability that the best-scored of two or more senses is right."""


def instances_of(documents: Iterable[Document]) -> Iterator[Instance]:
    for document in documents:
        yield from document.instances


def domain_parts(documents: Iterable[Document]) -> dict[str, Part]:
    """A part for each domain that the documents name."""
    ids: dict[str, set[str]] = {}
    for document in documents:
        if document.domain:
            ids.setdefault(document.domain, set()).update(i.id for i in document.instances)
    return {domain: Part(frozenset(members), domain=domain) for domain, members in ids.items()}


def universal_pos(tag: str) -> str:
    """A universal, Penn or WordNet tag, or a spelt-out name, as one of `CONTENT_POS` if it is."""
    tag = tag.strip().upper()
    return _POS_ALIASES.get(tag, tag)


def content_pos(tag: str | None) -> str | None:
    """Of a table's cell, which may be empty."""
    if tag and universal_pos(tag.rstrip(".")) not in CONTENT_POS:
        raise WsdError(f"{tag[:60]!r} is not noun, verb, adjective or adverb.")
    return universal_pos(tag.rstrip(".")) if tag else None


_POS_ALIASES = {
    alias: pos
    for pos, aliases in {
        "NOUN": "N PROPN NN NNS NNP NNPS NP NPS",
        "VERB": "V VB VBD VBG VBN VBP VBZ",
        "ADJ": "A S J ADJECTIVE JJ JJR JJS",
        "ADV": "R ADVERB RB RBR RBS",
    }.items()
    for alias in aliases.split()
}
