"""Senses for a program's own text."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from wsdbench.api import default_tagger, load_system, loaded_system
from wsdbench.config.names import options
from wsdbench.declaration import LoadedSystem
from wsdbench.errors import require
from wsdbench.inventory import Inventory
from wsdbench.language import Language
from wsdbench.plumbing.once import once
from wsdbench.task import System
from wsdbench.text.formats.reading import record_of_string
from wsdbench.text.formats.record import Record
from wsdbench.text.formats.view import Words
from wsdbench.text.given import Text, given_sentences
from wsdbench.text.known import KnownSenses
from wsdbench.text.paragraphs import whole
from wsdbench.text.streaming import tag_sources, whole_texts
from wsdbench.text.tagging import tag_paragraphs
from wsdbench.text.wishes import Wishes

OF_FILES = ("train", "checkpoint", "glossary", "inventory")  # settings that may name one
WARM_UP = "The bank raised its interest rates."  # a text that makes the tagger load all its parts

Known: TypeAlias = Mapping[int, str] | Mapping[str, str] | None
Only: TypeAlias = str | Iterable[str] | None


class Tagger:
    """A system, loaded once. Threads may share it, and it can be pickled.

    `settings` are those of `load_system`, and need the system's name, or none for the default.
    """

    def __init__(
        self,
        system: str | LoadedSystem | System | None = None,
        language: str | Language | None = None,
        inventory: str | PathLike[str] | Inventory | None = None,
        glossary: str | PathLike[str] | None = None,
        **settings: Any,
    ) -> None:
        lexicon = {"language": language, "inventory": inventory, "glossary": glossary}
        settings |= {name: value for name, value in lexicon.items() if value is not None}
        require(
            isinstance(system, str | None) or not settings,
            "Settings go with a system's name. Give that, or give them to load_system.",
        )
        self._arguments = system, _with_whole_paths(settings)

        def load(chosen: str | LoadedSystem | System) -> LoadedSystem:
            return load_system(str(chosen), **settings) if settings else loaded_system(chosen)

        self.loaded = default_tagger(load) if system is None else load(system)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the system for itself, from the same cache."""
        system, settings = self._arguments
        require(
            not isinstance(system, LoadedSystem),
            "A Tagger of a loaded system cannot be pickled. Make it from a name and settings.",
        )
        return _tagger_with, (system, settings)

    def __repr__(self) -> str:
        return f"Tagger({self.loaded.name!r})"

    def __call__(
        self,
        text: Text,
        *,
        only: Only = None,
        known: Known = None,
        min_confidence: float | None = None,
        format: str = "text",
    ) -> Words:
        """The sense of each content word of `text`.

        `text` is a string, a list of tokens, or a list of such lists; a token is a string, a
        `(text, part of speech)` tuple or a `Token`. `known` gives senses to keep, by word or
        offset. `only` names the words to tag, and `min_confidence` leaves out those that are less
        sure. A string's `format` may be `html` or `markdown`.
        """
        wishes, lexicon = self._wishes(only, known, min_confidence, format), self.loaded.lexicon
        if isinstance(text, str):
            (words,) = self.tag_records([record_of_string(text, format, "The text")], wishes)
            return words
        require(format == "text", "Tokens have no format. Leave it out, or give a string.")
        sentences = given_sentences(text, lexicon)
        (found,) = tag_paragraphs(self.loaded, [[whole(sentences)]], wishes)
        wishes.known.report_unused()
        joined = " ".join(token.token.text for sentence in sentences for token in sentence)
        return Words(found, joined, lexicon.inventory)

    def pipe(
        self,
        texts: Iterable[str],
        *,
        only: Only = None,
        known: Known = None,
        min_confidence: float | None = None,
        format: str = "text",
    ) -> Iterator[Words]:
        """The words of each string, as a call would give them, but many times as fast."""
        require(
            isinstance(texts, Iterable) and not isinstance(texts, str),
            "pipe takes several texts, such as a list of strings. For one, call the tagger.",
        )

        def records() -> Iterator[Record]:
            for number, text in enumerate(texts, 1):
                require(
                    isinstance(text, str),
                    f"Text {number} is of type {type(text).__name__}. Give pipe a string for each "
                    "text, and an empty one for a text that is missing.",
                )
                yield record_of_string(text, format, f"Text {number}")

        return self.tag_records(records(), self._wishes(only, known, min_confidence, format))

    def tag_records(self, records: Iterable[Record], wishes: Wishes) -> Iterator[Words]:
        for tagged in whole_texts(tag_sources(self.loaded, records, wishes)):
            yield Words.of(tagged, self.loaded.lexicon.inventory)
        wishes.known.report_unused()

    def _wishes(self, only: Only, known: Known, least: float | None, format: str) -> Wishes:
        senses = KnownSenses(self.loaded.lexicon, known)
        require(
            format == "text" or not senses.has_offsets,
            "Known senses go by offset only in plain text. Give them by word.",
        )
        return Wishes(self.loaded, senses, only, least)


def disambiguate(
    text: Text,
    system: str | LoadedSystem | System | None = None,
    known: Known = None,
    *,
    only: Only = None,
    min_confidence: float | None = None,
    format: str = "text",
    **settings: Any,
) -> Words:
    """`Tagger(system, **settings)(text, ...)`. A named system is kept, unless it reads a file."""
    is_plain = all(isinstance(value, str | int | float | None) for value in settings.values())
    # Those may have changed since the last call.
    if isinstance(system, str | None) and is_plain and not {*OF_FILES} & {*settings}:
        tagger = _kept_tagger(system, *sorted(settings.items()))
    else:
        tagger = Tagger(system, **settings)
    return tagger(text, only=only, known=known, min_confidence=min_confidence, format=format)


@once
def _kept_tagger(name: str | None, *settings: tuple[str, Any]) -> Tagger:
    return _tagger_with(name, dict(settings))


def _tagger_with(system: str | System | None, settings: dict[str, Any]) -> Tagger:
    return Tagger(system, **settings)


def _with_whole_paths(settings: dict[str, Any]) -> dict[str, Any]:
    """So that a process in another folder finds the same files."""

    def whole(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(whole, value))
        is_path = isinstance(value, str | PathLike) and value not in (
            *options("dataset"),
            *options("inventory"),
        )
        return Path(value).absolute() if is_path and Path(value).exists() else value

    return settings | {name: whole(settings[name]) for name in OF_FILES if name in settings}
