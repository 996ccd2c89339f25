"""A cache of one array for each name, filled a batch at a time as the names are needed."""

import errno
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.progress import progress
from wsdbench.storage.fingerprints import fingerprint
from wsdbench.storage.location import BuildClock, ReadOnlyCacheError, cache_root, writing
from wsdbench.storage.sharing import share

_unsaved = defaultdict[Path, dict[str, bytes]](dict)  # what a read-only cache could not take


class Store:
    """Each batch is saved as it is made, so an interrupted build resumes. As for any entry of the
    cache, the key is the `fingerprint` of `build` and of the `dependencies`."""

    def __init__(
        self, name: str, shape: tuple[int, ...], dtype: type, *dependencies: object
    ) -> None:
        self._name, self._shape, self._dtype = name, shape, dtype
        self._dependencies = shape, np.dtype(dtype).name, *dependencies

    def get(
        self, names: Iterable[str], build: Callable[[Sequence[str]], Iterable[Array]], batch: int
    ) -> dict[str, Array]:
        """The arrays of `names`. `build` makes those of up to `batch` missing ones."""
        path = cache_root() / f"{self._name}-{fingerprint(build, *self._dependencies)}.sqlite"
        wanted, unsaved = list(dict.fromkeys(names)), _unsaved[path]
        found = _read(path, wanted) | {name: unsaved[name] for name in wanted if name in unsaved}
        missing = [name for name in wanted if name not in found]

        def make(names: list[str]) -> dict[str, bytes]:
            arrays = zip(names, build(names), strict=True)
            return {name: array.astype(self._dtype).tobytes() for name, array in arrays}

        for at in progress(range(len(missing)), f"Building {self._name} (once)"):
            if at % batch == 0:
                found |= _fill(path, missing[at : at + batch], make)
        return {
            name: np.frombuffer(found[name], self._dtype).reshape(self._shape) for name in wanted
        }


def _fill(
    path: Path, names: list[str], make: Callable[[list[str]], dict[str, bytes]]
) -> dict[str, bytes]:
    with suppress(ReadOnlyCacheError), writing(path):
        found = _read(path, names)  # another process may have made them while we waited
        if missing := [name for name in names if name not in found]:
            path.open("ab").close()  # so that a refusal comes before the work
            share(path)
            found |= (made := make(missing))
            _save(path, made)
        return found
    with BuildClock.running():
        _unsaved[path] |= (made := make(names))
    return made


def _read(path: Path, names: list[str]) -> dict[str, bytes]:
    if not path.exists():
        return {}
    query = "SELECT name, data, checksum FROM arrays WHERE name = ?"
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.execute("BEGIN")
            rows = [row for name in names for row in database.execute(query, [name])]
    except sqlite3.DatabaseError:
        return {}
    return {name: data for name, data, checksum in rows if zlib.crc32(data) == checksum}


def _save(path: Path, arrays: dict[str, bytes]) -> None:
    try:
        _write(path, arrays)
    except sqlite3.OperationalError as error:
        is_refusal = error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN"))
        raise OSError(errno.EROFS if is_refusal else errno.EIO, str(error)) from error
    except sqlite3.DatabaseError:  # damaged
        path.write_bytes(b"")
        _write(path, arrays)


def _write(path: Path, arrays: dict[str, bytes]) -> None:
    with closing(sqlite3.connect(path, timeout=60)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS arrays (name TEXT UNIQUE, data, checksum)")
        rows = [(name, data, zlib.crc32(data)) for name, data in arrays.items()]
        database.executemany("INSERT OR REPLACE INTO arrays VALUES (?, ?, ?)", rows)
