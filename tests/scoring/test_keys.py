import json
from pathlib import Path

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench.scoring.keys import format_keys, read_answers

CASES = Path(__file__).parent.parent / "cases"
RIVER, MONEY = tiny.key("bank.0"), tiny.key("bank.1")
CLEAN = f"a {RIVER} {MONEY}\nb {MONEY}\n"


@pytest.fixture
def score(cli):
    def run(answers, gold=CLEAN, code=0):
        Path("gold.key").write_text(gold)
        Path("mine.key").write_bytes(answers if isinstance(answers, bytes) else answers.encode())
        return cli("score", "gold.key", "mine.key", "--json", code=code)

    return run


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", ";") + ";;\n",
        CLEAN.replace("bank", "Bank"),
        f"\n\na {RIVER}\n\nb {MONEY}\na {MONEY}",
        f'"a","{RIVER} {MONEY}"\n"b","{MONEY}"\n',
    ],
)
def test_files_as_people_save_them(wordnet, text):
    Path("k").write_bytes(text.encode())
    assert read_answers(Path("k"), wordnet) == {"a": (RIVER, MONEY), "b": (MONEY,)}


@given(
    st.dictionaries(
        st.text("aé.1 ,;", min_size=1), st.permutations([RIVER, MONEY]).map(tuple), min_size=1
    )
)
def test_what_is_written_is_read(wordnet, keys):
    Path("k").write_bytes(format_keys(keys).encode())
    assert read_answers(Path("k"), wordnet) == keys


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("a 09213565n\n", "line 1: '09213565n' is a synset offset"),
        (f"a {RIVER}\nb bank.n.01\n", "line 2: 'bank.n.01' is a synset name"),
        ("id key\n", "line 1: 'key' is not a sense key"),
        (f"x.a {RIVER}\n", "the answers have x.a, the gold has a"),
        ("\n", "has no answers"),
        (CLEAN.encode("utf-16"), "UTF-8"),
    ],
)
def test_bad_answers_are_explained(score, answers, message):
    assert message in score(answers, code=1).err


def test_a_key_that_wordnet_lacks_is_an_error_in_gold_and_wrong_in_answers(score):
    text = f"a {RIVER}\nb previous%5:00:00:preceding(a):00\n"
    assert "gold.key, line 2: WordNet 3.0 has no sense previous" in score(CLEAN, text, code=1).err
    ran = score(text)
    assert "mine.key, line 2" in ran.err
    assert json.loads(ran.out)["scores"]["precision"] == 50


def test_extra_ids_are_counted_and_not_scored(score):
    result = json.loads(score(f"{CLEAN}c {RIVER}\n").out)
    assert (result["extra_ids"], result["scores"]["f1"]) == (1, 100)


@pytest.mark.real
@pytest.mark.parametrize(
    ("name", "warnings"), [("weights", 0), ("senseval", 0), ("satellite_as_3", 1)]
)
def test_other_scorers_forms_are_read(cli, name, warnings):
    for gold, answers in (("gold", name), (name, "gold")):
        ran = cli("score", CASES / f"{gold}.key", CASES / f"{answers}.key", "--json")
        assert json.loads(ran.out)["scores"]["f1"] == 100
        assert ran.err.count("Raganato") == len(ran.err.splitlines()) == warnings


@pytest.mark.parametrize(
    ("answer", "credit"),
    [
        (f"b {MONEY}/3 {RIVER}/1", 75),
        (f"b {MONEY}/0.1 {RIVER}/4e-1", 20),
        (f"b {MONEY}/0 {RIVER}/2", 0),
        (f"b {MONEY}/1\nb {RIVER}/9\nb {MONEY}/1", 10),
        (f"!! by my system\nbank.n b {MONEY}/.5 !! {RIVER}\nbank.n a !! no answer", 100),
    ],
    ids=range(5),
)
def test_an_answer_earns_the_weight_of_its_gold_keys(score, answer, credit):
    assert json.loads(score(answer).out)["scores"]["precision"] == credit


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (f"b {MONEY}/-1", "line 1: '-1' is no weight"),
        (f"b {MONEY}/nan", "line 1: 'nan' is no weight"),
        (f"b {MONEY}/0", "line 1: every weight is 0"),
        (f"b {MONEY}/1 {RIVER}", "line 1: the weights of b are unclear"),
        (f"b {MONEY}/1\nb {MONEY}/2", "line 2: the weights of b are unclear"),
        (f"a bank {RIVER}\nb bank {MONEY}", "line 2: bank stands after both a and b"),
        (f"d a {RIVER}\nb {MONEY}", "line 2: the other lines give a document's id"),
        (f"a {tiny.key('river.0')}\nb {tiny.key('loan.0')}", "The answers are for other words"),
    ],
    ids=range(8),
)
def test_answers_that_could_mislead_are_refused(score, answers, message):
    assert message in score(answers, code=1).err


@given(st.lists(st.floats(1e-9, 1e9), min_size=2, max_size=2))
def test_weights_are_written_as_they_were_read(wordnet, weights):
    answers = {"a": dict(zip([RIVER, MONEY], weights, strict=True))}
    Path("k").write_text(format_keys(answers))
    assert read_answers(Path("k"), wordnet) == answers


@pytest.mark.real
def test_answers_to_another_dataset_with_the_same_ids(cli):
    cli("system=first_sense", "dataset=se2")
    for verb in (["score", "se3"], ["compare", "se3", "results/se2/first_sense.key"]):
        assert "for other words" in cli(*verb, "results/se2/first_sense.key", code=1).err


def test_an_instances_id_may_look_like_a_synsets_name(wordnet):
    Path("k").write_text(f"bank.n bank.n.1 {RIVER}/4\n")
    assert read_answers(Path("k"), wordnet) == {"bank.n.1": {RIVER: 4}}


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs /dev/stdin")
def test_answers_from_a_pipe(process):
    Path("gold.key").write_text(CLEAN)
    assert "100.00" in process("score", "gold.key", "/dev/stdin", input=CLEAN).out


def test_a_key_file_with_tabs_is_no_table(cli):
    Path("gold.txt").write_text(f"a\t{RIVER}\nb\t{MONEY}\n")
    assert json.loads(cli("score", "gold.txt", "gold.txt", "--json").out)["scores"]["f1"] == 100
