"""A hash of a user's own code, so that signatures and cache keys change whenever it does."""

from functools import cache
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from wsdbench.plumbing.files import reading
from wsdbench.plumbing.source_code import file_of, imports_of, module_file
from wsdbench.storage.hashing import digest


def is_plugin(target: Any) -> bool:
    return str(getattr(target, "__module__", "")).partition(".")[0] != "wsdbench"


@cache  # the code that runs is that of the first import, whatever happens to the files later
def code_version(target: Any) -> str:
    """A hash of the file that defines `target`, and of the user's files that it imports."""
    name = f"{target.__module__}.{getattr(target, '__qualname__', '')}"
    if (file := file_of(target)) is None:  # typed at a prompt, or compiled
        return digest(name)
    depth = target.__module__.count(".") + (file.name == "__init__.py")
    root = file.parents[depth]
    is_installed = root.name in ("site-packages", "dist-packages")
    sources, waiting = dict[Path, str](), [file]
    while waiting:
        if (path := waiting.pop()) not in sources:
            with reading(path):
                sources[path] = decode_source(path.read_bytes())
            for parts in imports_of(sources[path], path.relative_to(root).parts[:-1]):
                is_other_package = is_installed and parts[0] != name.partition(".")[0]
                if parts[0] != "wsdbench" and not is_other_package:
                    files = (module_file(root, parts[: at + 1]) for at in range(len(parts)))
                    waiting += filter(None, files)
    return digest(name, sorted(sources.values()))
