"""The files that `tag` reads and writes."""

import csv
import datetime
import gzip
import io
import json
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import conllu
import openpyxl
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench import Tagger, disambiguate

CASES = Path(__file__).parent.parent / "cases"
TEXTS = ["Fish swim by the bank, today.", "", 'A "loan" of money;\nthe river']
LEMMAS = [["fish", "bank"], [], ["loan", "money", "river"]]


@pytest.fixture
def tag(cli):
    def run(name, content, *arguments, code=0):
        if content is not None:
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("tag", name, "--system=first_sense", *arguments, code=code)

    return run


def objects(output):
    return list(map(json.loads, output.splitlines()))


def table(separator=",", end="\n"):
    writer = csv.writer(content := io.StringIO(), delimiter=separator, lineterminator=end)
    writer.writerows([("id", "Body"), *enumerate(TEXTS)])
    return content.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for cells in sheets:
        sheet = book.create_sheet()
        for row in cells:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.jsonl", "\n".join(json.dumps({"id": n, "Body": text}) for n, text in enumerate(TEXTS))),
        (
            "t.NDJSON",
            "\ufeff"
            + "".join(
                json.dumps({"id": n, "Body": text or None}) + "\r\n\r\n"
                for n, text in enumerate(TEXTS)
            ),
        ),
        ("t.csv", table()),
        ("t.csv", "\ufeffMy notes\n\n" + table(";", "\r\n") + ";\r\n"),
        ("t.csv.gz", gzip.compress(table().encode())),
        ("t.tsv", table("\t")),
        ("t.xlsx", workbook([["Title"], [], ["id", "Body"], *enumerate(TEXTS)])),
        (
            "t.xlsx",
            workbook(
                [["id", "Body"], (0, TEXTS[0])],
                [["other"]],
                [["Body", "id"], ("", 1), (TEXTS[2], 2)],
            ),
        ),
    ],
    ids=range(8),
)
def test_records_come_back_with_their_senses(tag, name, content):
    records = objects(tag(name, content, "--field=body", "--json").out)
    assert [(int(one["id"]), one["Body"] or "") for one in records] == list(enumerate(TEXTS))
    assert [[word["lemma"] for word in one["senses"]] for one in records] == LEMMAS
    assert all(
        one["Body"][word["start"] : word["end"]] == word["text"]
        for one in records
        for word in one["senses"]
    )


def test_no_field_of_a_record_changes(tag):
    line = '{"n": 0.10000000000000000001, "é": [1e999], "text": "bank"}'
    assert tag("t.jsonl", line, "--json").out.startswith(line[:-1] + ', "senses": [{')
    (row,) = objects(tag("t.csv", "a,text,a,\n007,bank,2,x\n", "--json").out)
    assert row | {"senses": 0} == {
        "a": "007",
        "text": "bank",
        "a (3)": "2",
        "(4)": "x",
        "senses": 0,
    }
    (row,) = objects(
        tag("t.xlsx", workbook([["text", "on"], [3, datetime.date(2020, 1, 2)]]), "--json").out
    )
    assert row == {"text": 3, "on": "2020-01-02 00:00:00", "senses": []}


