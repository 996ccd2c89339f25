import json
from pathlib import Path

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench.scoring.keys import format_keys, read_answers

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
def test_files_as_people_save_them(text):
    Path("k").write_bytes(text.encode())
    assert read_answers(Path("k")) == {"a": (RIVER, MONEY), "b": (MONEY,)}


@given(
    st.dictionaries(
        st.text("aé.1 ,;", min_size=1), st.permutations([RIVER, MONEY]).map(tuple), min_size=1
    )
)
def test_what_is_written_is_read(keys):
    Path("k").write_bytes(format_keys(keys).encode())
    assert read_answers(Path("k")) == keys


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
