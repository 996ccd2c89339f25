"""The examples in the README and the guides run as written."""

import re
from pathlib import Path

import guides
import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.real
@pytest.mark.parametrize("name", [*guides.NAMES, "inventory", "formats", "training", "glossary"])
def test_a_guide_runs(name):
    Path("examples").symlink_to(ROOT / "examples")
    guides.run(ROOT / f"docs/guides/{name}.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_guide_shows_the_example_as_it_is():
    guide, folder = (ROOT / "docs/guides/system.md").read_text(), ROOT / "examples/my_systems"
    assert (folder / "overlap.py").read_text() in guide
    assert (folder / "system/overlap.yaml").read_text() in guide
    guide = (ROOT / "docs/guides/inventory.md").read_text()
    assert (folder / "office.py").read_text() in guide
    assert (folder / "inventory/office.yaml").read_text() in guide
