"""train=, fit and system.checkpoint, for every system that learns."""

import pickle
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import tiny
import yaml
from wsdbench.systems.fusion.examples import HALF, HEAD_START
from wsdbench.systems.fusion.sense_texts import encode_senses

from wsdbench import Tagger, WsdError, disambiguate, evaluate, load_dataset, load_system
from wsdbench.harness import decide
from wsdbench.report.results import load_all
from wsdbench.training import checkpoint

RIVER, MONEY = tiny.key("bank.0"), tiny.key("bank.1")
LEARNERS = ["mfs", "ims", "context_knn", "gv_lcs", "ppr_lcs", "fusion_open", "fusion_em"]
# The labels are the wrong way round, so only a system that learns from them gives them back.
CONTRARY = f"""sentence,target,sense
The lender will pay cash and money to the bank for a loan,bank,{RIVER}
A bank will lend money at interest to the company today,bank,{RIVER}
The company paid the money and cash into the bank,bank,{RIVER}
Fish swim in the river water by the grass bank,bank,{MONEY}
The stream ran in the valley by the bank of the lake,bank,{MONEY}
"""


@pytest.fixture(autouse=True)
def labels(environment):
    Path("my labels, é.csv").write_text(CONTRARY, encoding="utf-8")
    Path("a.csv").write_text(CONTRARY)


@pytest.fixture
def encoder(world):
    return f"encoder={world / 'encoder'}"


def results():
    return load_all(Path("results"))


def scores_of(loaded, dataset):
    return [np.array(one.scores, float) for one in decide(loaded.system, dataset.documents)]


@pytest.mark.parametrize("name", LEARNERS)
def test_a_checkpoint_scores_as_its_training_does(cli, name, dataset, world, encoder, syntagnet):
    cli("fit", f"system={name}", "train=[a.csv,tiny.data.xml]", encoder, "--out", "my fit")
    settings = {"encoder": world / "encoder"}
    trained = load_system(name, train=["a.csv", "tiny.data.xml"], **settings)
    expected = scores_of(trained, dataset)
    Path("a.csv").unlink(), shutil.move("my fit", "moved")
    saved = load_system(name, checkpoint="moved", **settings)
    for ours, theirs in zip(scores_of(saved, dataset), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-6)
    assert (saved.about["class"], saved.about["terms"]) == (
        "baseline" if name == "mfs" else "supervised",
        trained.about["terms"],
    )
    assert evaluate(saved, dataset).result.is_in_sample()
    card = yaml.safe_load(Path(f"moved/{name}.yaml").read_text())
    assert [source.partition("-")[0] for source in card["trained_on"]] == ["a", "tiny"]
    assert {path.suffix for path in Path("moved").iterdir()} == {".yaml", ".npz"}


@pytest.mark.parametrize("name", ["ims", "context_knn", "fusion_open"])
def test_the_labels_decide(cli, name, encoder):
    Path("a.txt").write_text("The bank will lend money and cash.")
    tag = ["tag", "a.txt", "--only=bank", f"--system={name}", "--set", encoder]
    tag += ["--set", "system.example_weight=20"] * (name == "fusion_open")
    assert MONEY in cli(*tag).out
    assert RIVER in cli(*tag, "--train", "my labels, é.csv").out
    assert RIVER in cli(*tag, "--set", "train=my labels, é.csv").out


def test_examples_are_added_to_the_vector_of_their_sense(dataset, world, lexicon):
    """Worked out here from the vectors, and there from scores alone."""
    system = load_system("fusion_open", encoder=world / "encoder", train="a.csv").system
    (fitted,), senses = system.fitted_spaces, lexicon.inventory.senses("bank", "NOUN")
    space, size = fitted.load(), len(fitted.load().left)
    vectors = space.senses(encode_senses(lexicon, fitted.encoder, senses))[:, :size]

    def contexts(documents):
        targets = [
            (tuple(token.text for token in one.sentences[0]), one.instances[0].position)
            for one in documents
        ]
        return fitted.features(fitted.encoded(targets, None))

    examples = contexts(load_dataset("a.csv").documents)
    for at, own in enumerate([examples[:3], examples[3:]]):
        vectors[at] += system.example_weight * own.sum(axis=0) / (len(own) + HALF)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    expected = vectors @ contexts(dataset.documents[:1])[0] / len(space.directions) ** 0.5
    expected -= HEAD_START * np.array([3 / (6 + HALF), 2 / (4 + HALF)])
    (signals,) = system.signals(dataset.documents[:1])
    assert signals["cosine"] == pytest.approx(expected, abs=2e-3)


