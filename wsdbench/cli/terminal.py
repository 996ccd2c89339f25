"""Standard error, through which no secret and no control character from a user's file passes."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any, TextIO, cast

from wsdbench.plumbing.redaction import hide, is_secret, printable, redacted

SHORTEST_KEY = 12  # characters; a shorter value is more likely a switch, as in USE_AUTH=true


@contextmanager
def guarded_stderr() -> Iterator[None]:
    """Log to standard error, and redact all that goes there: libraries' warnings too."""
    for name, value in os.environ.items():
        if is_secret(name) and len(value) >= SHORTEST_KEY and name != "PWD":
            hide(value)
    with redirect_stderr(cast(TextIO, _Redacting(sys.stderr))):
        log, handler = logging.getLogger("wsdbench"), logging.StreamHandler()
        handler.setFormatter(_Printable())
        log.handlers, log.propagate = [handler], False
        log.setLevel(logging.INFO)
        yield


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable_lines(super().format(record))


class _Redacting:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(redacted(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
