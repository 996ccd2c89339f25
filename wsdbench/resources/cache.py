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
from tempfile import TemporaryDirectory

import numpy as np
from platformdirs import user_cache_path

from wsdbench.arrays import Arrays
from wsdbench.errors import WsdError
from wsdbench.files import reading, scratch_beside, write_text
from wsdbench.resources.sharing import is_read_only, make_folder, share

SETTLED_SECONDS = 2

log = logging.getLogger(__name__)

_hashes: dict[Path, str] = {}
# What a read-only cache could not take, by the place that it would have had there.
_unsaved_arrays: dict[Path, Arrays] = {}
_unsaved_folders: dict[Path, TemporaryDirectory[str]] = {}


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
        return _settled(path.absolute(), stat.st_size, identity)


@lru_cache(2**12)
def _settled(path: Path, size: int, identity: object) -> str:
    if size < 2_000_000:
        return _hashed(path)
    return remembered([str(path), size, identity], lambda: _hashed(path))


def _hashed(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def remembered(inputs: object, compute: Callable[[], str]) -> str:
    """A hash that is slow to compute, and depends on `inputs` alone."""
    memo = cache_root() / "hashes" / digest(inputs)
    if memo not in _hashes:
        try:
            _hashes[memo] = str(json.loads(memo.read_bytes()))
        except (OSError, ValueError):
            _hashes[memo] = compute()
            with suppress(OSError, WsdError):  # a read-only cache only costs time
                make_folder(memo.parent, cache_root())
                write_text(memo, json.dumps(_hashes[memo]))
                share(memo)
    return _hashes[memo]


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


class ReadOnlyCacheError(WsdError):
    """This user may not write to the cache."""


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


def cached_folder(name: str, inputs: object, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills. `inputs` is all it depends on, with a schema number."""
    folder = cache_root() / f"{name}-{digest(inputs)}"
    if folder not in _unsaved_folders:
        with suppress(ReadOnlyCacheError):
            return _built(name, folder, build)
        log.info("Building %s for this run only, since the cache is read-only", name)
        temporary = TemporaryDirectory(prefix="wsdbench-")  # deleted when the process ends
        with BuildClock.running():
            build(Path(temporary.name))
        _unsaved_folders[folder] = temporary
    return Path(_unsaved_folders[folder].name)


def cached_arrays(name: str, inputs: object, build: Callable[[], Arrays]) -> Arrays:
    """The arrays that `build` returns, memory-mapped from the cache."""
    folder = cache_root() / f"{name}-{digest(inputs)}"
    if folder not in _unsaved_arrays:
        with suppress(ReadOnlyCacheError):
            return load_arrays(_built(name, folder, lambda scratch: save_arrays(scratch, build())))
        log.info("Building %s in memory, since the cache is read-only", name)
        with BuildClock.running():
            _unsaved_arrays[folder] = build()
    return _unsaved_arrays[folder]


def _built(name: str, folder: Path, build: Callable[[Path], None]) -> Path:
    if _is_whole(folder):
        return folder
    with writing(folder):
        if not _is_whole(folder):  # another process may have built it while we waited
            for remains in [folder, *folder.parent.glob(f".{folder.name}.*.tmp")]:
                shutil.rmtree(remains, ignore_errors=True)
            scratch = scratch_beside(folder)
            try:
                make_folder(scratch, cache_root())
                log.info("Building the %s cache (once)", name)
                build(scratch)
                files = [path for path in scratch.rglob("*") if path.is_file()]
                hashes = {path.relative_to(scratch).as_posix(): _hashed(path) for path in files}
                (scratch / "hashes.json").write_text(json.dumps(hashes))
                share(scratch)
                scratch.rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return folder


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
