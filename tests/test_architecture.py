"""The rules of docs/architecture.md."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCES = [
    path for name in ("wsdbench", "systems", "datasets") for path in (ROOT / name).rglob("*.py")
]


def name_of(path):
    return path.relative_to(ROOT).as_posix()


def test_imports_run_one_way(tmp_path):
    # import-linter reads folders, so it gets them as they are installed.
    shutil.copytree(ROOT / "wsdbench", tmp_path / "wsdbench")
    for folder in ("systems", "datasets"):
        shutil.copytree(ROOT / folder, tmp_path / "wsdbench" / folder)
    program = "from importlinter.cli import lint_imports_command as main; main()"
    command = [sys.executable, "-c", program, "--no-cache", "--config", ROOT / "pyproject.toml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "3 kept, 0 broken" in done.stdout, done.stdout + done.stderr


def test_only_wordnets_source_parses_a_sense_key_or_loads_wordnet():
    def knows_wordnet(node):
        is_mark = isinstance(node, ast.Constant) and re.fullmatch(r"%\d?", str(node.value))
        return is_mark or (isinstance(node, ast.Name) and node.id == "load_wordnet")

    knowing = [p for p in SOURCES if any(map(knows_wordnet, ast.walk(ast.parse(p.read_bytes()))))]
    assert {name_of(path.parent) for path in knowing} == {"wsdbench/resources/wordnet"}


def test_private_names_of_other_packages_are_listed():
    private = set()
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or ""
                names = [f"{module}.{alias.name}" for alias in node.names]
                private |= {name for name in names if re.search(r"(^|\.)_[a-z]", name)}
    assert private == {"ray._private.services"}
    assert "`ray._private.services`" in (ROOT / "docs/architecture.md").read_text(encoding="utf-8")


def test_every_folder_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {name_of(path.parent).removeprefix("wsdbench").strip("/") for path in SOURCES}
    assert {f"wsdbench/{folder}".strip("/").replace("/", ".") for folder in folders} < set(listed)
