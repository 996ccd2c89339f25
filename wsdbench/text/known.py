"""Senses that the user knows already."""

import logging
from collections.abc import Mapping
from typing import Any

from wsdbench.errors import WsdError, require
from wsdbench.language import Lexicon
from wsdbench.task import Token

log = logging.getLogger(__name__)


class KnownSenses:
    """Keys or synset names, by a word's offset, or by the word or its lemma."""

    def __init__(self, lexicon: Lexicon, senses: Mapping[Any, str] | None = None) -> None:
        require(isinstance(senses, Mapping | None), "Give known senses as {word or offset: sense}.")
        self._lexicon, self._plain = lexicon, lexicon.language.plain
        self._senses: dict[Any, str] = {}
        self._unused: dict[Any, None] = {}
        for place, name in (senses or {}).items():
            self.add(place, name)

    def add(self, place: int | str, name: str) -> None:
        place = self._plain(place) if isinstance(place, str) else place
        synset = self._synset(name)
        require(
            self._synset(self._senses.setdefault(place, name)) == synset,
            f"{place!r} is given two known senses. Keep one, or name each occurrence's offset.",
        )
        self._unused[place] = None

    def applied(self, token: Token, offset: int) -> Token:
        name = token.sense
        for place in (
            (offset, self._plain(token.text), self._plain(token.lemma)) if self._senses else ()
        ):
            if place in self._senses:
                name = name or self._senses[place]
                self._unused.pop(place, None)
        if name is None:
            return token
        if known := self._lexicon.with_sense(token, self._synset(name)):
            return known
        raise WsdError(f"{name} is not a sense of {token.text!r}. Give one of that word's senses.")

    def report_unused(self) -> None:
        for place in self._unused:
            log.warning("The known sense for %r fits no word, or start of one, in the text", place)

    def _synset(self, name: str) -> int:
        if (synset := self._lexicon.inventory.synset(str(name))) is None:
            raise self._lexicon.inventory.no_such_sense(str(name))
        return synset