def test_a_table_of_one_column_needs_no_quotes(tag):
    assert [
        line.split("\t")[:2] for line in tag("t.csv", "text\nfish, money\nloan\n").out.splitlines()
    ] == [["2", "fish"], ["2", "money"], ["3", "loan"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "t.jsonl",
            '{"body": "x"}',
            "line 1: there is no field text. Name the one that has the text with --field: body",
        ),
        ("t.jsonl", "[1]", "line 1: this is no JSON object"),
        ("t.jsonl", '{"text": ["x"]}', "line 1: text is not text"),
        ("t.jsonl", '{"text": "x", "senses": 1}', "we would overwrite its field senses"),
        ("t.jsonl", "[" * 10**5, "line 1: malformed JSON"),
        ("t.csv", "id,body\n1,x\n", "no header row with the column text"),
        ("t.csv", "id,text\n1,a, b\n", "line 2: the row has more cells"),
        ("t.csv", 'id,text\n1,"a\n2,b"\n', "line 2: a quotation mark that opens here joins"),
        ("t.xlsx", b"PK not a workbook", "is no workbook"),
        ("t.xlsx", workbook([["body"]]), "has no column text"),
        ("t.conllu", "1 bank bank NOUN", "line 1: a token needs 10 columns"),
        ("t.conllu", "# a\nx\tbank" + "\t_" * 8, "line 2: .*'x' is not a valid ID"),
        ("t.docx", "x", "a kind that tag does not read"),
        ("t.html", "é".encode("cp1252"), "not UTF-8"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_explained(tag, name, content, message):
    ran = tag(name, content, code=1)
    assert all(part in ran.err for part in message.split(".*"))


def test_the_records_before_a_bad_line_are_not_lost(tag):
    ran = tag("t.jsonl", '{"text": "bank"}\n{"text": "bank"\n', "--json", code=1)
    assert len(objects(ran.out)) == 1
    assert "t.jsonl, line 2: malformed JSON" in ran.err


def test_a_workbook_that_unpacks_to_too_much_is_refused(tag, monkeypatch):
    monkeypatch.setattr("wsdbench.plumbing.workbook.MAX_WORKBOOK_BYTES", 10**6)
    with zipfile.ZipFile("t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 10**7)
    assert "unpacks to more than 1 MB" in tag("t.xlsx", None, code=1).err


def test_an_option_that_would_be_ignored_is_refused(tag):
    assert "has no fields" in tag("t.txt", "bank", "--field=text", code=1).err
    assert (
        "offset only for one file of plain text"
        in tag("t.md", "bank", "--known=0=bank.n.01", code=1).err
    )


HTML = """<!doctype html><title>Loan</title><style>bank {}</style><!-- money -->
<p class="money">The <b>bank</b> raised its <a href="/fish">interest</a>
  rates &amp; ri&#118;er<sup>1</sup>.<script>fish()</script></p><pre>lend <b>money</b></pre>
<ul><li>interest<li>rate</ul>interest<br>rate <code>cash</code> <img alt="fish">&nbsp;water"""
MARKDOWN = """---
title: money
---
# Loan

The **bank** raised its [interest](/fish/rates "rates")
rates &amp; ri&#118;er ![fish](fish.png).<!-- money -->

```
lend money

pay cash
```

    lend money

| interest | rate |
| --- | --- |

> - interest\\
>   rate `cash water` <http://fish.org> <kbd>fish</kbd> water
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "source"), [("t.htm", HTML), ("t.md", MARKDOWN)], ids=["html", "md"]
)
def test_markup_and_code_are_left_out_and_offsets_are_the_sources(tag, cli, name, source, end):
    source = source.replace("\n", end)
    out = tag(name, source, "--json").out
    words = objects(out)
    assert " ".join(word["lemma"] for word in words) == (
        "loan bank raise interest_rate river interest rate interest rate water"
    )
    written = [source[word["start"] : word["end"]] for word in words]
    assert written[3].startswith("interest") and written[3].endswith(
        f"{end}{'  ' * (name == 't.htm')}rates"
    )
    assert written[:3] + written[4:6] == ["Loan", "bank", "raised", "ri&#118;er", "interest"]
    assert words[-1]["start"] == source.rindex("water")
    cli("system=first_sense", f"data={name}")
    assert next(Path("results").glob("*/first_sense.jsonl")).read_text() == out


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("html", "<p><ruby>bank<rt>fish</ruby> river<p>loan"),
        ("html", "<p>bank <code>fish<p>river<p>loan"),
        ("html", "bank <code>a<br/>fish<sup>2</sup> money</code> river, loan"),
        ("html", "bank<p hidden>fish<p>river<div style='display: none'><div>a</div>fish</div>loan"),
        ("html", f"bank &#{'1' * 5000}; river, loan"),
        ("markdown", "---\n# fish\n\ntitle: money\n---\nbank[^1] river\n\n[^1]: the loan"),
        ("text", "bank\0river, loan"),
    ],
    ids=range(7),
)
def test_loose_markup_loses_no_word_and_adds_none(format, source):
    words = disambiguate(source, "first_sense", format=format)
    assert [source[word.start : word.end] for word in words] == ["bank", "river", "loan"]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("t.tsv", 'id\ttext\n1\t"Fish" swim.\n2\t"A ""loan"""\n', ['"Fish" swim.', 'A "loan"']),
        ("t.csv", 'text\n"Fish" swim.\nText\n"a, b"\n', ['"Fish" swim.', "Text", "a, b"]),
        ("t.csv", "Text\nid;text\n1;bank\n", ["bank"]),
        ("t.csv", 'id,text\n1,"A loan.\n1,200 in cash"\n', ["A loan.\n1,200 in cash"]),
        (
            "t.xlsx",
            workbook([["Text"], ["id", "text"], [1, "bank_x000D_\nriver"]]),
            ["bank\r\nriver"],
        ),
    ],
    ids=range(5),
)
def test_a_cell_comes_back_as_it_was_meant(tag, name, content, texts):
    assert [one["text"] for one in objects(tag(name, content, "--json").out)] == texts


def test_rows_are_told_apart_by_their_sheets(tag):
    out = tag("t.xlsx", workbook([["text"], ["bank"]], [["text"], ["loan"]])).out
    assert [line.split("\t")[0] for line in out.splitlines()] == ["Sheet1!2", "Sheet2!2"]


PIECES = [
    "bank",
    "river ",
    " ",
    "\n",
    "\r\n",
    "<b>",
    "</b>",
    "<p>",
    "<code>",
    "&amp;",
    "&",
    "<",
    "<!--",
    "-->",
    "*",
    "`",
    "[",
    "](",
    ")",
    "|",
    "\\",
    "> ",
    "![",
    "<![",
    "\t",
]


@pytest.mark.parametrize("format", ["html", "markdown"])
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_offsets_point_at_the_words_in_any_markup(format, source):
    words = disambiguate(source, "first_sense", format=format)
    assert all(source[word.start : word.end] == word.text for word in words)


@pytest.mark.real
def test_a_real_page(tag):
    words = [line.split("\t")[0] for line in tag(CASES / "page.html", None).out.splitlines()]
    assert words == ["News", "bank", "raised", "interest rates", "fees", "Rivers", "flood"]


TREEBANK = """# newdoc id = mine
# text = Don't bank interest rates.
1-2	Don't	_	_	_	_	_	_	_	_
1	Do	do	AUX	_	_	3	aux	_	_
2	n't	not	PART	_	_	3	advmod	_	_
3	bank	bank	VERB	VB	_	0	root	_	_
4	interest	interest	NOUN	_	_	5	compound	_	_
5	rates	rate	NOUN	_	Number=Plur	3	obj	_	SpaceAfter=No
5.1	fish	_	_	_	_	_	_	_	_
6	.	.	PUNCT	_	_	3	punct	_	_

1	River	River	PROPN	_	_	_	_	_	_
2	loans	_	_	_	_	_	_	_	Mine=1
3	interest	interest	NOUN	_	_	_	_	_	_

1	rate	rate	NOUN	_	_	_	_	_	_

"""


def senses_in(output):
    tokens = [token for sentence in conllu.parse(output) for token in sentence]
    return {
        one["form"]: one["misc"].get("Sense") or one["misc"].get("SenseOf")
        for one in tokens[::-1]
        if one["misc"]
    }


@pytest.mark.parametrize(
    "source", [TREEBANK, TREEBANK.replace("\n", "\r\n").rstrip()], ids=range(2)
)
def test_a_treebank_gains_senses_and_loses_nothing(tag, source):
    out = tag("t.conllu", source, "--format=conllu").out
    assert senses_in(out) == {
        "interest": tiny.key("interest_rate.0"), "rates": "4",
        "loans": tiny.key("loan.0"), "rate": tiny.key("rate.0"),
    }  # fmt: skip
    for before, after in zip(TREEBANK.splitlines(), out.splitlines(), strict=True):
        assert after.startswith(before.removesuffix("_"))
    assert tag("again.conllu", out, "--format=conllu").out == out
    loan = objects(tag("t.conllu", source, "--json").out)[1]
    assert source[loan["start"] : loan["end"]] == "loans"


def test_a_users_own_notes_are_never_overwritten(tag):
    source = TREEBANK.replace("Mine=1", "Sense=mine")
    assert "Sense=mine" in tag("t.conllu", source, "--format=conllu", "--only=rate").out
    assert "we would overwrite" in tag("t.conllu", source, "--format=conllu", code=1).err


def test_plain_text_as_a_treebank(tag):
    out = tag("t.txt", "The bank raised its\ninterest rates.\n\n\x1b # fish", "--format=conllu").out
    first, _ = conllu.parse(out)
    assert first.metadata["text"] == "The bank raised its interest rates."
    assert [(token["lemma"], token["upos"]) for token in first[1:3]] == [
        ("bank", "NOUN"),
        ("raise", "VERB"),
    ]
    assert (senses_in(out)["interest"], senses_in(out)["rates"]) == (
        tiny.key("interest_rate.0"),
        "5",
    )
    assert "\x1b" not in out


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_the_view_shows_senses_and_alternatives_and_markup_stays_text(tag):
    text = 'The bank <script>alert("x")</script> <img src=x> &amp; {{ 1 + 1 }} <!-- texts -->'
    for html in (
        tag("<u>.jsonl", json.dumps({"text": text}), "--format=html").out,
        Tagger("cla")(text)._repr_html_(),
    ):
        page = Page(html)
        assert page.tags.isdisjoint({"script", "img", "u"})
        assert text.removeprefix("The bank") in page.text
        assert "sloping land beside a river" in page.text and "or bank.n.0" in page.text
