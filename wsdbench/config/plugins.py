"""Hashes of a user's own system, so that its signature changes whenever its answers can."""

import ast
import inspect
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from wsdbench.errors import require
from wsdbench.files import reading
from wsdbench.redaction import is_secret
from wsdbench.resources.cache import digest, sha256
from wsdbench.resources.versions import package_files


def is_plugin(target: Any) -> bool:
    return str(getattr(target, "__module__", "")).partition(".")[0] != "wsdbench"


def require_unshadowed(name: str, target: Any, config_dirs: Sequence[Path]) -> None:
    """Python would run the first module of that name, and say nothing."""
    module = name.replace(":", ".").partition(".")[0]
    own = [folder / f"{module}.py" for folder in config_dirs]
    present = [path.resolve() for path in own if path.is_file()]
    if present and getattr(target, "__module__", None) == module:
        require(
            present == [_file_of(target)],
            f"{present[-1]} has the name of another module. Rename it, and its _target_.",
        )


@cache  # the code that runs is that of the first import, whatever happens to the files later
def code_version(target: Any) -> str:
    """A hash of the file that defines `target`, and of the user's files that it imports."""
    name = f"{target.__module__}.{getattr(target, '__qualname__', '')}"
    if (file := _file_of(target)) is None:  # typed at a prompt, or compiled
        return digest(name)
    depth = target.__module__.count(".") + (file.name == "__init__.py")
    root = file.parents[depth]
    is_installed = root.name in ("site-packages", "dist-packages")
    sources, waiting = dict[Path, str](), [file]
    while waiting:
        if (path := waiting.pop()) not in sources:
            with reading(path):
                sources[path] = decode_source(path.read_bytes())
            for parts in _imports(sources[path], path.relative_to(root).parts[:-1]):
                is_other_package = is_installed and parts[0] != name.partition(".")[0]
                if parts[0] != "wsdbench" and not is_other_package:
                    waiting += _files_of(parts, root)
    return digest(name, sorted(sources.values()))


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
        yield from (sha256(Path(value, file)) for file, _ in package_files(Path(value)))


def _file_of(target: Any) -> Path | None:
    file = Path(getattr(inspect.getmodule(target), "__file__", None) or "")
    return file.resolve() if file.suffix == ".py" and file.is_file() else None


def _imports(source: str, package: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The dotted name of all that a module imports, as its parts."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else ()
            yield from ((*base, *module, alias.name) for alias in node.names)


def _files_of(parts: tuple[str, ...], root: Path) -> list[Path]:
    stems = [root.joinpath(*parts[:count]) for count in range(1, len(parts) + 1)]
    files = [file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py")]
    return [file for file in files if file.is_file()]
