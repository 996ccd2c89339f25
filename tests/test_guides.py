"""The examples in the README and the guides run as written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from wsdbench import load_system

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.real
@pytest.mark.parametrize("name", ["text", "data", "system", "sweeps"])
def test_a_guide_runs(name, monkeypatch):
    load_system("fusion_open"), load_system("cla"), load_system("mfs")  # skip if data is missing
    Path("examples").symlink_to(ROOT / "examples")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    blocks = re.findall(
        r"```(sh|python)\n(.*?)```", (ROOT / f"docs/guides/{name}.md").read_text(), re.S
    )
    assert blocks
    for language, code in blocks:
        command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert done.stdout or "class " in code


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_guide_shows_the_example_as_it_is():
    guide, folder = (ROOT / "docs/guides/system.md").read_text(), ROOT / "examples/my_systems"
    assert (folder / "overlap.py").read_text() in guide
    assert (folder / "system/overlap.yaml").read_text() in guide
