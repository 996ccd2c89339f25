"""What a system may ask of an encoder."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from wsdbench.plumbing.arrays import Array
from wsdbench.storage.hashing import digest

Memory: TypeAlias = dict[object, Array]
"""What encoders worked out in earlier calls, so that text is not encoded again when it comes back,
even as other tokens."""


class Encoder(Protocol):
    @property
    def layers(self) -> Sequence[int]:
        """Those that it gives, counted from 1."""

    @property
    def shape(self) -> tuple[int, int]:
        """The number of its layers, and their width."""

    @property
    def model_version(self) -> str:
        """A hash of its weights and layers. What is fitted for it serves in any precision."""

    @property
    def version(self) -> str:
        """The same with its back end and precision, for a result's signature."""

    @property
    def fingerprint(self) -> str:
        """The same with its code, for the cache."""

    def with_layers(self, layers: Sequence[int]) -> "Encoder":
        """The same model, giving these layers. It need not run those above them."""

    def encode(
        self, sentences: Sequence[Sequence[str]], memory: Memory | None = None
    ) -> list[Array]:
        """For each sentence, an array shaped (tokens, layers, width), whatever its batch."""


class Ensemble:
    """Several encoders. A system runs each of them, and combines their scores."""

    def __init__(self, **members: Encoder) -> None:
        self.members = tuple(members.values())
        self.version = digest([member.version for member in self.members])


def members_of(encoder: Encoder | Ensemble) -> Sequence[Encoder]:
    return encoder.members if isinstance(encoder, Ensemble) else (encoder,)


def model_versions(encoder: Encoder | Ensemble) -> str:
    return " ".join(member.model_version for member in members_of(encoder))
