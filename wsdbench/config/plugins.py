"""A user's own system: that it is the one that they meant, and the files that its settings name."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from wsdbench.errors import require
from wsdbench.plumbing.files import visible_files
from wsdbench.plumbing.redaction import is_secret
from wsdbench.plumbing.source_code import file_of
from wsdbench.storage.hashing import sha256


def require_unshadowed(name: str, target: Any, config_dirs: Sequence[Path]) -> None:
    """Python would run the first module of that name, and say nothing."""
    module = name.replace(":", ".").partition(".")[0]
    files = [folder / f"{module}.py" for folder in config_dirs]
    present = [path.resolve() for path in files if path.is_file()]
    if present and getattr(target, "__module__", None) == module:
        require(
            present == [file_of(target)],
            f"{present[-1]} has the name of another module. Rename it, and its _target_.",
        )


def file_hashes(name: str, value: Any) -> Iterator[str]:
    """Of each file that a setting names, and each file in a folder that is a `path` or `model`."""
    if is_secret(name, value) or is_secret(re.sub(r"(?<!^key)_(file|path)$", "", name)):
        return
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from file_hashes(str(key), inner)
    elif isinstance(value, list):
        for inner in value:
            yield from file_hashes(name, inner)
    elif isinstance(value, str) and os.path.isfile(value):  # noqa: PTH113  (it never raises)
        yield sha256(Path(value))
    elif isinstance(value, str) and name in ("path", "model") and os.path.isdir(value):  # noqa: PTH112
        yield from (sha256(Path(value, file)) for file, _ in visible_files(Path(value)))
