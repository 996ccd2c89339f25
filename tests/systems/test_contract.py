"""What every file in conf/system/ must do."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tiny
import yaml

from wsdbench import evaluate, load_dataset, load_system
from wsdbench.config.names import options
from wsdbench.harness import decide
from wsdbench.scoring.keys import read_answers
from wsdbench.task import Document, Instance, Token, instances_of

CASES = Path(__file__).parent.parent / "cases"
SYSTEMS = list(options("system"))


@pytest.fixture(params=SYSTEMS)
def loaded(request, world, syntagnet):
    return load_system(request.param, encoder=world / "encoder")


def test_scores_are_well_formed_and_independent_of_batching(loaded, dataset):
    together = decide(loaded.system, dataset.documents)
    assert all(own.sense in own.instance.senses for own in together)
    winners = decide(loaded.system, dataset.documents, winners_only=True)
    assert [own.sense for own in winners] == [own.sense for own in together]
    if not loaded.about["transductive"]:
        apart = [own for document in dataset.documents for own in decide(loaded.system, [document])]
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


def test_the_listed_terms_are_those_of_the_defaults(loaded):
    about = yaml.safe_load(options("system")[loaded.name].read_text())["about"]
    assert about.get("non_commercial", False) == loaded.about["non_commercial"]
    assert loaded.about["non_commercial"] == bool(
        {"SyntagNet", "unlabelled text"} & set(loaded.about["uses"])
    )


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
@pytest.mark.parametrize("name", SYSTEMS)
def test_the_edge_cases(name, caplog):
    dataset = load_dataset(CASES / "edge.data.xml")
    with caplog.at_level("WARNING"):
        answers = evaluate(name, dataset).answers
    candidates = {i.id: [sense.key for sense in i.senses] for i in instances_of(dataset.documents)}
    assert len(answers) == 10
    assert all(key in candidates[name] for name, (key,) in answers.items())
    assert "not answered (2): d2.s0.t0 (blorft, NOUN), d2.s0.t1" in caplog.text
    assert name != "first_sense" or answers == read_answers(CASES / "edge.first_sense.key")
