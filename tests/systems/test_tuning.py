"""`fusion_semcor` as it ships, and what happens where nothing ships."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest

from wsdbench import Tagger, evaluate, load_dataset, load_system
from wsdbench.errors import UnmetNeedError
from wsdbench.harness import decide


def test_an_encoder_that_was_not_tuned_is_refused_with_the_remedy(cli, data, world):
    error = cli("system=fusion_semcor_open", f"encoder={world / 'encoder'}", *data, code=1).err
    assert re.search(r"none ships for this encoder.*wsdbench fit.*system.checkpoint", error)


def test_the_default_tagger_does_without_the_tuning_where_there_is_none(cli, world):
    assert Tagger(encoder=world / "encoder").loaded.name == "fusion_open"
    Path("a.txt").write_text("Lend money to the bank.")
    assert "bank%" in cli("tag", "a.txt", "--set", f"encoder={world / 'encoder'}").out


def test_bilstm_needs_a_checkpoint_even_when_it_has_labels():
    with pytest.raises(UnmetNeedError, match=r"needs a checkpoint. Make one with `wsdbench fit`"):
        load_system("bilstm", train="semcor")


@pytest.mark.real
def test_the_default_tagger_is_tuned_and_open_and_needs_no_pytorch(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    loaded = Tagger(language="en").loaded
    assert (loaded.name, loaded.about["class"]) == ("fusion_semcor_open", "supervised")
    assert not loaded.about["non_commercial"] and "SemCor 3.0" in loaded.about["terms"]
    assert evaluate(loaded, "semcor_sample").result.trained_on


@pytest.mark.real
def test_the_switch_gives_the_open_system():
    documents = load_dataset("se7").documents[:1]
    switched, named = (
        [one.scores for one in decide(loaded.system, documents) if one.scores is not None]
        for loaded in (load_system("fusion_semcor", syntagnet=False), Tagger().loaded)
    )
    assert np.concatenate(switched) == pytest.approx(np.concatenate(named))


@pytest.mark.real
def test_a_users_examples_outweigh_semcors(cli):
    """SemCor has many of a river's banks and of a lender's, and none of a bank of switches."""
    rows = ["The whole bank failed its self-test", "Replace the second bank before you boot"]
    rows += ["Each bank is checked by the firmware"]
    Path("a.csv").write_text(
        "\n".join(["sentence,target,sense", *(f"{r},bank,bank.n.04" for r in rows)])
    )
    text = "The third bank failed its test at boot."
    assert Tagger()(text, only="bank")[0].synset != "bank.n.04"
    assert Tagger(train="a.csv")(text, only="bank")[0].synset == "bank.n.04"
    cli("fit", "system=fusion_semcor_open", "train=a.csv")
    assert Tagger(checkpoint="fitted")(text, only="bank")[0].synset == "bank.n.04"
