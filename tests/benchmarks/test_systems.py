"""Every system through each interface, on one sentence, on `se2`, and on ten times `all`."""

import time
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

import pytest

from wsdbench import disambiguate, evaluate
from wsdbench.api import load_dataset, load_system
from wsdbench.config.names import options

WSDBENCH = ("-m", "wsdbench")
SENTENCE = "The committee raised a point of order before the final vote on the bill."

API_CALL = """
import pathlib, sys, time, wsdbench
system = wsdbench.load_system(sys.argv[1])
wsdbench.disambiguate([("bank", "NOUN"), ("loan", "NOUN")], system)
start = time.perf_counter()
wsdbench.evaluate(system, sys.argv[2])
pathlib.Path("seconds").write_text(str(time.perf_counter() - start))
"""

READY = [name for name in options("system") if name != "bilstm"]  # which must be fitted first
every_system = pytest.mark.parametrize("name", READY)


def write_xml(documents, path):
    corpus = Element("corpus")
    for document in documents:
        ids = {(i.sentence, i.position): i.id for i in document.instances}
        text = SubElement(corpus, "text")
        for number, tokens in enumerate(document.sentences):
            sentence = SubElement(text, "sentence")
            for position, token in enumerate(tokens):
                element = SubElement(sentence, "wf", lemma=token.lemma, pos=token.pos)
                element.text = token.text
                if (number, position) in ids:
                    element.tag, element.attrib["id"] = "instance", ids[number, position]
    ElementTree(corpus).write(path, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def semcor(tmp_path_factory):
    """Seven and seventy fully tagged documents: about as many instances as `all`, and ten times."""
    documents, folder = (
        load_system("ims").system.train.datasets()[0].documents,
        tmp_path_factory.mktemp("semcor"),
    )
    large = [d for d in documents if any(i.token.pos == "NOUN" for i in d.instances)][:70]
    return write_xml(large[::10], folder / "small.xml"), write_xml(large, folder / "large.xml")


@pytest.fixture
def sweep(python, grid):
    """Sweep over all the systems, and note how long after the last one each wrote its answers."""

    def run(cell, *arguments):
        last = time.time()
        cost = python(*WSDBENCH, "-m", "system=glob(*)", *arguments)
        answers = [*Path("results").glob("*/*.key"), *Path("results").glob("*/*.jsonl")]
        for written, name in sorted((path.stat().st_mtime, path.stem) for path in answers):
            grid[cell][name], last = f"{written - last:.1f} s", written
        assert set(grid[cell]) == set(READY)
        grid[cell]["together"] = str(cost)

    return run


@pytest.fixture
def one_sentence():
    Path("one.txt").write_text(SENTENCE)
    return "one.txt"


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))


@every_system
def test_a_sentence_warm(best, python, grid, one_sentence, name):
    seconds = best(lambda: disambiguate(SENTENCE, name))
    grid["one sentence", "API"][name] = f"{seconds * 1000:.0f} ms"
    cost = python(*WSDBENCH, "tag", one_sentence, "--system", name)
    grid["one sentence", "command"][name] = str(cost)


def test_a_sweep_on_a_sentence_warm(sweep, one_sentence):
    sweep(("one sentence", "sweep"), f"data={one_sentence}")


@every_system
@pytest.mark.usefixtures("empty_cache")
def test_a_sentence_cold(python, grid, one_sentence, name):
    cost = python(*WSDBENCH, "tag", one_sentence, "--system", name)
    grid["one sentence", "command, cold"][name] = str(cost)


@pytest.mark.usefixtures("empty_cache")
def test_a_sweep_on_a_sentence_cold(sweep, one_sentence):
    sweep(("one sentence", "sweep, cold"), f"data={one_sentence}")


@every_system
def test_se2(best, python, grid, name):
    grid["se2", "API"][name] = f"{best(lambda: evaluate(name, 'se2'), 1):.2f} s"
    grid["se2", "command"][name] = str(python(*WSDBENCH, f"system={name}", "dataset=se2"))


def test_a_sweep_on_se2(sweep):
    sweep(("se2", "sweep"), "dataset=se2")


def test_a_sweep_on_ten_times_all(sweep, semcor):
    """The first time, this also builds the models of SemCor's words for the next tests."""
    sweep(("ten times all", "sweep"), f"data={semcor[1]}")


@every_system
def test_the_command_on_ten_times_all(python, grid, semcor, name):
    cost = python(*WSDBENCH, f"system={name}", f"data={semcor[1]}")
    grid["ten times all", "command"][name] = str(cost)


@every_system
def test_growth(python, grid, semcor, name):
    """Through the API, once the system has started, so that start-up flatters no ratio."""
    # The machine's speed drifts, so the small input runs on both sides of the large one.
    before, large, after = (
        replace(python("-c", API_CALL, name, path), seconds=float(Path("seconds").read_text()))
        for path in (*semcor, semcor[0])
    )
    small = replace(before, seconds=(before.seconds + after.seconds) / 2)
    grid["ten times all", "API"][name] = str(large)
    grid["ten times all", "time grows"][name] = f"{large.seconds / small.seconds:.1f}×"
    grid["ten times all", "memory grows"][name] = f"{large.megabytes / small.megabytes:.1f}×"


def test_the_tuning_costs_no_time(timed, note):
    """In turns, since the machine's speed drifts."""
    names, dataset = ("fusion_semcor", "fusion"), load_dataset("se2")
    rounds = [[timed(lambda n=n: evaluate(n, dataset))[0] for n in names] for _ in range(6)]
    ours, theirs = map(min, zip(*rounds[1:], strict=True))
    note(
        "fusion_semcor: se2",
        f"{ours:.2f} s; fusion {theirs:.2f} s",
        f"{ours / theirs:.2f}×",
        "1× at most",
    )
