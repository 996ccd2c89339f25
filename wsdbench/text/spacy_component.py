"""The spaCy component `wsdbench`, which sets `token._.sense` and `doc._.senses`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token


# spaCy imports this file whenever it starts, so the rest of wsdbench is imported on use.
@Language.factory("wsdbench", default_config={"system": None, "settings": {}})
def make_component(
    nlp: Language, name: str, system: str | None, settings: dict[str, Any]
) -> Callable[[Doc], Doc]:
    from dataclasses import asdict

    from wsdbench.api import DEFAULT_TAGGER, load_system
    from wsdbench.errors import require
    from wsdbench.text.analysis import sentences_of
    from wsdbench.text.known import KnownSenses
    from wsdbench.text.tagging import tag_sentences

    loaded = load_system(system or DEFAULT_TAGGER, **settings)
    Token.set_extension("sense", default=None, force=True)
    Doc.set_extension("senses", default=None, force=True)

    def component(doc: Doc) -> Doc:
        require(
            not len(doc) or (doc.has_annotation("POS") and doc.has_annotation("LEMMA")),
            "The wsdbench component needs tags and lemmas. Add it after a tagger and a lemmatizer.",
        )
        known = KnownSenses({token.idx: token._.sense for token in doc if token._.sense})
        words = tag_sentences(loaded.system, sentences_of(doc), doc.text, known)
        doc._.senses = [asdict(word) for word in words]  # plain data, so that a Doc can be saved
        for word in words:
            for token in doc.char_span(word.start, word.end) or ():
                token._.sense = word.sense
        return doc

    return component
