"""The cache of derived data: built once, atomically, and never trusted when stale or damaged.

An entry is keyed by the `fingerprint` of its `build` function and of its `dependencies`.
"""

import json
import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from wsdbench.errors import WsdError
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.files import scratch_beside
from wsdbench.storage.fingerprints import fingerprint
from wsdbench.storage.hashing import fresh_sha256, sha256
from wsdbench.storage.location import BuildClock, ReadOnlyCacheError, cache_root, writing
from wsdbench.storage.sharing import make_folder, share

log = logging.getLogger(__name__)

# What a read-only cache could not take, by the place that it would have had there.
_unsaved_arrays: dict[Path, Arrays] = {}
_unsaved_folders: dict[Path, TemporaryDirectory[str]] = {}


class CachedArrays(dict[str, Array]):
    """Arrays by name. Whatever is derived from them can depend on their `fingerprint`."""

    def __init__(self, arrays: Arrays, fingerprint: str) -> None:
        super().__init__(arrays)
        self.fingerprint = fingerprint


def cached_arrays(name: str, build: Callable[[], Arrays], *dependencies: object) -> CachedArrays:
    """The arrays that `build` returns, memory-mapped from the cache."""
    key = fingerprint(build, *dependencies)
    folder = cache_root() / f"{name}-{key}"
    if folder not in _unsaved_arrays:
        with suppress(ReadOnlyCacheError):
            _ensure_built(name, folder, lambda scratch: save_arrays(scratch, build()))
            return CachedArrays(load_arrays(folder), key)
        log.info("Building %s in memory, since the cache is read-only", name)
        with BuildClock.running():
            _unsaved_arrays[folder] = build()
    return CachedArrays(_unsaved_arrays[folder], key)


def cached_folder(name: str, build: Callable[[Path], None], *dependencies: object) -> Path:
    """The folder that `build` fills."""
    folder = cache_root() / f"{name}-{fingerprint(build, *dependencies)}"
    if folder not in _unsaved_folders:
        with suppress(ReadOnlyCacheError):
            _ensure_built(name, folder, build)
            return folder
        log.info("Building %s for this run only, since the cache is read-only", name)
        temporary = TemporaryDirectory(prefix="wsdbench-")  # deleted when the process ends
        with BuildClock.running():
            build(Path(temporary.name))
        _unsaved_folders[folder] = temporary
    return Path(_unsaved_folders[folder].name)


def save_arrays(folder: Path, arrays: Arrays) -> None:
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def load_arrays(folder: Path) -> Arrays:
    # asarray drops the memmap subclass, whose indexing is several times slower.
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}


def _ensure_built(name: str, folder: Path, build: Callable[[Path], None]) -> None:
    if _is_whole(folder):
        return
    with writing(folder):
        if _is_whole(folder):  # another process built it while we waited
            return
        for remains in [folder, *folder.parent.glob(f".{folder.name}.*.tmp")]:
            shutil.rmtree(remains, ignore_errors=True)
        scratch = scratch_beside(folder)
        try:
            make_folder(scratch, cache_root())
            log.info("Building the %s cache (once)", name)
            build(scratch)
            files = [path for path in scratch.rglob("*") if path.is_file()]
            hashes = {path.relative_to(scratch).as_posix(): fresh_sha256(path) for path in files}
            (scratch / "hashes.json").write_text(json.dumps(hashes))
            share(scratch)
            scratch.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _is_whole(folder: Path) -> bool:
    try:
        hashes = json.loads((folder / "hashes.json").read_bytes())
        return all(sha256(folder / name) == value for name, value in hashes.items())
    except (OSError, ValueError, AttributeError, WsdError):
        return False
