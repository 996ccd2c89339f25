import json
import re
import shutil
from pathlib import Path

import pytest
import tiny

from wsdbench.config.names import options
from wsdbench.report.results import load_all

EXAMPLE = Path(__file__).parents[2] / "examples" / "my_systems"


def stored():
    return {result.system["name"]: result for result in load_all(Path("results"))}


def test_a_run_prints_stores_and_ranks(cli, data):
    before = set(Path().iterdir())
    assert "macro recall" in cli(*data).out
    assert {path.name for path in set(Path().iterdir()) - before} == {"results", "leaderboard.md"}
    (folder,) = Path("results").glob("tiny-*")
    result = json.loads((folder / "cla.json").read_text())
    assert (result["format"], result["system"]["settings"]["alpha"]) == (2, 8)
    assert "bank" not in json.dumps(result)  # no text, and no gold
    rescored = json.loads(cli("score", "tiny.gold.key.txt", folder / "cla.key", "--json").out)
    assert rescored["scores"] == result["scores"]
    assert "| cla | knowledge-based | run here |" in Path("leaderboard.md").read_text()


def test_without_gold_only_answers_are_written(cli, data):
    cli(data[0], "results_dir=out")
    assert [path.name for path in Path("out").glob("*/*")] == ["cla.key"]


def test_only_a_setting_that_can_change_answers_renames_the_result(cli, data):
    for setting in ("system.alpha=8", "corpus=text", "system.alpha=8.0"):
        cli(*data, setting)
    assert list(stored()) == ["cla"]
    for setting in ("system.alpha=2", "backoff=false", "vectors=nltk"):
        cli(*data, setting)
    cli(*data, "system=random", "~system.seed")
    cli(*data, "system=first_sense", "system._target_=wsdbench.systems.baselines.RandomSense")
    assert not {"random", "first_sense"} & set(stored())
    for content in (tiny.vectors_text(), tiny.vectors_text(5)):
        Path("v.txt").write_text(content)
        cli(*data, "vectors=v.txt")
    assert len(stored()) == 8
    assert all(
        f" (vectors={name}) |" in Path("leaderboard.md").read_text() for name in ("nltk", "v.txt")
    )


def test_changed_data_never_replaces_a_result(cli, data):
    cli(*data)
    gold = Path("tiny.gold.key.txt")
    gold.write_text(gold.read_text().replace(tiny.key("bank.0"), tiny.key("bank.1")))
    cli(*data)
    assert len(load_all(Path("results"))) == 2


@pytest.mark.parametrize(
    "name", ["a b", "é", "a=b", "a,b", "(a)[b]", "it's", "${a}", "a\\", 'a"*', "12"]
)
@pytest.mark.parametrize("sweep", [[], ["-m"]])
def test_paths_work_as_typed(cli, data, name, sweep):
    Path(name).mkdir()
    for file in ("tiny.data.xml", "tiny.gold.key.txt"):
        shutil.move(file, name)
    cli(
        *sweep,
        "system=random",
        *(argument.replace("=", f"={name}/") for argument in data),
        f"results_dir={name}",
    )
    assert Path(name, "leaderboard.md").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("system=clq", "Did you mean 'cla'?"),
        ("dataset=se22", "Did you mean 'se2'?"),
        ("system.widow=1", "Did you mean 'system.window'?"),
        ("sytem=cla", "Did you mean 'system'?"),
        ("system.window=many", "Give a whole number"),
        ("system.window=-1", "0 or more"),
        ("system.examples=all", "Choose from: none, replace, concat"),
        ("system.frequency=maybe", "true or false"),
        ("backoff=no", "true or false"),
        ("vectors=file", "vectors.path needs a value"),
        ("vectors=missing.txt", "Cannot read missing.txt"),
        ("data=missing.xml", "Cannot read missing.xml"),
        ("system=cla,mfs", "Add -m"),
        ("-m system=glob(z*)", "matches nothing"),
        ("+system.extra=1", "unexpected keyword argument 'extra'"),
        ("system.alpha=(", "Bad configuration"),
        ("system.vectors=nltk", "vectors=nltk"),
        ("results_dir=null", "Give a folder"),
        ("system=ppr system.graph.relations=hypernym", "Give a list"),
        ("-m system=cla,mfs system.window=1", "no setting 'system.window' with system=mfs"),
        ("window=1", "Did you mean 'system.window'?"),
        ("data=x.xml dataset=se7", "not both"),
        ("oops", "as name=value"),
    ],
)
def test_a_mistake_gets_one_message_and_loses_nothing(cli, data, arguments, message):
    cli("system=first_sense", *data)
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    ran = cli(*data, *arguments.split(), code=1)
    assert message in ran.err
    assert ran.out == ""
    assert before == {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_sweep_runs_every_system_and_the_users_own(cli, data, world, syntagnet):
    out = cli(
        "-m", "system=glob(*)", *data, f"encoder={world / 'encoder'}", "--config-dir", EXAMPLE
    ).out
    skipped = set(re.findall(r"Skipped: (\w+) needs", out))
    assert skipped == {"bilstm", "fusion_semcor"}
    ran = {name.partition("-")[0] for name in stored()}
    assert ran == {*options("system"), "overlap"} - skipped - {"fusion_semcor_open"}
    assert out.count("\ntiny-") == len(stored())
    assert "| overlap | knowledge-based |" in Path("leaderboard.md").read_text()
    assert (
        sum(len(path.read_text().splitlines()) for path in EXAMPLE.rglob("overlap.[py][ya]*")) < 30
    )


def test_two_failing_jobs_are_named_and_the_rest_finish(cli, data):
    ran = cli("-m", "system.window=-1,0,-2,1", *data, code=1)
    assert "2 of 4 jobs failed" in ran.err
    assert all(f"system.window={window}" in ran.err.partition("error:")[2] for window in (-1, -2))
    assert Path("leaderboard.md").read_text().count("| run here |") == 2
    assert not list(Path().glob(".sweep*"))


def test_a_users_system_cannot_hide_behind_ours(cli, data):
    Path("mine/system").mkdir(parents=True)
    Path("mine/system/cla.yaml").touch()
    assert "Rename it" in cli("system=cla", "--config-dir", "mine", code=1).err


def test_list_help_and_settings(cli, process):
    assert "wsdbench -m 'system=glob(*)'" in process("--help").out
    lines = {line.split()[0]: line for line in cli("list").out.splitlines() if line}
    assert {*options("system"), *options("dataset")} <= set(lines)
    assert "non-commercial" in lines["fusion"]
    assert "non-commercial" not in lines["fusion_open"]
    assert "damping: 0.85" in cli("system=ppr", "--cfg").out
    assert "Did you mean 'score'?" in cli("scor", code=1).err


def test_a_resource_that_the_system_does_not_use_is_pointed_out(cli, data):
    assert "cla uses no corpus" in cli("system=cla", "corpus=nope.txt", *data).err
    assert "uses no" not in cli("system=cla", "vectors=nltk", *data).err
