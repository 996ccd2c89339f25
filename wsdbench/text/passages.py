"""Cutting a stream of text into passages, so that it is never all in memory."""

import re
from collections.abc import Iterator
from typing import TextIO

from wsdbench.errors import require
from wsdbench.files import NOT_TEXT

PASSAGE_CHARACTERS = 20_000
PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)\s*[\r\n]")
# Where to cut, best first: between paragraphs, between sentences, between lines, between words.
_BREAKS = (PARAGRAPH_BREAK, *map(re.compile, [r"[.!?][\"'”’)]*\s", r"\n", r"\s"]))


def passages(stream: TextIO, name: str) -> Iterator[tuple[int, str]]:
    """Each passage, with its offset in the stream."""
    offset, text = 0, ""
    while text := text + stream.read(PASSAGE_CHARACTERS - len(text)):
        require("\0" not in text, f"{name}: {NOT_TEXT}")
        end = len(text)
        if end == PASSAGE_CHARACTERS:
            cuts = ([match.end() for match in own.finditer(text, end // 2)] for own in _BREAKS)
            end = next((own[-1] for own in cuts if own), end)
        yield offset, text[:end]
        offset, text = offset + end, text[end:]
