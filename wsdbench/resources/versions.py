"""Hashes of what a resource holds, which are the same however it was packed."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from importlib.resources.abc import Traversable
from pathlib import Path

from wsdbench.files import open_bytes, reading, uncompressed
from wsdbench.resources.cache import SETTLED_SECONDS, digest, remembered, sha256
from wsdbench.resources.downloads import opened


def version_of(file: Path) -> str:
    """A short hash of a file, after any decompression."""

    def unpacked() -> str:
        with reading(file), open_bytes(file) as stream:
            hashed = hashlib.sha256()
            while block := stream.read(2**20):
                hashed.update(block)
            return hashed.hexdigest()

    is_plain = uncompressed(file) == file
    return (sha256(file) if is_plain else remembered(["unpacked", sha256(file)], unpacked))[:12]


def package_version(package: Path, only: Sequence[str] = ("*",), skip: Sequence[str] = ()) -> str:
    """A short hash of the `package_files` of one of NLTK's packages, zipped or not."""

    def hashed() -> str:
        with opened(package) as folder:
            files = package_files(folder, only, skip)
            return digest({name: hashlib.sha256(f.read_bytes()).hexdigest() for name, f in files})

    if package.is_file():
        return remembered([sha256(package), only, skip], hashed)
    with reading(package):
        stats = {name: (package / name).stat() for name, _ in package_files(package, only, skip)}
    if any(abs(time.time() - stat.st_ctime) < SETTLED_SECONDS for stat in stats.values()):
        return hashed()
    stamps = {name: (s.st_ino, s.st_size, s.st_ctime_ns) for name, s in stats.items()}
    return remembered([str(package.absolute()), stamps], hashed)


def package_files(
    folder: Traversable, only: Sequence[str] = ("*",), skip: Sequence[str] = (), prefix: str = ""
) -> Iterator[tuple[str, Traversable]]:
    """The files whose names fit a pattern of `only` and are not in `skip`, with their paths.

    Hidden files, which file managers leave behind, are no part of a package.
    """
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name in skip:
            continue
        if entry.is_dir():
            yield from package_files(entry, only, skip, f"{prefix}{entry.name}/")
        elif any(fnmatchcase(entry.name, pattern) for pattern in only):
            yield prefix + entry.name, entry
