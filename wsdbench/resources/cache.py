"""The cache of derived data: built once, atomically, and never trusted when stale or damaged."""

import hashlib
import json
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from wsdbench.arrays import Arrays
from wsdbench.errors import WsdError
from wsdbench.files import reading, scratch_beside, share_as_its_folder, write_text

SETTLED_SECONDS = 2

log = logging.getLogger(__name__)


def cache_root() -> Path:
    return Path(os.environ.get("WSDBENCH_CACHE") or user_cache_path("wsdbench")).absolute()


def digest(*values: object) -> str:
    """A short hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


def sha256(path: Path) -> str:
    """A file's SHA-256, remembered until the file is touched."""
    with reading(path):
        stat = path.stat()
        # A second change within one tick of the file system's clock would leave no trace.
        if abs(time.time() - stat.st_ctime) < SETTLED_SECONDS:
            return _hashed(path)
        identity = stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns
        return _remembered(path.absolute(), stat.st_size, identity)


@lru_cache(2**12)
def _remembered(path: Path, size: int, identity: object) -> str:
    memo = cache_root() / "hashes" / digest(str(path), size, identity)
    with suppress(OSError, ValueError):
        return str(json.loads(memo.read_bytes()))
    value = _hashed(path)
    if size > 2_000_000:
        with suppress(WsdError):  # a read-only cache only costs time
            write_text(memo, json.dumps(value))
    return value


def _hashed(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def version_of(path: Path) -> str:
    """A short hash of a file, or of all the files in a folder."""
    if not path.is_dir():
        return sha256(path)[:12]
    files = sorted(file for file in path.rglob("*") if file.is_file())
    return digest([(file.relative_to(path).as_posix(), sha256(file)) for file in files])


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

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with BuildClock.running(), FileLock(path.with_name(f".{path.name}.lock")):
            yield
    except OSError as error:
        raise WsdError(
            f"Cannot write to the cache in {cache_root()}: {error.strerror or error}. "
            "Free some space, or set WSDBENCH_CACHE to a folder that you can write to."
        ) from error


def cached_folder(name: str, inputs: object, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills. `inputs` is all it depends on, with a schema number."""
    folder = cache_root() / f"{name}-{digest(inputs)}"
    if _is_whole(folder):
        return folder
    with writing(folder):
        if not _is_whole(folder):  # another process may have built it while we waited
            log.info("Building the %s cache (once)", name)
            for remains in [folder, *folder.parent.glob(f".{folder.name}.*.tmp")]:
                shutil.rmtree(remains, ignore_errors=True)
            scratch = scratch_beside(folder)
            try:
                scratch.mkdir()
                build(scratch)
                files = [path for path in scratch.rglob("*") if path.is_file()]
                for path in files:
                    share_as_its_folder(path)
                hashes = {path.relative_to(scratch).as_posix(): sha256(path) for path in files}
                (scratch / "hashes.json").write_text(json.dumps(hashes))
                scratch.rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return folder


def cached_arrays(name: str, inputs: object, build: Callable[[], Arrays]) -> Arrays:
    """The arrays that `build` returns, memory-mapped from the cache."""
    return load_arrays(cached_folder(name, inputs, lambda folder: save_arrays(folder, build())))


def save_arrays(folder: Path, arrays: Arrays) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def load_arrays(folder: Path) -> Arrays:
    # asarray drops the memmap subclass, whose indexing is several times slower.
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}


def _is_whole(folder: Path) -> bool:
    try:
        hashes = json.loads((folder / "hashes.json").read_bytes())
        return all(sha256(folder / name) == value for name, value in hashes.items())
    except (OSError, ValueError, AttributeError, WsdError):
        return False
