"""What wsdbench needs to know about a language."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from wsdbench.inventory.building import spelt
from wsdbench.language.splitting import STRAIGHT_MARKS
from wsdbench.storage.fingerprints import Library, fingerprint
from wsdbench.storage.hashing import digest, remembered
from wsdbench.storage.plugin_code import code_version, is_plugin
from wsdbench.task import universal_pos

if TYPE_CHECKING:
    from wsdbench.language.lexicon import Lexicon

Reading: TypeAlias = tuple[str, str]
"""A lemma and a part of speech that a word of a text may have."""


class Inflection(NamedTuple):
    """The regular inflections. A rule is a part of speech, an ending, and what replaces that in
    the lemma. A form that has one of the `exceptions` as its ending, or is shorter than
    `shortest_form`, is taken for no inflection."""

    rules: Sequence[tuple[str, str, str]] = ()
    exceptions: tuple[str, ...] = ()
    shortest_form: int = 1


class Pipeline(Protocol):
    """A spaCy pipeline, which is loaded when it is first needed."""

    @property
    def name(self) -> str:
        """With its version."""

    def load(self) -> Any: ...


@dataclass(frozen=True)
class Language:
    """As it stands, this trusts the pipeline's tags and lemmas, and has no rules of its own. A
    language that needs some overrides these methods, as `english.py` does."""

    code: str
    name: str
    pipeline: Pipeline

    @property
    def version(self) -> str:
        kind: Any = type(self)
        users_rules = [code_version(kind)] if is_plugin(kind) else []
        return digest(self.code, self.pipeline.name, *users_rules)

    @property
    def fingerprint(self) -> str:
        """Of all that shapes the tags of a text."""
        return fingerprint(type(self), self.version, Library("spacy"))

    def stop_words(self) -> Iterable[str]:
        """spaCy's list. It is in spaCy's code, so it does not vary with downloaded data."""

        def ask_spacy() -> list[str]:
            from spacy.util import get_lang_class

            return sorted(get_lang_class(self.code).Defaults.stop_words)

        return remembered(["stop words", self.code, Library("spacy").fingerprint], ask_spacy)

    def inflection(self) -> Inflection:
        return Inflection()

    def infinitive_marker(self) -> list[str]:
        """The words before a verb where a dictionary names it."""
        return []

    def plain(self, text: str) -> str:
        """Text as an inventory of this language spells it."""
        return unicodedata.normalize("NFC", spelt(text.translate(STRAIGHT_MARKS)))

    def split_sentences(self, paragraph: str) -> list[str]:
        """Roughly and quickly, for a large corpus."""
        return re.split(r"(?<=[.!?])\s+", paragraph)

    def pos_of(self, token: Any) -> str:
        """A spaCy token's part of speech."""
        return universal_pos(token.pos_)

    def readings(self, token: Any, lexicon: "Lexicon") -> Iterable[Reading]:
        """What a spaCy token may be, best first. The first that the inventory has is taken."""
        return [(self.plain(text), self.pos_of(token)) for text in (token.lemma_, token.text)]

    def multiword_readings(self, tokens: Sequence[Any], lexicon: "Lexicon") -> Iterable[Reading]:
        """Likewise for several tokens as one word."""
        return lexicon.analyses(self.plain(text_of(tokens)))


def text_of(tokens: Sequence[Any]) -> str:
    return "".join([*(token.text_with_ws for token in tokens[:-1]), tokens[-1].text])
