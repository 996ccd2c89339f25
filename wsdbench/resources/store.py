"""A cache of one array for each name, filled a batch at a time as the names are needed."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

import numpy as np

from wsdbench.arrays import Array
from wsdbench.progress import progress
from wsdbench.resources.cache import cache_root, digest, writing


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
        found = self._read(wanted)
        missing = [name for name in wanted if name not in found]
        for at in progress(range(len(missing)), self._label):
            if at % batch == 0:
                found |= self._fill(missing[at : at + batch], build)
        return {
            name: np.frombuffer(found[name], self._dtype).reshape(self._shape) for name in wanted
        }

    def _fill(
        self,
        names: list[str],
        build: Callable[[Sequence[str]], Iterable[Array]],
    ) -> dict[str, bytes]:
        with writing(self._path):
            found = self._read(names)  # another process may have made them while we waited
            if missing := [name for name in names if name not in found]:
                arrays = zip(missing, build(missing), strict=True)
                made = {name: array.astype(self._dtype).tobytes() for name, array in arrays}
                try:
                    self._write(made)
                except sqlite3.OperationalError as error:
                    raise OSError(str(error)) from error
                except sqlite3.DatabaseError:  # damaged
                    self._path.unlink()
                    self._write(made)
                found |= made
        return found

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
