"""Files that we did not write are neither touched nor in the way, and ours lose nothing."""

import json
import shutil
from pathlib import Path

import pytest
import tiny

from wsdbench import evaluation
from wsdbench.report.results import load_all

RUN = ["system=first_sense", "dataset=semcor_sample"]
SAVE = ["score", "tiny.gold.key.txt", "tiny.gold.key.txt", "--class=baseline", "--save"]


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("results/semcor_sample/first_sense.json", '{"f1": 0.5}'),
        ("results/semcor_sample/first_sense.key", f"t1 {tiny.key('bank.0')}\n"),
        ("results/exp1/metrics.json", '{"format": 3, "loss": 0.1}'),
        ("results/exp1/log.json", "not even JSON"),
        ("results/exp1/folder.json/file", ""),
        ("results/.lock", "mine"),
        ("leaderboard.md", "my notes"),
        ("leaderboard.html", "my page"),
    ],
)
def test_someone_elses_file(cli, name, text):
    put(name, text)
    cli(*RUN), cli("leaderboard")
    files = set(Path().rglob("*"))
    cli(*RUN), cli("leaderboard", "--check")
    cli("compare", "semcor_sample", "first_sense", "first_sense")
    assert Path(name).read_text() == text
    assert set(Path().rglob("*")) == files
    assert len(load_all(Path("results"))) == 1
    assert any("br-a01" in path.read_text() for path in Path("results").glob("*/*.key"))
    assert any("| first_sense |" in path.read_text() for path in Path().glob("leaderboard*.md"))


def test_a_result_stays_one_row_after_the_file_in_its_way_has_gone(cli):
    put(theirs := "results/semcor_sample/first_sense.json", "{}")
    cli(*RUN)
    Path(theirs).unlink()
    cli(*RUN)
    assert len(load_all(Path("results"))) == 1


@pytest.mark.parametrize("source", ["tiny.data.xml", "story.txt"])
def test_answers_that_were_corrected_by_hand_are_kept(cli, data, source):
    put("story.txt", "The bank.")
    cli("system=first_sense", f"data={source}")
    (path,) = Path("results").glob("*/*")
    path.write_text(corrected := path.read_text().replace(tiny.key("bank.0"), tiny.key("bank.1")))
    ran = cli("system=first_sense", f"data={source}")
    assert path.read_text() == corrected
    assert f"first_sense.wsdbench{path.suffix}" in ran.out


def test_a_result_that_another_program_laid_out_still_opens(cli):
    cli(*RUN)
    path = Path("results/semcor_sample/first_sense.json")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True))
    assert len(load_all(Path("results"))) == 1


def test_the_coarse_score_is_kept_while_the_answers_are_the_same(cli, data, monkeypatch):
    def coarse_after(*arguments):
        cli("-cd", "mine", "system=mine", *data, *arguments)
        return load_all(Path("results"))[0].coarse_f1

    monkeypatch.setattr(evaluation, "coarse_f1", lambda *_: 77.0)
    config = "_target_: wsdbench.systems.baselines.RandomSense\nabout: {class: baseline}\nseed: "
    put("mine/system/mine.yaml", config + "0")
    assert coarse_after("coarse=true") == coarse_after() == 77
    next(Path("results").glob("*/*.key")).unlink()  # as in a clone
    assert coarse_after() == 77
    put("mine/system/mine.yaml", config + "1")
    assert coarse_after() is None
    assert len(list(Path("results").glob("*/*.key"))) == 1


def test_a_result_of_the_first_release_keeps_its_coarse_score(cli):
    cli(*RUN)
    fields = json.loads((path := Path("results/semcor_sample/first_sense.json")).read_text())
    fields["system"].pop("answers", None)
    path.write_text(json.dumps(fields | {"coarse_f1": 77.0}))
    cli(*RUN)
    assert load_all(Path("results"))[0].coarse_f1 == 77


def test_names_that_differ_only_in_case_are_refused(cli, data):
    cli(*SAVE, "Mine")
    assert "letter case" in cli(*SAVE, "mine", code=1).err
    assert [result.system["name"] for result in load_all(Path("results"))] == ["Mine"]


@pytest.mark.parametrize("name", ["a\x1b[2Jb", "a\nb", "a\u202eb"])
def test_a_name_with_a_control_character_is_refused(cli, data, name):
    ran = cli(*SAVE, name, code=1)
    assert "control character" in ran.err
    assert (ran.out + ran.err).rstrip("\n").isprintable()


def test_control_characters_in_files_reach_no_terminal_and_no_page(cli, data):
    shutil.copy("tiny.data.xml", odd := "a\x1b[2J.xml")
    Path("a\x1b.txt").write_text("The bank.")
    Path("mine.key").write_text(f"d0.t0\x1b[2J {tiny.key('bank.0')}")
    runs = [cli("-m", "system=first_sense,mfs", f"data={odd}", data[1]), cli("leaderboard")]
    runs += [cli("system=mfs", f"data={odd}", data[1])]
    runs += [cli("score", "tiny.gold.key.txt", "mine.key", code=1)]
    runs += [cli("tag", "a\x1b.txt", "a\x1b.txt", "--system=mfs")]
    texts = [ran.out + ran.err for ran in runs]
    texts += [path.read_text() for path in Path().glob("leaderboard.*")]
    assert [text for text in texts if "\x1b" in text] == []