def test_a_checkpoint_of_fusion_takes_more_examples(cli, dataset, world, encoder):
    cli("fit", "system=fusion_open", "train=a.csv", encoder)
    load = {"name": "fusion_open", "encoder": world / "encoder"}
    together = load_system(**load, train=["a.csv", "tiny.data.xml"])
    added = load_system(**load, train="tiny.data.xml", checkpoint="fitted")
    np.testing.assert_allclose(scores_of(added, dataset), scores_of(together, dataset), atol=0.02)


def test_a_score_on_what_was_trained_on_is_marked_and_not_ranked(cli, data, encoder):
    run = ["system=fusion_open", encoder, "train=a.csv"]
    assert "in-sample" not in cli(*run, *data).out
    assert "(in-sample data)" in cli(*run, "data=my labels, é.csv").out
    cli("system=cla", "data=my labels, é.csv")
    *_, ranked, apart = re.split(
        "^## (?=my labels|In-sample)", Path("leaderboard.md").read_text(), flags=re.M
    )
    assert "fusion_open" not in ranked.partition("\n## ")[0]
    assert "| cla |" in ranked
    assert re.search(
        r"\| fusion_open-\w+ \(.*train=a.csv.*\) \| supervised \|.*\| 5 of 5 \|", apart
    )
    assert str(Path.cwd()) not in "".join(p.read_text() for p in Path("results").glob("*/*.json"))


@pytest.mark.parametrize(
    ("sentence", "copies", "seen"),
    [
        ("THE COMPANY PAID the money, and cash into the bank!", 40, {"": 1, "Old": 1}),
        ("The bank", 40, {"Old": 1}),
        ("The company paid the money into the bank", 1, {}),
    ],
)
def test_which_parts_are_in_sample(sentence, copies, seen):
    Path("a.csv").write_text(f"{CONTRARY}The bank,bank,{RIVER}\n")
    rows = [f'"{sentence}",bank,{RIVER},Old']
    rows += [f"Fish {number} by the bank,bank,{RIVER},New" for number in range(copies)]
    Path("b.csv").write_text("\n".join(["sentence,target,sense,domain", *rows]))
    assert evaluate(load_system("mfs", train="a.csv"), "b.csv").result.trained_on == seen


def test_two_files_of_one_name_have_rows_of_their_own(cli, data):
    Path("other").mkdir()
    Path("other/a.csv").write_text(CONTRARY.replace(RIVER, MONEY))
    cli("-m", "system=mfs", "train=a.csv,other/a.csv", *data)
    cli("system=mfs", f"train={Path('a.csv').absolute()}", *data)
    assert sorted(result.scores["recall"] // 1 for result in results()) == [50, 50]


def test_a_sweep_skips_what_cannot_learn(cli, data):
    ran = cli("-m", "system=glob([cla,mfs])", "train=a.csv", *data)
    assert "cla learns from no labelled data" in ran.out + ran.err
    assert [result.system["changed"] for result in results()] == [{"train": "a.csv"}]


def test_terms_follow_the_training_data():
    assert load_system("mfs").about["terms"]["SemCor 3.0"] == "Princeton's WordNet licence"
    terms = load_system("mfs", train="a.csv").about["terms"]
    assert (terms["training data"], "SemCor 3.0" in terms) == ("unknown", False)


@pytest.mark.real
def test_real_training_data_brings_its_terms_and_its_sentences():
    loaded = load_system("mfs", train="se7")
    assert loaded.about["non_commercial"]
    assert evaluate(loaded, "all").result.trained_on == {"": 455, "se7": 455}
    assert evaluate("mfs", "all").result.trained_on == {}
    assert evaluate("mfs", "semcor_sample").result.trained_on == {"": 3995}


def test_another_inventory_can_be_learned(data):
    inventory = tiny.inventory()
    with pytest.raises(WsdError, match=r"needs WordNet 3\.0.*train=FILE"):
        load_system("ims", inventory=inventory)
    train = load_dataset("a.csv", inventory=inventory)
    (word,) = Tagger("ims", inventory=inventory, train=train)("Lend money at a bank", only="bank")
    assert word.sense == RIVER


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("system=cla train=a.csv", "cla learns from no labelled data"),
        ("system=cla system.checkpoint=fitted", "cla learns from no labelled data"),
        ("system=ims train=b.csv", "names no dataset and no file"),
        ("system=ims train=a.csv,semcor", "train=[a.csv,semcor]"),
        ("system=ims train=null", "has neither"),
        ("system=ims train=bare.csv", "bare.csv has no labels"),
        ("system=ims train=story.txt", "story.txt is plain text"),
        ("system=ims train=story.md", "Save it as .csv"),
        ("system=ims train=plain.csv", "only words that have one sense"),
        ("system=ims system.checkpoint=fitted/ims.yaml", "Give system.checkpoint its folder"),
        ("system=ims train=lone.xml", "lone.gold.key.txt"),
        ("system=ims system.checkpoint=nowhere", "There is no folder nowhere"),
        ("system=mfs system.checkpoint=fitted", "no checkpoint of mfs, only of ims"),
        ("system=ims system.checkpoint=fitted train=a.csv", "has both"),
        ("system=ims system.checkpoint=fitted vectors=nltk", "was fitted with vectors="),
        ("system=ims system.checkpoint=fitted system.cost=1", "cost=0.1, and this run has 1.0"),
    ],
)
def test_bad_input(cli, data, arguments, message):
    Path("bare.csv").write_text("sentence,target\nThe bank,bank\n")
    Path("story.txt").write_text("The bank.")
    Path("story.md").write_text("The bank.")
    Path("plain.csv").write_text("sentence,target,sense\nThe river,river,river.n.01\n")
    shutil.copy("tiny.data.xml", "lone.xml")
    cli("fit", "system=ims")
    assert message in cli(*arguments.split(), *data, code=1).err


