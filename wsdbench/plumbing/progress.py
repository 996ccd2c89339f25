"""Progress bars, on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterable
from threading import RLock
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


class _Bar(tqdm):  # type: ignore[type-arg]
    """tqdm's own lock is a semaphore, which it makes as a file outside our cache."""


_Bar.set_lock(RLock())


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    # A log file keeps every redraw, so it gets few.
    seconds = 0.5 if sys.stderr.isatty() else 5.0
    return _Bar(items, label, total, leave=False, delay=seconds, mininterval=seconds)
