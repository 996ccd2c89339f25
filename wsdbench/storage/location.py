"""Where the cache is, and the right to write to it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from wsdbench.errors import WsdError
from wsdbench.storage.sharing import is_read_only, make_folder, share


class ReadOnlyCacheError(WsdError):
    """This user may not write to the cache."""


def cache_root() -> Path:
    return Path(os.environ.get("WSDBENCH_CACHE") or user_cache_path("wsdbench")).absolute()


class BuildClock:
    """The seconds that this process has spent filling the cache, which a run's time leaves out."""

    seconds = 0.0

    @classmethod
    @contextmanager
    def running(cls) -> Iterator[None]:
        before, start = cls.seconds, time.perf_counter()
        try:
            yield
        finally:
            cls.seconds = before + time.perf_counter() - start  # nested builds count once


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Be the only process that writes this entry of the cache."""
    from filelock import FileLock

    lock = path.with_name(f".{path.name}.lock")
    try:
        make_folder(path.parent, cache_root())
        mode = path.parent.stat().st_mode & 0o666 | 0o600
        with BuildClock.running(), FileLock(lock, mode=mode):
            share(lock)
            yield
    except OSError as error:
        raise (ReadOnlyCacheError if is_read_only(error) else WsdError)(
            f"Cannot write to the cache in {cache_root()}: {error.strerror or error}. "
            "Free some space, or set WSDBENCH_CACHE to a folder that you can write to."
        ) from error
