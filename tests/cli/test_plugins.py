"""A signature changes with all that can change a user's own system's answers."""

import json
from pathlib import Path

import pytest

from wsdbench import evaluate

CODE = """
import pathlib
from helpers.choice import SIGN

class Mine:
    def __init__(self, scale, path, more):
        self.scale = scale * SIGN * int(pathlib.Path(path).read_text())

    def score(self, documents):
        return [[0, +self.scale] for document in documents for _ in document.instances]
"""
CONFIG = """
_target_: mine.Mine
about: {class: baseline}
scale: 1
path: a/w
more: [{list: b/w}]
"""
FILES = {
    "mine/mine.py": CODE,
    "mine/helpers/choice.py": "SIGN = 1",
    "mine/unrelated.py": "",
    "mine/system/mine.yaml": CONFIG,
    "a/w": "1",
    "b/w": "-1",
}


@pytest.fixture
def run(process, data, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    return lambda *more, **options: process("-cd", "mine", "system=mine", *data, *more, **options)


def signature(ran):
    return ran.out.partition("signature: ")[2].strip()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("mine/mine.py", "+self", "-self"),
        ("mine/helpers/choice.py", "1", "-1"),
        ("mine/system/mine.yaml", "scale: 1", "scale: -1"),
        ("mine/system/mine.yaml", "a/w", "b/w"),
        ("a/w", "1", "-1"),
        ("b/w", "-1", "2"),
    ],
)
def test_an_edit_changes_the_signature_and_the_run_says_what_it_replaced(run, file, old, new):
    before = signature(run())
    Path(file).write_text(FILES[file].replace(old, new))
    ran = run()
    assert signature(ran) != before
    assert f"mine.json, which held F1 50.00 under {before}" in ran.err


def test_nothing_else_changes_it(run):
    before = signature(run())
    Path("mine/unrelated.py").write_text("x = 1")
    Path("mine/mine.py").write_bytes(CODE.replace("\n", "\r\n").encode())
    ran = run()
    assert signature(ran) == before
    assert "Replaced" not in ran.err


def test_two_files_of_one_name_are_two_rows(run):
    run(), run("system.path=b/w")
    Path("b/w").write_text("2")
    run("system.path=b/w")
    assert len(list(Path("results").glob("*/*.json"))) == 2


def test_a_module_that_another_one_hides_is_refused(run):
    Path("first/system").mkdir(parents=True)
    Path("first/system/other.yaml").write_text("about: {class: baseline}")
    Path("first/mine.py").write_text(CODE)
    assert "name of another module" in run("-cd", "first", code=1).err


def test_what_no_config_describes_is_told_apart_by_its_answers(cli, data, dataset):
    class Fixed:
        def __init__(self, scores):
            self.scores = scores

        def score(self, documents):
            return [self.scores for document in documents for _ in document.instances]

    signatures = {evaluate(Fixed(row), dataset).result.signature for row in ([0, 1], [1, 0])}
    gold = Path("tiny.gold.key.txt").read_text()
    for answers in (gold, gold.partition("\n")[2]):
        Path("mine.key").write_text(answers)
        scored = cli("score", "tiny.gold.key.txt", "mine.key", "--json")
        signatures.add(json.loads(scored.out)["signature"])
    assert len(signatures) == 4
