"""Senses that the user knows already."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wsdbench.errors import WsdError, require
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import Token, lemma_of
from wsdbench.text.words import plain

log = logging.getLogger(__name__)


class KnownSenses:
    """Keys or synset names, by a word's offset, or by the word or its lemma."""

    def __init__(self, senses: Mapping[Any, str] | None = None) -> None:
        require(isinstance(senses, Mapping | None), "Give known senses as {word or offset: sense}.")
        self._wordnet = load_wordnet()
        self._senses = {plain(k) if isinstance(k, str) else k: v for k, v in (senses or {}).items()}
        self._unused = dict.fromkeys(self._senses)
        for name in self._senses.values():
            self._wordnet.existing_synset(str(name))

    def applied(self, token: Token, offset: int) -> Token:
        name = token.sense
        for place in (offset, plain(token.text), plain(token.lemma)) if self._senses else ():
            if place in self._senses:
                name = name or self._senses[place]
                self._unused.pop(place, None)
        if name is None:
            return token
        wordnet = self._wordnet
        synset = wordnet.existing_synset(name)
        pos = wordnet.pos(synset)
        for lemma in (token.lemma, *dict(morphology_of(wordnet).analyses(plain(token.text)))):
            for sense in wordnet.senses(lemma, pos):
                if sense.synset == synset:
                    return replace(token, lemma=lemma_of(sense.key), pos=pos, sense=sense.key)
        raise WsdError(f"{name} is not a sense of {token.text!r}. Give one of that word's senses.")

    def report_unused(self) -> None:
        for place in self._unused:
            log.warning("The known sense for %r fits no word, or start of one, in the text", place)
