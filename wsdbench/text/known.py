"""Senses that the user knows already."""

import logging
from collections.abc import Mapping
from typing import Any

from wsdbench.errors import WsdError, require
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Token
from wsdbench.text.words import plain, with_sense

log = logging.getLogger(__name__)


class KnownSenses:
    """Keys or synset names, by a word's offset, or by the word or its lemma."""

    def __init__(self, senses: Mapping[Any, str] | None = None) -> None:
        require(isinstance(senses, Mapping | None), "Give known senses as {word or offset: sense}.")
        self._wordnet = load_wordnet()
        self._senses: dict[Any, str] = {}
        self._unused: dict[Any, None] = {}
        for place, name in (senses or {}).items():
            self.add(place, name)

    def add(self, place: int | str, name: str) -> None:
        place = plain(place) if isinstance(place, str) else place
        synset = self._wordnet.existing_synset(str(name))
        require(
            self._wordnet.synset(self._senses.setdefault(place, name)) == synset,
            f"{place!r} is given two known senses. Keep one, or name each occurrence's offset.",
        )
        self._unused[place] = None

    def applied(self, token: Token, offset: int) -> Token:
        name = token.sense
        for place in (offset, plain(token.text), plain(token.lemma)) if self._senses else ():
            if place in self._senses:
                name = name or self._senses[place]
                self._unused.pop(place, None)
        if name is None:
            return token
        if known := with_sense(token, self._wordnet.existing_synset(name), self._wordnet):
            return known
        raise WsdError(f"{name} is not a sense of {token.text!r}. Give one of that word's senses.")

    def report_unused(self) -> None:
        for place in self._unused:
            log.warning("The known sense for %r fits no word, or start of one, in the text", place)
