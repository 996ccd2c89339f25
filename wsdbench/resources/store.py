"""A cache of one array for each name, filled a batch at a time as the names are needed."""

import errno
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from wsdbench.arrays import Array
from wsdbench.progress import progress
from wsdbench.resources.cache import BuildClock, ReadOnlyCacheError, cache_root, digest, writing
from wsdbench.resources.sharing import share

_unsaved = defaultdict[Path, dict[str, bytes]](dict)  # what a read-only cache could not take


class Store:
    """Each batch is saved as it is made, so an interrupted build resumes."""

    def __init__(self, name: str, inputs: object, shape: tuple[int, ...], dtype: type) -> None:
        self._path = cache_root() / f"{name}-{digest(inputs, shape)}.sqlite"
        self._label, self._shape, self._dtype = f"Building {name} (once)", shape, dtype

    def get(
        self, names: Iterable[str], build: Callable[[Sequence[str]], Iterable[Array]], batch: int
    ) -> dict[str, Array]:
        """The arrays of `names`. `build` makes those of up to `batch` missing ones."""
        wanted = list(dict.fromkeys(names))
        unsaved = _unsaved[self._path]
        found = self._read(wanted) | {name: unsaved[name] for name in wanted if name in unsaved}
        missing = [name for name in wanted if name not in found]
        for at in progress(range(len(missing)), self._label):
            if at % batch == 0:
                found |= self._fill(missing[at : at + batch], build)
        return {
            name: np.frombuffer(found[name], self._dtype).reshape(self._shape) for name in wanted
        }

    def _fill(
        self, names: list[str], build: Callable[[Sequence[str]], Iterable[Array]]
    ) -> dict[str, bytes]:
        def make(missing: list[str]) -> dict[str, bytes]:
            arrays = zip(missing, build(missing), strict=True)
            return {name: array.astype(self._dtype).tobytes() for name, array in arrays}

        with suppress(ReadOnlyCacheError), writing(self._path):
            found = self._read(names)  # another process may have made them while we waited
            if missing := [name for name in names if name not in found]:
                self._path.open("ab").close()  # so that a refusal comes before the work
                share(self._path)
                found |= (made := make(missing))
                self._save(made)
            return found
        with BuildClock.running():
            _unsaved[self._path] |= (made := make(names))
        return made

    def _save(self, arrays: dict[str, bytes]) -> None:
        try:
            self._write(arrays)
        except sqlite3.OperationalError as error:
            is_refusal = error.sqlite_errorname.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN"))
            raise OSError(errno.EROFS if is_refusal else errno.EIO, str(error)) from error
        except sqlite3.DatabaseError:  # damaged
            self._path.write_bytes(b"")
            self._write(arrays)

    def _read(self, names: list[str]) -> dict[str, bytes]:
        if not self._path.exists():
            return {}
        query = "SELECT name, data, checksum FROM arrays WHERE name = ?"
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as database:
                database.execute("BEGIN")
                rows = [row for name in names for row in database.execute(query, [name])]
        except sqlite3.DatabaseError:
            return {}
        return {name: data for name, data, checksum in rows if zlib.crc32(data) == checksum}

    def _write(self, arrays: dict[str, bytes]) -> None:
        with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS arrays (name TEXT UNIQUE, data, checksum)")
            rows = [(name, data, zlib.crc32(data)) for name, data in arrays.items()]
            database.executemany("INSERT OR REPLACE INTO arrays VALUES (?, ?, ?)", rows)
