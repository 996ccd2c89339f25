from dataclasses import replace
from pathlib import Path

import pytest
import tiny
import yaml

from wsdbench import load_dataset
from wsdbench.cli import fit
from wsdbench.studies import ablation


def as_development(name):
    return replace(load_dataset("t.csv"), name=name, role="development")


@pytest.fixture(autouse=True)
def sample():
    rows = [f"{' '.join(words)},{words[at]},{key}\n" for words, at, key in tiny.labelled()]
    Path("t.csv").write_text("sentence,target,sense\n" + "".join(rows))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("cla_tuning vectors=nltk", "nltk     concat    yes       yes"),
        ("cla_ablation", "frequency + extended + examples"),
        (
            "per_lemma a=first_sense b=cla",
            "bank        2          4         50.0  100.0       -50.0",
        ),
        ("glofin_drift noun=bank", "bank.n.02      3"),
    ],
)
def test_a_study_gives_a_table_and_a_figure(cli, arguments, expected):
    assert expected in cli("study", *arguments.split(), "dataset=t.csv").out
    assert next(Path("studies").glob("*.png")).read_bytes().startswith(b"\x89PNG")
    assert "| --" in next(Path("studies").glob("*.md")).read_text()


@pytest.mark.parametrize(
    ("system", "row"), [("fusion_open", "without cosine"), ("glofin_plus", "only prior")]
)
def test_the_ablation(cli, world, monkeypatch, system, row):
    monkeypatch.setattr(ablation, "load_dataset", as_development)
    assert row in cli("study", "ablation", f"system={system}", f"encoder={world / 'encoder'}").out


def test_fit_writes_weights_and_a_space(cli, world, monkeypatch):
    monkeypatch.setattr(fit, "load_dataset", as_development)
    out = cli("fit", "system=fusion_open", f"encoder={world / 'encoder'}").out
    weights = yaml.safe_load(out)["weights"]
    assert weights["cosine"] > 0 == weights["collocates"]
    assert sorted(path.suffix for path in Path("fitted").iterdir()) == [".npz", ".yaml"]
    assert "no weights to fit" in cli("fit", "system=cla", code=1).err


def test_an_unknown_option_is_named(cli):
    assert "Did you mean 'noun'?" in cli("study", "glofin_drift", "nuon=bank", code=1).err
