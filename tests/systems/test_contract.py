"""What every file in conf/system/ must do."""

import re
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tiny

from wsdbench import evaluate, load_dataset, load_system
from wsdbench.config.names import options
from wsdbench.errors import UnmetNeedError
from wsdbench.harness import decide
from wsdbench.resources.wordnet import database
from wsdbench.scoring.keys import read_answers
from wsdbench.tagger import disambiguate
from wsdbench.task import Document, Instance, Token, instances_of

CASES = Path(__file__).parent.parent / "cases"
# In the tiny world, these and bilstm must be fitted first, as tests/training/test_networks.py does.
TUNED = ("fusion_semcor", "fusion_semcor_open")
SYSTEMS = [name for name in options("system") if name not in (*TUNED, "bilstm")]
OF_WORDNET = ("mfs", "nltk_lesk", "ims", "context_knn", "gv_lcs", "ppr_lcs")
OF_WORDNET += ("ppr_syntagnet", "fusion", "fusion_em")
# F1, about a point under what each scores.
FLOORS = {
    "random": 26, "nltk_lesk": 31, "first_sense": 54, "mfs": 55,
    "cla": 58, "extended_lesk": 46, "enhanced_lesk": 58, "gv": 40, "gv_lcs": 39,
    "babelfy": 53, "ppr": 56, "ppr_syntagnet": 59, "ppr_lcs": 54,
    "nb": 48, "nb_unif": 47, "nb_em": 46, "glofin": 44, "glofin_plus": 48,
    "fusion": 76, "fusion_open": 74, "fusion_em": 76, "fusion_fast": 70,
    "fusion_semcor": 76, "fusion_semcor_open": 75, "ims": 62, "context_knn": 64,
}  # fmt: skip


@pytest.fixture(params=SYSTEMS)
def name(request):
    return request.param


@pytest.fixture
def loaded(name, world, syntagnet):
    return load_system(name, encoder=world / "encoder")


@pytest.fixture
def dataset(data):
    """In WordNet's format, which some of the systems need."""
    return load_dataset("tiny.data.xml", "tiny.gold.key.txt")


def test_scores_are_well_formed_and_independent_of_batching(loaded, dataset):
    together = decide(loaded.system, dataset.documents)
    assert all(choice.sense in choice.instance.senses for choice in together)
    winners = decide(loaded.system, dataset.documents, winners_only=True)
    assert [choice.sense for choice in winners] == [choice.sense for choice in together]
    if not loaded.about["transductive"]:
        apart = [
            choice for document in dataset.documents for choice in decide(loaded.system, [document])
        ]
        for first, second in zip(together, apart, strict=True):
            assert first.scores is second.scores or np.allclose(
                first.scores, second.scores, atol=1e-4
            )


def test_the_context_decides(loaded, dataset):
    """The tiny nouns are easy, and half of them are not the first sense."""
    f1 = evaluate(loaded, dataset).result.by_pos["NOUN"]["f1"]
    assert f1 > 50 or loaded.about["class"] == "baseline"


def test_a_word_alone_is_answered(loaded, dataset):
    instance = dataset.documents[0].instances[0]
    alone = replace(instance, sentence=1, position=0)
    (decision,) = decide(loaded.system, [Document("d", ((), (instance.token,)), (alone,))])
    assert decision.sense in instance.senses
    assert decide(loaded.system, []) == []


@pytest.mark.parametrize("name", options("system"))
def test_the_listed_terms_are_those_of_the_defaults(cli, name, syntagnet):
    row = next(line for line in cli("list").out.splitlines() if line.startswith(f"{name} "))
    of_syntagnet = "fusion", "fusion_em", "fusion_semcor", "ppr_syntagnet"
    is_restricted = name in of_syntagnet or name.startswith(("nb", "glofin"))
    assert (" non-commercial " if is_restricted else " open ") in f"{row} "


@pytest.mark.parametrize("bare", [False, True])
def test_an_inventory_that_is_not_wordnet(name, bare, world, data, monkeypatch):
    """Its ids tell nothing. A system answers, or names the need that is not met."""

    def opaque(key):
        return f"Id#{zlib.crc32(key.encode())}"

    monkeypatch.setattr(database, "_open", None)  # so that nothing can load WordNet
    inventory, gold = tiny.inventory(opaque, bare), Path("tiny.gold.key.txt")
    gold.write_text(re.sub(r"\S+%\S+", lambda key: opaque(key[0]), gold.read_text()))
    dataset = load_dataset("tiny.data.xml", gold, inventory=inventory)
    try:
        loaded = load_system(name, inventory=inventory, encoder=world / "encoder")
    except UnmetNeedError as error:
        assert re.match(f"{name} needs (WordNet 3.0{'|an inventory with' * bare})", str(error))
        assert name in OF_WORDNET or (bare and name not in ("first_sense", "random"))
    else:
        result = evaluate(loaded, dataset).result
        assert (result.inventory, result.answered, name in OF_WORDNET) == ("tiny", 6, False)
        assert result.by_pos["NOUN"]["f1"] > 50 or loaded.about["class"] == "baseline"
        assert disambiguate("Lend money to the bank.", loaded)[-1].sense.startswith("Id#")


@pytest.mark.real
@pytest.mark.parametrize("name", [*SYSTEMS, *TUNED])
def test_its_accuracy_on_se7_has_a_floor(name):
    assert evaluate(name, "se7").scores["f1"] >= FLOORS[name]


@pytest.mark.parametrize(
    "name", ["cla", "ppr", "extended_lesk", "enhanced_lesk", "gv", "nb", "glofin"]
)
def test_a_context_with_no_known_word_is_a_counted_back_off(name, dataset):
    senses = dataset.documents[0].instances[0].senses
    token = Token("xyzzy", "xyzzy", "NOUN")
    document = Document("d", ((token, token),), (Instance("d0.t0", 0, 0, token, senses),))
    strange = replace(dataset, documents=(document,))
    evaluation = evaluate(name, strange)
    assert (evaluation.answers, evaluation.result.backoffs) == ({"d0.t0": (tiny.key("bank.0"),)}, 1)
    assert evaluate(name, strange, backoff=False).answers == {}


@pytest.mark.real
@pytest.mark.parametrize("name", [*SYSTEMS, *TUNED])
def test_the_edge_cases(name, caplog):
    dataset = load_dataset(CASES / "edge.data.xml")
    with caplog.at_level("WARNING"):
        answers = evaluate(name, dataset).answers
    candidates = {i.id: [sense.key for sense in i.senses] for i in instances_of(dataset.documents)}
    assert len(answers) == 10
    assert all(key in candidates[name] for name, (key,) in answers.items())
    assert "not answered (2): d2.s0.t0 (blorft, NOUN), d2.s0.t1" in caplog.text
    assert name != "first_sense" or answers == read_answers(
        CASES / "edge.first_sense.key", dataset.inventory
    )
