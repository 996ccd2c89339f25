"""What a release stored still opens, and what its guides showed still runs."""

import json
import shutil
from pathlib import Path

import guides
import pytest

from wsdbench.report.results import load

RELEASES = sorted((Path(__file__).parent / "cases/released").glob("*.tar.xz"))


@pytest.fixture(autouse=True, params=RELEASES, ids=lambda path: path.name)
def release(request, environment):
    """Its results, board, guides and examples, in the current folder."""
    shutil.unpack_archive(request.param, filter="data")


def holds(new, old):
    """Whether `new` has all that `old` has."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return new == old and type(new) is type(old)


def test_its_results_open_whole():
    paths = list(Path("results").glob("*/*.json"))
    assert len(paths) > 150
    for path in paths:
        stored, result = json.loads(path.read_text()), load(path)
        del stored["format"]
        assert holds(vars(result), stored), path
        assert (result.language, result.inventory) == ("en", "wordnet")
    assert len(load(Path("results/all/fusion.json")).outcomes_on("se2")) == 2282


def test_its_results_rebuild_its_board(cli):
    def figures():
        """Each ranked row, from the system's name to its macro recall."""
        rows = [line.split(" | ") for line in Path("leaderboard.md").read_text().splitlines()]
        return [row[:6] for row in rows if len(row) > 6 and row[2] in ("run here", "re-scored")]

    before, files = figures(), {path: path.read_bytes() for path in Path("results").glob("*/*")}
    cli("leaderboard")
    assert figures() == before
    assert len(before) > 140
    assert files == {path: path.read_bytes() for path in files}


@pytest.mark.real
@pytest.mark.parametrize("name", guides.NAMES)
def test_its_guides_run_unchanged(name):
    guides.run(Path(f"docs/guides/{name}.md"))
