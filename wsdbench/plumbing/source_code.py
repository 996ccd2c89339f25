"""Reading Python source: what a file does, and what it imports."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any


def file_of(target: Any) -> Path | None:
    """The file that defines a class or a function, unless it was typed at a prompt or compiled."""
    file = Path(getattr(inspect.getmodule(target), "__file__", None) or "")
    return file.resolve() if file.suffix == ".py" and file.is_file() else None


def imports_of(source: str, package: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Each imported name, split at its dots. `package` is where relative imports start from."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else ()
            yield from ((*base, *module, alias.name) for alias in node.names)


def without_prose(source: str) -> str:
    """The code, less its layout, comments and docstrings."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [statement for statement in body if not _is_docstring(statement)]
    return ast.unparse(tree)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def module_file(root: Path, parts: Sequence[str]) -> Path | None:
    """The file of the module with this dotted name under `root`, if there is one."""
    stem = root.joinpath(*parts)
    return next(filter(Path.is_file, [stem / "__init__.py", Path(f"{stem}.py")]), None)
