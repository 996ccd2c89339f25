"""The key of a cache entry: a hash of the code that builds it, and of all that it is given."""

import inspect
import re
import sys
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from wsdbench.plumbing.source_code import imports_of, module_file, without_prose
from wsdbench.storage.hashing import digest, remembered, sha256
from wsdbench.storage.plugin_code import code_version, is_plugin

# These change how an entry is built or reported, and never what it holds.
_NO_BEARING = re.compile(
    r"wsdbench\.(errors|storage|plumbing\.(cores|files|once|progress|redaction)"
    r"|systems\.shared\.kernels)\b"
)


@dataclass(frozen=True)
class Library:
    """A dependency on the installed version of a package."""

    name: str

    @property
    def fingerprint(self) -> str:
        return _installed_version(self.name)


def fingerprint(*dependencies: object) -> str:
    """A dependency is a function or a class, which stands for its module and our modules that it
    imports; an object with a `fingerprint`; a plain value; or a list of these."""
    return digest([_fingerprint_of(dependency) for dependency in dependencies])


def _fingerprint_of(dependency: object) -> object:
    if isinstance(dependency, list | tuple):
        return fingerprint(*dependency)
    if inspect.isclass(dependency):
        return [_named_code(kind) for kind in dependency.__mro__]
    if inspect.isroutine(dependency):
        return _named_code(dependency)
    return getattr(dependency, "fingerprint", dependency)


def _named_code(definition: Any) -> str:
    module = tuple(str(definition.__module__).split("."))
    if module[0] in sys.stdlib_module_names:
        return str(definition.__qualname__)
    if is_plugin(definition):
        return code_version(definition)
    return f"{definition.__qualname__} {_code_of(module)}"


@cache  # the code that runs is that of the first import, whatever happens to the files later
def _code_of(module: tuple[str, ...]) -> str:
    hashes, waiting = dict[Path, str](), [module]
    while waiting:
        parts = waiting.pop()
        if (file := _our_file(parts)) and file not in hashes:
            hashes[file], imports = _summary(file, parts)
            # "from a.b import c" imports the module a.b.c, if there is one, and else reads a.b.
            waiting += [name if _our_file(name) else name[:-1] for name in map(tuple, imports)]
    return digest(sorted(hashes.values()))


@cache
def _summary(file: Path, module: tuple[str, ...]) -> tuple[str, list[tuple[str, ...]]]:
    """A hash of what a file does, and what it imports."""

    def summarise() -> tuple[str, list[tuple[str, ...]]]:
        source = file.read_text(encoding="utf-8")
        package = module if file.name == "__init__.py" else module[:-1]
        return digest(without_prose(source)), list(imports_of(source, package))

    return remembered(["source", module, sha256(file), _summariser()], summarise)


@cache
def _summariser() -> str:
    return digest(sha256(Path(inspect.getfile(without_prose))), sys.version_info[:2])


@cache
def _our_file(module: tuple[str, ...]) -> Path | None:
    if len(module) < 2 or module[0] != "wsdbench" or _NO_BEARING.match(".".join(module)):
        return None
    # In a checkout, these two sit beside the package and not inside it.
    depth = 2 if module[1] in ("systems", "datasets") else 1
    root = Path(import_module(".".join(module[:depth])).__path__[0])
    return module_file(root, module[depth:])


@cache
def _installed_version(name: str) -> str:
    from importlib.metadata import version

    return version(name)
