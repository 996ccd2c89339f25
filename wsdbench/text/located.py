"""A token at its place in a text."""

from dataclasses import dataclass

from wsdbench.task import Token


@dataclass(frozen=True, slots=True)
class Located:
    """A token, its character offsets, and the text between them."""

    token: Token
    start: int
    end: int
    written: str
