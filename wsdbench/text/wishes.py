"""What a user asks of the tagger, beside the text."""

import logging
from collections.abc import Callable, Iterable, Sequence
from numbers import Real

from wsdbench.declaration import LoadedSystem
from wsdbench.errors import require
from wsdbench.language.readings.reader import OpenToken, reader_of
from wsdbench.language.readings.selection import Selected
from wsdbench.task import CalibratedSystem, Sense
from wsdbench.text.known import KnownSenses

log = logging.getLogger(__name__)


class Wishes:
    def __init__(
        self,
        loaded: LoadedSystem,
        known: KnownSenses | None = None,
        only: str | Iterable[str] | None = None,
        min_confidence: float | None = None,
        backoff: bool = True,
        warn: Callable[[str], None] = lambda message: log.warning("%s", message),
        terms_only: bool = False,
    ) -> None:
        self._inventory, self._terms_only = loaded.lexicon.inventory, terms_only
        require(
            self._inventory.terms or not terms_only,
            "--glossary-only needs a glossary. Add --glossary FILE.",
        )
        self.known, self.backoff = known or KnownSenses(loaded.lexicon), backoff
        self._proposer = reader_of(loaded.lexicon).proposer
        self.min_confidence = _checked(min_confidence, loaded)
        words = list(only) if isinstance(only, Iterable) and not isinstance(only, str) else [only]
        require(
            only is None or all(isinstance(word, str) for word in words),
            "Give `only` a word, or a list of words.",
        )
        self._only = None if only is None else {self._proposer.plain(str(w).strip()) for w in words}
        for word in sorted(self._only or ()):
            if not self._proposer.analyses(word):
                warn(f"{loaded.lexicon.inventory.title} has no word {word!r}")

    def allows(self, sense: Sense) -> bool:
        return not self._terms_only or self._inventory.is_term(sense.synset)

    def wants(self, word: Selected) -> bool:
        if not any(map(self.allows, word.reading.senses)):
            return False
        later = word.reading.lemma.partition("_")[2] if len(word.pieces) > 1 else ""
        names = word.reading.lemma, word.token.text, f"{word.token.text} {later}"  # "called off"
        return self._only is None or not self._only.isdisjoint(map(self._proposer.plain, names))

    def may_want(self, sentence: Sequence[OpenToken]) -> bool:
        """Whether it could have a wanted word, however it is read."""
        readings = (r for word in sentence for one in word.choices for r in one.readings)
        if not any(self.allows(sense) for reading in readings for sense in reading.senses):
            return False
        if self._only is None:
            return True
        lemmas = {r.lemma for word in sentence for one in word.choices for r in one.readings}
        wanted = {lemma for word in self._only for lemma, _ in self._proposer.analyses(word)}
        forms = {self._proposer.plain(word.token.text) for word in sentence}
        return bool(lemmas & wanted or forms & self._only)


def _checked(min_confidence: float | None, loaded: LoadedSystem) -> float:
    if min_confidence is None:
        return 0.0
    require(
        isinstance(min_confidence, Real) and 0 <= min_confidence <= 1,
        f"The least confidence is {min_confidence!r}. Give a number from 0 to 1, such as 0.8.",
    )
    require(
        not min_confidence or isinstance(loaded.system, CalibratedSystem),
        f"{loaded.name} gives no confidence. Choose a system that does, such as fusion_open.",
    )
    return float(min_confidence)
