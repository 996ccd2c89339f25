"""Hashes of values and of files."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from wsdbench.errors import WsdError
from wsdbench.plumbing.files import open_bytes, reading, uncompressed, write_text
from wsdbench.storage.location import cache_root
from wsdbench.storage.sharing import make_folder, share

SETTLED_SECONDS = 2  # a second change within one tick of the file system's clock leaves no trace

Value = TypeVar("Value")

_remembered: dict[Path, Any] = {}


def digest(*values: object) -> str:
    """A short hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


def hash_of_arrays(arrays: Mapping[str, Any]) -> str:
    return digest({key: hashlib.sha256(one.tobytes()).hexdigest() for key, one in arrays.items()})


def sha256(path: Path) -> str:
    """A file's SHA-256, remembered until the file is touched."""
    with reading(path):
        stat = path.stat()
        if not has_settled(stat):
            return fresh_sha256(path)
        identity = stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns
        return _settled_sha256(path.absolute(), stat.st_size, identity)


def fresh_sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def has_settled(stat: os.stat_result) -> bool:
    return abs(time.time() - stat.st_ctime) >= SETTLED_SECONDS


def content_version(file: Path) -> str:
    """A short hash of a file, after any decompression."""

    def unpacked() -> str:
        with reading(file), open_bytes(file) as stream:
            hashed = hashlib.sha256()
            while block := stream.read(2**20):
                hashed.update(block)
            return hashed.hexdigest()

    is_plain = uncompressed(file) == file
    return (sha256(file) if is_plain else remembered(["unpacked", sha256(file)], unpacked))[:12]


def remembered(inputs: object, compute: Callable[[], Value]) -> Value:
    """A small value that JSON can hold, is slow to compute, and depends on `inputs` alone."""
    memo = cache_root() / "memos" / digest(inputs)
    if memo not in _remembered:
        try:
            _remembered[memo] = json.loads(memo.read_bytes())
        except (OSError, ValueError):
            _remembered[memo] = compute()
            with suppress(OSError, WsdError):  # a read-only cache only costs time
                make_folder(memo.parent, cache_root())
                write_text(memo, json.dumps(_remembered[memo]))
                share(memo)
    return cast(Value, _remembered[memo])


@lru_cache(2**12)
def _settled_sha256(path: Path, size: int, identity: object) -> str:
    if size < 2_000_000:
        return fresh_sha256(path)
    return remembered([str(path), size, identity], lambda: fresh_sha256(path))