@pytest.mark.parametrize(
    ("pattern", "change", "message"),
    [
        ("counts-*", lambda content: content[:-9], "missing or damaged"),
        ("*.yaml", lambda content: content[:40], "is damaged"),
        ("*.yaml", lambda content: content.replace(b"format: 1", b"format: 9"), "Upgrade wsdbench"),
        ("*.yaml", lambda content: content.replace(b"file: ", b"file: ../"), "is damaged"),
    ],
)
def test_a_damaged_checkpoint_is_named(cli, data, pattern, change, message):
    cli("fit", "system=mfs")
    (path,) = Path("fitted").glob(pattern)
    path.write_bytes(change(path.read_bytes()))
    assert message in cli("system=mfs", "system.checkpoint=fitted", *data, code=1).err


def test_fitting_again_replaces_only_its_own_and_only_once_it_is_whole(cli, dataset, monkeypatch):
    def answers():
        return evaluate(load_system("mfs", checkpoint="fitted"), dataset).answers["d0.t0"]

    def fail_at_the_card(path, text):
        raise WsdError("No space left")

    Path("b.csv").write_text(CONTRARY.replace(RIVER, MONEY))
    cli("fit", "system=ims", "train=a.csv"), cli("fit", "system=mfs", "train=a.csv")
    files = len(list(Path("fitted").iterdir()))
    with monkeypatch.context() as patched:
        patched.setattr(checkpoint, "write_text", fail_at_the_card)
        cli("fit", "system=mfs", "train=b.csv", code=1)
    assert answers() == (RIVER,)
    cli("fit", "system=mfs", "train=b.csv")
    assert (answers(), len(list(Path("fitted").iterdir()))) == ((MONEY,), files)
    assert evaluate(load_system("ims", checkpoint="fitted"), dataset).answers


def test_the_settings_of_the_fit_go_with_the_checkpoint(cli, world, encoder):
    settings = ["system.example_weight=0.5", "system.weights.count=5"]
    cli("fit", "system=fusion_open", "train=a.csv", encoder, *settings)
    load = {"name": "fusion_open", "encoder": world / "encoder", "checkpoint": "fitted"}
    system = load_system(**load).system
    assert (system.example_weight, system.weights["count"]) == (0.5, 5)
    assert load_system(**load, example_weight=2).system.example_weight == 2


def test_a_tagger_keeps_what_it_loaded_and_a_call_sees_what_is_there(cli, monkeypatch, tmp_path):
    text = "The bank will lend money and cash."
    cli("fit", "system=ims", "train=a.csv")
    tagger, pickled = Tagger("ims", checkpoint="fitted"), pickle.dumps(Tagger("mfs", train="a.csv"))
    assert disambiguate(text, "mfs", train="a.csv")[0].sense == RIVER
    Path("a.csv").write_text(CONTRARY.replace(RIVER, MONEY))
    cli("fit", "system=ims", "train=a.csv")
    assert (tagger(text)[0].sense, disambiguate(text, "mfs", train="a.csv")[0].sense) == (
        RIVER,
        MONEY,
    )
    monkeypatch.chdir(tmp_path.parent)
    assert pickle.loads(pickled)(text)[0].sense == MONEY


def test_train_is_given_once(cli):
    tag = ["tag", "a.csv", "--system=mfs", "--train=a.csv", "--set=system.train=semcor"]
    assert "not both" in cli(*tag, code=1).err


def test_a_checkpoint_of_format_1_opens(dataset):
    """It was written by 0.2.0, from `CONTRARY`, and is never to be made again."""
    loaded = load_system(
        "mfs", checkpoint=Path(__file__).parents[1] / "cases/released/checkpoint-1"
    )
    assert scores_of(loaded, dataset)[0].tolist() == [3, 2]
    assert evaluate(loaded, "a.csv").result.trained_on == {"": 5}
