"""Which words of a document are an instance's context."""

from collections.abc import Iterable, Sequence

from wsdbench.resources.glosses import terms_of_lemma
from wsdbench.task import CONTENT_POS, Document, Token


def content_words(sentence: Sequence[Token]) -> list[Token]:
    return [token for token in sentence if token.pos in CONTENT_POS]


def window_words(document: Document, sentence: int, window: int) -> list[Token]:
    """The content words of a sentence and of `window` sentences on each side."""
    nearby = document.sentences[max(sentence - window, 0) : sentence + window + 1]
    return [token for own in nearby for token in content_words(own)]


def terms_of(words: Iterable[Token]) -> list[str]:
    """The words in the form that glosses have them."""
    return [term for word in words for term in terms_of_lemma(word.lemma)]
