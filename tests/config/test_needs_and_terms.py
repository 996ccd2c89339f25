import re
import sys
from pathlib import Path

import pytest
import tiny
from wsdbench.systems.graph import wordnet_graph

from wsdbench import WsdError, evaluate, load_dataset, load_system
from wsdbench.errors import UnmetNeedError
from wsdbench.report.results import load, load_all

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/my_systems"
PLUGIN = """
class Abstaining:
    def __init__(self, **settings):
        pass

    def score(self, documents):
        return [None for document in documents for _ in document.instances]
"""


@pytest.fixture
def mine(tmp_path_factory):
    """Writes the system `mine`, beside a config of the bare tiny inventory."""
    folder = tmp_path_factory.getbasetemp() / "needs"
    for group in ("system", "inventory"):
        (folder / group).mkdir(parents=True, exist_ok=True)
    (folder / "abstaining.py").write_text(PLUGIN)
    (folder / "inventory/bare.yaml").write_text("_target_: tiny.inventory\nbare: true")

    def write(about="", settings=""):
        text = f"_target_: abstaining.Abstaining\nabout: {{class: baseline, {about}}}\n{settings}"
        (folder / "system/mine.yaml").write_text(text)
        return folder

    return write


def test_a_glob_skips_with_a_reason_what_cannot_run(cli, data, mine):
    arguments = [*data, "inventory=bare", "--config-dir", mine("needs: []")]
    out = cli("-m", "system=glob(*)", *arguments).out
    ran = {result.system["name"].partition("-")[0] for result in load_all(Path("results"))}
    assert ran == {"first_sense", "random", "mine"}
    assert "Skipped: cla needs an inventory with definitions, which tiny lacks." in out
    assert "Skipped: mfs needs WordNet 3.0, and the inventory is tiny." in out
    assert out.count("Skipped: ") == len(list(ROOT.glob("conf/system/*.yaml"))) - 2
    assert "cla needs an inventory" in cli("system=cla", *arguments, code=1).err
    assert "1 of 2 jobs failed" in cli("-m", "system=cla,random", *arguments, code=1).err


def test_a_system_that_declares_nothing_needs_wordnet(data, mine):
    inventory = tiny.inventory()
    with pytest.raises(UnmetNeedError, match=r"mine needs WordNet 3\.0"):
        load_system("mine", config_dir=mine(), inventory=inventory)
    overlap = load_system("overlap", config_dir=EXAMPLE).system
    with pytest.raises(UnmetNeedError, match=r"Overlap needs WordNet 3\.0"):
        evaluate(overlap, load_dataset("tiny.data.xml", inventory=inventory))


@pytest.mark.parametrize(
    ("need", "setting"), [("checkpoint", "checkpoint"), ("endpoint", "base_url")]
)
def test_a_need_that_a_setting_meets(mine, need, setting):
    folder = mine(f"needs: [{need}]", f"{setting}: null")
    with pytest.raises(UnmetNeedError, match=f"[Aa]dd system.{setting}="):
        load_system("mine", config_dir=folder)
    assert load_system("mine", config_dir=folder, **{setting: "x"}).changed == {setting: "x"}


def test_an_extra_and_a_misspelt_need(mine, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UnmetNeedError, match=r"pip install '\.\[torch\]'"):
        load_system("mine", config_dir=mine("needs: [torch]"))
    with pytest.raises(WsdError, match="Did you mean 'counts'"):
        load_system("mine", config_dir=mine("needs: [count]"))


@pytest.mark.parametrize(
    ("about", "settings", "terms"),
    [
        ("", "", "unknown"),
        ("non_commercial: false", "", "open"),
        ("non_commercial: true, uses: {SyntagNet: false}", "", "non-commercial"),
        ("non_commercial: false, uses: [SyntagNet]", "", "non-commercial"),
        ("non_commercial: false", "corpus: ${corpus}", "non-commercial"),
        ("non_commercial: false", "vectors: ${vectors}", "open"),
    ],
)
def test_a_users_systems_terms(dataset, mine, about, settings, terms):
    loaded = load_system("mine", config_dir=mine(about, settings))
    assert evaluate(loaded, dataset).result.terms == terms


@pytest.mark.parametrize(
    ("name", "settings", "terms"),
    [
        ("ppr", {}, "open"),
        ("ppr", {"graph": {"syntagnet": True}}, "non-commercial"),
        ("ppr_syntagnet", {"graph": {"syntagnet": False}}, "open"),
        ("nb", {}, "non-commercial"),
        ("nb", {"corpus": {"names": ["gutenberg"]}}, "open"),
        ("nb", {"corpus": {"names": ["gutenberg", "abc"]}}, "unknown"),
        ("cla", {"vectors": "nltk"}, "unknown"),
    ],
)
def test_terms_follow_from_the_resources(dataset, syntagnet, name, settings, terms):
    assert evaluate(load_system(name, **settings), dataset).result.terms == terms


def test_the_board_and_the_docs_give_the_published_systems_terms():
    terms = {path.stem: load(path).terms for path in ROOT.glob("results/all/*.json")}
    assert {terms[name] for name in ("esc", "bem", "ewiser", "syntagrank")} == {"non-commercial"}
    assert (terms["glossbert"], terms["fusion_open"]) == ("unknown", "open")
    page = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    assert re.search(r"^\| Brown .*non-commercial", page, re.MULTILINE)


def test_what_the_user_hands_over_has_unknown_terms_unless_it_declares_some(dataset, mine):
    assert load_system("ppr", graph=wordnet_graph()).about["terms"]["graph"] == "unknown"
    folder = mine()
    for about, expected in [
        ("{}", "unknown"),
        ("{non_commercial: true}", "non-commercial"),
        ("{non_commercial: false}", "open, as declared"),
    ]:
        (folder / "inventory/theirs.yaml").write_text(f"_target_: tiny.inventory\nabout: {about}")
        declared = load_system("random", config_dir=folder, inventory="theirs").about
        assert declared["terms"]["inventory"] == expected
        assert declared["non_commercial"] == (expected == "non-commercial")
