"""The spaCy component `wsdbench`, which sets `token._.sense` and `doc._.senses`."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token


# spaCy imports this file whenever it starts, so the rest of wsdbench is imported on use.
@Language.factory("wsdbench", default_config={"system": None, "settings": {}})
def make_component(
    nlp: Language, name: str, system: str | None, settings: dict[str, Any]
) -> "Component":
    return Component(system, settings)


class Component:
    def __init__(self, system: str | None, settings: dict[str, Any]) -> None:
        from wsdbench.config.settings import holds_secret
        from wsdbench.errors import require
        from wsdbench.tagger import Tagger

        require(
            not holds_secret(settings),
            "spaCy saves a component's settings with the pipeline, so they may hold no secret. "
            "Write it in the system's YAML file as ${oc.env:NAME}, and set that variable.",
        )
        self._arguments = system, settings
        self._tagger = Tagger(system, **settings)
        Token.set_extension("sense", default=None, force=True)
        Doc.set_extension("senses", default=None, force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the system for itself, from the same cache."""
        return Component, self._arguments

    def __call__(self, doc: Doc) -> Doc:
        (tagged,) = self.pipe([doc])
        return tagged

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """Batches go by the amount of text, so `batch_size` has no say."""
        from wsdbench.text.formats.reading import record_of_string
        from wsdbench.text.formats.record import Record
        from wsdbench.text.marked import Marks
        from wsdbench.text.wishes import Wishes

        loaded, waiting = self._tagger.loaded, deque[Doc]()

        def record_of(doc: Doc) -> Record:
            waiting.append(doc)
            record = record_of_string(doc.text, "text", "A document")
            record.constrain = Marks(doc, loaded.lexicon.inventory).constrain
            return record

        for words in self._tagger.tag_records(map(record_of, docs), Wishes(loaded)):
            doc = waiting.popleft()
            doc._.senses = [dict(vars(word)) for word in words]  # plain, so that it can be saved
            for word in words:
                for start, end in word.spans:
                    for token in doc.char_span(start, end, alignment_mode="contract") or ():
                        token._.sense = token._.sense or (None if token.is_space else word.sense)
            yield doc
