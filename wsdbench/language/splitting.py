"""Splitting text into words without a pipeline, which would be too slow for glosses and corpora."""

import re

STRAIGHT_MARKS = str.maketrans("‘’“”\u2010\u2011", "''\"\"--")
STRAIGHT_MARKS |= dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)  # spaCy fails on half a surrogate
# spaCy's tokeniser is quadratic in the length of what lies between two spaces.
UNSPACED_PIECE = re.compile(r"[^\s\ufeff]{1,100}")

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_WORD_OR_BREAK = re.compile(rf"{_WORD.pattern}|[,;:()!?]")
_WORD_OR_ANY_MARK = re.compile(rf"{_WORD.pattern}|\S")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def split_words_and_breaks(text: str) -> list[str]:
    """With the punctuation marks that no multiword spans."""
    return _WORD_OR_BREAK.findall(text)


def split_tokens(text: str) -> list[str]:
    """With every punctuation mark."""
    return _WORD_OR_ANY_MARK.findall(text)
