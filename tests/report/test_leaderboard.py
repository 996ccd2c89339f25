import csv
import json
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench.declaration import undeclared
from wsdbench.evaluation import outside_record, score
from wsdbench.language.english import English
from wsdbench.report.folder import store
from wsdbench.report.packing import pack, unpack
from wsdbench.task import Dataset, Part

RIGHT, WRONG = (tiny.key("bank.0"),), (tiny.key("bank.1"),)
IDS = [f"{number:03}" for number in range(200)]
PARTS = {
    "dev": Part(frozenset(IDS[:20]), "development"),
    "test": Part(frozenset(IDS[20:]), domain="news"),
}
TINY = {"inventory": tiny.inventory(), "language": English("en", "English", None)}
DATASET = Dataset("set", (), dict.fromkeys(IDS, RIGHT), PARTS, "mixed", **TINY)
ODD = "a|b <i>=1"


def add(name, kind, right, dataset=DATASET):
    answers = {instance: RIGHT if at < right else WRONG for at, instance in enumerate(IDS)}
    result = score(outside_record(name, undeclared(kind)), dataset, answers)
    return store(replace(result, origin="run", seconds=right / 10), None, Path("results"))


def board(suffix=".md"):
    return Path(f"leaderboard{suffix}").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def results(environment):
    add("best", "knowledge-based", 180)
    add("close", "knowledge-based", 178)
    add("far", "knowledge-based", 120)
    add("trained", "supervised", 110)


def test_the_headline_and_the_leaders(cli):
    cli("leaderboard")
    assert "| news | set: test |  | **88.9 best** |  | 50.0 trained |" in board()
    for name, f1 in {
        "best": "**88.9**",
        "close": "**87.8**",
        "far": "55.6",
        "trained": "**50.0**",
    }.items():
        assert f" run here | {f1} |" in next(
            line for line in board().splitlines() if line.startswith(f"| {name} ")
        )
    assert "| dev † | test |" in board()


def test_it_needs_only_the_results_and_gives_the_same_bytes(cli, process, monkeypatch):
    cli("leaderboard")
    first = {path: path.read_bytes() for path in Path().glob("leaderboard.*")}
    assert len(first) == 5
    monkeypatch.setenv("NLTK_DATA", "nowhere")
    monkeypatch.setenv("WSDBENCH_CACHE", "nowhere")
    process("leaderboard")
    assert first == {path: path.read_bytes() for path in first}
    assert not Path("nowhere").exists()


def test_check_fails_when_the_board_is_out_of_date(cli):
    cli("leaderboard")
    cli("leaderboard", "--check")
    add("new", "baseline", 5)
    assert "out of date" in cli("leaderboard", "--check", code=1).err


def test_a_run_keeps_the_formats_that_exist_up_to_date(cli, data):
    cli("leaderboard")
    Path("leaderboard.html").unlink()
    cli("system=first_sense", *data)
    cli("leaderboard", "--check")
    assert "first_sense" in board(".csv")
    assert not Path("leaderboard.html").exists()


def test_versions_of_a_dataset_are_ranked_apart(cli):
    add("other", "baseline", 5, replace(DATASET, gold=dict.fromkeys(IDS, WRONG)))
    cli("leaderboard")
    assert board().count("## set, with the senses of tiny, version ") == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: text.replace('"uses": []', '"uses": 1'), "at `$.system.uses`"),
        (lambda text: text.replace('"f1": 90.0', '"f1": 99.0'), "disagree"),
        (lambda text: text.replace('"macro_recall"', '"other"'), "is damaged"),
        (lambda text: text.replace('"format": 2', '"format": 3'), "Upgrade wsdbench"),
    ],
)
def test_an_unreadable_result_is_named(cli, change, message):
    cli("leaderboard")
    before, path = board(), Path("results/set/best.json")
    path.write_text(change(path.read_text()))
    error = cli("leaderboard", code=1).err
    assert str(path) in error
    assert message in error
    assert board() == before


def test_a_side_experiment_does_not_take_the_headline(cli):
    add(
        "side",
        "baseline",
        5,
        replace(DATASET, name="big", parts={"test": Part(frozenset(IDS), domain="news")}),
    )
    cli("leaderboard")
    assert "| news | set: test |" in board()


def test_names_stay_text(cli):
    Path("gold.key").write_text(f"a {RIGHT[0]}\n")
    for name in (ODD, "=1+1", "../../out"):
        cli("score", "gold.key", "gold.key", "--save", name, "--class", "supervised")
    cli("leaderboard")
    assert r"| a\|b &lt;i&gt;=1 | supervised | re-scored |" in board()
    assert "a|b &lt;i&gt;=1" in board(".html")
    assert r"a\textbar{}b \textless{}i\textgreater{}=1 &" in board(".tex")
    assert {ODD, "'=1+1"} <= {row["system"] for row in csv.DictReader(board(".csv").splitlines())}
    assert len(list(Path("results").glob("gold-*/*.json"))) == 3


def test_saving_never_replaces_other_answers(cli):
    for key, code in ((RIGHT, 0), (RIGHT, 0), (WRONG, 1)):
        Path("gold.key").write_text(f"a {RIGHT[0]}\n")
        Path("mine.key").write_text(f"a {key[0]}\n")
        cli("score", "gold.key", "mine.key", "--save=mine", "--class=baseline", code=code)
    assert "| mine | baseline | re-scored | **100.0** |" in board()


def test_compare(cli, data):
    cli("-m", "system=cla,first_sense", *data)
    first, second = sorted(Path("results").glob("tiny-*/*.key"))
    assert "p = 1.0000: not significant" in cli("compare", "tiny.gold.key.txt", first, first).out
    assert "bank (NOUN)" in cli("compare", "tiny.gold.key.txt", first, second).out


@given(st.lists(st.sampled_from([-1, 0, 0.25, 1 / 3, 0.5, 1]), min_size=1))
def test_outcomes_survive_packing(values):
    assert unpack(json.loads(json.dumps(pack(np.array(values))))).tolist() == values


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_sorts_and_filters_in_a_browser(cli, tmp_path):
    add(ODD, "knowledge-based", 100)
    cli("leaderboard")
    clicks = """<script>
      const table = document.querySelectorAll("table")[1];
      table.querySelectorAll("th")[3].click(); table.querySelectorAll("th")[3].click();
      document.querySelector("[value=supervised]").click();
      const shown = [...table.tBodies[0].rows].filter(row => row.offsetHeight);
      document.body.textContent = shown.map(row => row.cells[0].textContent).join("/");
    </script>"""
    Path("page.html").write_text(board(".html") + clicks, encoding="utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = ["chromium", *flags, "--dump-dom", (tmp_path / "page.html").as_uri()]
    page = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert "<body>a|b &lt;i&gt;=1/far/close/best" in page
