import csv
import gzip
from pathlib import Path

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench import WsdError, evaluate, load_dataset
from wsdbench.cli.score import gold_dataset

CLEAN = f"""id,sentence,target,pos,sense,domain
a,The fish swim by the river's banks,bank,noun,bank.n.01,Nature
b,The café will raise its interest rates,interest rate,n,{tiny.key("interest_rate.0")},Finance
c,Pay cash into the bank,bank,,lender.n.01,Finance
"""
HEADER, _, ROWS = CLEAN.partition("\n")


def read(text, name="t.csv"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_dataset(name)


def test_a_table_becomes_a_lexical_sample():
    dataset = read(CLEAN)
    keys = [tiny.key(name) for name in ("bank.0", "interest_rate.0", "bank.1")]
    assert dataset.gold == {name: (key,) for name, key in zip("abc", keys, strict=True)}
    assert [d.instances[0].token.text for d in dataset.documents] == [
        "banks",
        "interest rates",
        "bank",
    ]
    assert evaluate("first_sense", dataset).result.by_part["Finance"]["f1"] == 50


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "ID,Sentence,Target Word,Part of speech,SENSE,Domain\n" + ROWS,
        "My sample, 2027\n\n" + CLEAN,
        '"My" sample\n' + CLEAN,
        "id,sentence,target,pos,SenseKey,domain\n" + ROWS,
        CLEAN.replace("\n", "\n,,,,,\n\n"),
        CLEAN.replace("'", "’"),
        CLEAN.replace("é", "e\u0301"),
    ],
    ids=range(11),
)
def test_tables_as_spreadsheets_save_them(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROWS, "no header row"),
        (HEADER, "no rows"),
        (CLEAN.encode("cp1252"), r"line \d: this is not UTF-8"),
        (CLEAN.replace("b,The", "a,The"), "line 3: the id a is also at t.csv, line 2"),
        (CLEAN.replace("Pay cash", "Pay, in cash,"), "line 4: the row has more cells"),
        (CLEAN.replace("Pay cash", '"Pay cash'), "line 4: malformed row"),
        (CLEAN.replace("into the bank", "now"), "line 4: the target 'bank' is not in the sentence"),
        (
            CLEAN.replace("Pay cash", "Pay bank cash"),
            "line 4: 'bank' is in the sentence more than once",
        ),
        (CLEAN.replace("bank.n.01", "bank.n.09"), "line 2: WordNet 3.0 has no sense"),
        (CLEAN.replace("bank.n.01", "river.n.01"), "line 2: river.n.01 is not a sense of bank"),
        (CLEAN.replace("lender.n.01", "lend.v.01"), "line 4: lend.v.01 is not a sense of bank"),
        (CLEAN.replace("noun", "thing"), "line 2: 'thing' is not noun"),
    ],
    ids=range(12),
)
def test_bad_tables_are_explained(text, message):
    with pytest.raises(WsdError, match=message):
        read(text)


@pytest.mark.parametrize("separator", [*",;\t|", ", "])
@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 1, 2), (0, 3, 1)])
def test_a_quotation_over_two_rows_loses_neither(separator, order):
    rows = [
        ("sentence", "target", "sense", "id"),
        ('"Go, now, to the banks', "bank", "", "101"),
        ('Swim in the river"', "river", "river.n.01", "102"),
    ]
    with pytest.raises(WsdError, match="line 2: a quotation mark that opens here joins"):
        read("".join(f"{separator.join(row[at] for at in order)}\n" for row in rows))


@pytest.mark.parametrize("opening", ['""Go home,"" she said,', "It paid 3,5", "A river, the"])
def test_a_cell_of_prose_may_have_commas_and_line_breaks(opening):
    assert len(read(f'sentence,target\n"{opening}\nat the bank",bank\n').documents) == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", "Title\n" + CLEAN.replace(",", "\t")),
        ("t.TXT", CLEAN.replace("\n", ",notes\n")),
        ("t.csv.gz", gzip.compress(CLEAN.encode())),
    ],
    ids=range(3),
)
def test_a_table_under_another_name_is_the_same_table(name, content):
    assert read(content, name) == gold_dataset(name) == read(CLEAN)


@pytest.mark.parametrize(
    "line", ["A letter, word, sentence, or page.", "text, word", "x" * 10**7], ids=range(3)
)
def test_prose_is_no_table(line):
    with pytest.raises(WsdError, match="is plain text"):
        read(f"{line}\nThe fish swim, by the bank.", "t.txt")


def test_an_occurrence_picks_among_repeats():
    dataset = read("sentence,target,occurrence\nA bank and a bank,bank,2\n")
    assert dataset.documents[0].instances[0].position == 4


def test_the_gold_does_not_reach_the_documents():
    assert read(CLEAN).documents == read(CLEAN.replace("bank.n.01", "bank.n.02")).documents


@given(st.lists(st.text('xé,;"\n ', max_size=8), min_size=1, max_size=4), st.sampled_from(",;"))
def test_what_is_written_is_read(openings, separator):
    with Path("t.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream, delimiter=separator).writerows(
            [("sentence", "target"), *((f"{o} bank", "bank") for o in openings)]
        )
    texts = [
        "".join(token.text for token in d.sentences[0]) for d in load_dataset("t.csv").documents
    ]
    assert texts == ["".join(opening.split()) + "bank" for opening in openings]
