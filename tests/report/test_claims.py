"""What the board, the terminal and the docs say of a score is all that there is to say."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
import tiny

from wsdbench import load_dataset, load_system
from wsdbench.cli import gold, job
from wsdbench.report.results import load
from wsdbench.task import Dataset, Part

ROOT = Path(__file__).parents[2]
RIGHT, WRONG = tiny.key("bank.0"), tiny.key("bank.1")
IDS = [f"{number:03}" for number in range(200)]


def test_the_headline_shows_ties_and_names_missing_rivals(cli, monkeypatch, lexicon):
    def dataset(name, *_):
        parts = {"test": Part(frozenset(IDS), domain=name)}
        return Dataset(
            name,
            (),
            dict.fromkeys(IDS, (RIGHT,)),
            parts,
            inventory=lexicon.inventory,
            language=lexicon.language,
        )

    monkeypatch.setattr(gold, "gold_dataset", dataset)
    rows = [("news", "graph", 181), ("news", "big", 180), ("news", "small", 120)]
    rows += [("news", "weak", 100), ("sport", "graph", 170), ("sport", "small", 110)]
    for data, name, right in rows:
        keys = (f"{instance} {RIGHT if at < right else WRONG}\n" for at, instance in enumerate(IDS))
        Path("a.key").write_text("".join(keys))
        kind = "knowledge-based" if name == "graph" else "supervised"
        cli("score", data, "a.key", "--save", name, "--class", kind)
    board = Path("leaderboard.md").read_text()
    assert "| **90.5 graph, re-scored** |  | **90.0 big, re-scored** |  |\n" in board
    assert "| **85.0 graph, re-scored** |  | 55.0 small, re-scored | big |\n" in board


def test_comparisons_are_on_the_test_part_unless_the_whole_is_asked_for(cli, data, monkeypatch):
    whole = load_dataset("tiny.data.xml", "tiny.gold.key.txt")
    parts = {"test": Part(frozenset(["d0.t0", "d1.t0", "d2.t0"]))}
    mixed = replace(whole, name="mixed", role="mixed", parts=parts)
    monkeypatch.setattr(job.Job, "dataset", lambda _: mixed)
    monkeypatch.setattr(gold, "load_dataset", lambda *_, **__: mixed)
    sweep, compare = ["-m", "system=first_sense,cla"], ["compare", "mixed", "first_sense", "cla"]
    assert re.search(r"mixed: test +first_sense +66\.7 ", cli(*sweep).out)
    assert re.search(r"on mixed: test.*first_sense +66\.67 ", cli(*compare).out, re.DOTALL)
    assert "| first_sense | baseline | run here | **66.7** |" in Path("leaderboard.md").read_text()
    assert re.search(r"mixed † +first_sense +50\.0 ", cli(*sweep, "whole=true").out)
    assert re.search(r"on mixed †.*first_sense +50\.00 ", cli(*compare, "--whole").out, re.DOTALL)
    assert re.search(r"whole † +6 +50\.00", cli("system=first_sense").out)


@pytest.mark.parametrize("name", ["fusion", "fusion_open", "fusion_em"])
def test_fusion_declares_what_it_was_fitted_on(world, syntagnet, name):
    uses = " ".join(load_system(name, encoder=world / "encoder").about["uses"])
    assert "development labels" in uses
    assert "fitted on WordNet's examples" in uses
    assert "development labels" in " ".join(load(ROOT / f"results/all/{name}.json").system["uses"])


def test_the_readme_says_so_too():
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    assert "development labels" in readme
    assert "WordNet's example sentences" in readme


@pytest.mark.parametrize(
    ("name", "settings", "counts"),
    [
        ("ppr", {"frequency": False}, True),
        ("ppr", {"frequency": False, "graph": {"glosses": "monosemous"}}, False),
        ("ppr_lcs", {"base": {"frequency": False}}, True),
        ("glofin_plus", {"guide": {"frequency": True}}, True),
        ("glofin_plus", {}, False),
    ],
)
def test_sense_counts_are_declared_wherever_they_enter(name, settings, counts):
    assert ("sense counts" in " ".join(load_system(name, **settings).about["uses"])) == counts


def test_a_ratio_is_of_the_same_work():
    lines = (ROOT / "docs/speed.md").read_text(encoding="utf-8").splitlines()
    ratios = lines[lines.index("## Against the peers") :]
    ratios = ratios[: next(at for at, line in enumerate(ratios) if at and line.startswith("##"))]
    works = " ".join(line.split("|")[1] for line in ratios if line.startswith("|"))
    assert set(re.findall(r"`(\w+)` on", works)) == {"cla", "ppr"}  # the peers do these methods


def test_the_claims_mark_their_development_nouns():
    page = (ROOT / "docs/claims.md").read_text(encoding="utf-8")
    result = load(ROOT / "results/koeling12/glofin_plus.json")
    whole, test = (result.scores_on(part)["lemma_accuracy"] for part in (None, "test"))
    assert f"{test:.1f} on the ten test nouns ({whole:.1f} † on all twelve)" in page
    assert re.findall(r"^\| (\w+) † \|", page, re.MULTILINE) == ["fan", "goal", "mean"]
