"""How a language's words are read: its pipeline, stop words and morphology."""

from wsdbench.language.language import Language
from wsdbench.language.lexicon import Lexicon, lexicon_of

__all__ = ["Language", "Lexicon", "lexicon_of"]
