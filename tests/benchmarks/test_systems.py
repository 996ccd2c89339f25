"""Every system through each interface, on one sentence, on `se2`, and on ten times `all`."""

import time
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

import pytest

from wsdbench import disambiguate, evaluate, load_dataset, load_system
from wsdbench.config.names import options
from wsdbench.resources.semcor import Semcor
from wsdbench.task import instances_of

WSDBENCH = ("-m", "wsdbench")
SENTENCE = "The committee raised a point of order before the final vote on the bill."
ALL = 7_253  # instances

every_system = pytest.mark.parametrize("name", options("system"))


def write_xml(documents, size, path):
    """The documents that hold the first `size` instances, as Raganato XML."""
    wanted, corpus = {i.id for i in islice(instances_of(documents), size)}, Element("corpus")
    for document in documents:
        ids = {(i.sentence, i.position): i.id for i in document.instances if i.id in wanted}
        text = SubElement(corpus, "text") if ids else None
        for number, tokens in enumerate(document.sentences if ids else ()):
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
    """Two files of SemCor's text: the size of `all`, and ten times that."""
    documents, folder = Semcor().read().documents, tmp_path_factory.mktemp("semcor")
    return [write_xml(documents, size, folder / f"{size}.xml") for size in (ALL, 10 * ALL)]


@pytest.fixture
def sweep(python, grid):
    """Sweep over all the systems, and note how long after the last one each wrote its answers."""

    def run(cell, *arguments):
        last = time.time()
        cost = python(*WSDBENCH, "-m", "system=glob(*)", *arguments)
        answers = [*Path("results").glob("*/*.key"), *Path("results").glob("*/*.jsonl")]
        for written, name in sorted((path.stat().st_mtime, path.stem) for path in answers):
            grid[cell][name], last = f"{written - last:.1f} s", written
        assert set(grid[cell]) == set(options("system"))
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
    """The first time, this also builds the models of SemCor's words for the next test."""
    sweep(("ten times all", "sweep"), f"data={semcor[1]}")


@every_system
def test_growth(timed, python, grid, semcor, name):
    """Time is compared through the API, where no start-up flatters the larger input."""
    system, (small, large) = load_system(name), map(load_dataset, semcor)
    before = min(timed(lambda: evaluate(system, small))[0] for _ in range(2))
    after = timed(lambda: evaluate(system, large))[0]
    first, second = (python(*WSDBENCH, f"system={name}", f"data={path}") for path in semcor)
    cells = {
        "API": f"{after:.2f} s",
        "command": str(second),
        "time grows": f"{after / before:.1f}×",
        "memory grows": f"{second.megabytes / first.megabytes:.1f}×",
    }
    for column, cell in cells.items():
        grid["ten times all", column][name] = cell
