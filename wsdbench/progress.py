"""Progress bars, on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    # A log file keeps every redraw, so it gets few.
    seconds = 0.5 if sys.stderr.isatty() else 5.0
    return tqdm(items, label, total, leave=False, delay=seconds, mininterval=seconds)
