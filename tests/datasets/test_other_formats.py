"""Senseval's lexical samples, UFSAC's XML, and tables as JSONL and XLSX."""

import gzip
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
import tiny

from wsdbench import WsdError, evaluate, load_dataset, load_system
from wsdbench.evaluation import dataset_version
from wsdbench.report.results import load_all
from wsdbench.resources.nltk_data import nltk_package
from wsdbench.task import instances_of

CASES = Path(__file__).parent.parent / "cases"
RIVER, MONEY = tiny.key("bank.0"), tiny.key("bank.1")
ROWS = [
    ("a", "Fish by the", "bank", "of the river", RIVER),
    ("b", "", "Banks", "lend money", MONEY),
]


def senseval(rows=ROWS, item="bank.n"):
    instances = [
        f'<instance id="{name}">\n<answer instance="{name}" senseid="{sense}"/>\n'
        f"<context>\n{before} <head>{head}</head> {after}\n</context>\n</instance>"
        for name, before, head, after, sense in rows
    ]
    return "\n".join(['<corpus lang="en">', f'<lexelt item="{item}">', *instances, "</lexelt>"])


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture
def version():
    lines = [f"{name},{f'{a} {head} {b}'.strip()},bank,n,{key}" for name, a, head, b, key in ROWS]
    table = written("a.csv", "\n".join(["id,sentence,target,pos,sense", *lines]))
    return dataset_version(load_dataset(table))


def records():
    return [
        {"ID": name, "Sentence": f"{a} {head} {b}", "target": "bank", "pos": "n", "sense": [key]}
        for name, a, head, b, key in ROWS
    ]


def test_jsonl_and_xlsx_are_tables(version):
    text = "\ufeff" + "\r\n\r\n".join(json.dumps(one | {"notes": {"a": 1}}) for one in records())
    assert dataset_version(load_dataset(written("a.jsonl", text))) == version
    assert dataset_version(load_dataset(written("a.data", text), format="jsonl")) == version
    book = openpyxl.Workbook()
    for row in [["Labels"], [*records()[0]], *([*r.values()][:-1] + r["sense"] for r in records())]:
        book.active.append(row)
    book.save("a.xlsx")
    assert dataset_version(load_dataset("a.xlsx")) == version


SLOPPY = {
    "clean": lambda text: text,
    "capitals": lambda text: text.replace("head>", "HEAD>").replace("senseid", "SenseID"),
    "another item": lambda text: text.replace("bank.n", "bank-n"),
    "stray tags": lambda text: text.replace("by the", '<s snum=3>by <sat id="x">the</sat>'),
    "no sense too": lambda text: text.replace("<context>", '<answer senseid="U"/><context>'),
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("way", SLOPPY)
def test_a_senseval_sample_is_the_same_as_its_table(version, way):
    assert dataset_version(load_dataset(written("a.xml", SLOPPY[way](senseval())))) == version


def test_its_gold_may_be_in_a_key_file_and_it_may_be_packed(version):
    text = senseval().replace("<answer", "<!-- answer").replace('"/>', '" -->')
    Path("a.xml.gz").write_bytes(gzip.compress(text.encode()))
    assert not load_dataset("a.xml.gz").gold
    gold = written("a.key", f"bank.n a {RIVER}\nbank.n b {MONEY}\n")
    assert dataset_version(load_dataset("a.xml.gz", gold)) == version


def test_its_own_labels_form_an_inventory_that_training_shares(cli):
    labelled = [(n, a, h, b, {RIVER: "WET", MONEY: "DRY"}[key]) for n, a, h, b, key in ROWS]
    written("train.xml", senseval([*labelled, ("c", "Sit on the", "bank", "", "OTHER")]))
    dataset = load_dataset(written("test.pos", senseval(labelled)))
    assert list(dataset.inventory.sense_ids) == ["DRY", "WET"]
    assert evaluate("first_sense", dataset).scores["f1"] == 50
    cli("system=ims", "data=test.pos", "train=train.xml")
    assert [result.scores["f1"] for result in load_all(Path("results"))] == [100]
    assert "add inventory=train.xml" in cli("fit", "system=ims", "train=train.xml", code=1).err
    cli("fit", "system=ims", "inventory=train.xml", "train=train.xml")
    saved = load_system("ims", inventory="train.xml", checkpoint="fitted")
    assert evaluate(saved, load_dataset("test.pos", inventory="train.xml")).scores["f1"] == 100


def test_a_label_that_two_words_have_is_two_senses():
    bank, loan = (senseval([(w, "The", w, "", "1")], f"{w}.n") for w in ("bank", "loan"))
    assert load_dataset(written("a.xml", bank + loan)).gold == {
        "bank": ("bank/1",),
        "loan": ("loan/1",),
    }


def ufsac(key=f"{RIVER};{MONEY}", lemma="bank"):
    words = ['<word surface_form="The" pos="DT"/>', '<word surface_form="rivers" pos="NNS"/>']
    words += [f'<word surface_form="banks" lemma="{lemma}" pos="VBZ" wn30_key="{key}"/>']
    lines = ["<corpus><document><paragraph><sentence>", *words]
    return "\n".join([*lines, "</sentence></paragraph></document></corpus>"])


def test_ufsac(cli):
    dataset = load_dataset(written("a.xml", ufsac()))
    (tokens,) = dataset.documents[0].sentences
    assert [(t.lemma, t.pos) for t in tokens[1:]] == [("river", "NOUN"), ("bank", "NOUN")]
    assert dataset.gold == {"d000.s000.t002": (RIVER, MONEY)}
    assert load_system("mfs", train="a.xml").system.train.words == {"bank NOUN"}
    assert "100.00" in cli("score", "a.xml", written("a.key", f"d000.s000.t002 {MONEY}")).out


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.xml",
            senseval().replace("<head>Banks</head>", ""),
            "line 9: this instance has no <head>",
        ),
        ("a.xml", senseval().replace(MONEY, "bank%1:99:00::"), "line 9: .*has no sense 'bank%1:99"),
        ("a.xml", senseval().replace('"b"', '"a"'), "line 9: the id a is also at a.xml, line 3"),
        ("a.xml", senseval()[:-40], "line 9: the file ends in this <instance>"),
        ("a.xml", senseval(item=""), "line 2: this <lexelt> has no item"),
        ("a.xml", ufsac("bank%1:99:00::"), "line 4: WordNet 3.0 has no sense bank%1:99"),
        ("a.xml", ufsac(""), "has no word to disambiguate"),
        (
            "a.jsonl",
            '{"sentence": "a bank", "target": "bank"}\n[]',
            "line 2: this is no JSON object",
        ),
        ("a.jsonl", '{"sentence": "a bank"}', "line 1: the row lacks its sentence or its target"),
    ],
)
def test_a_bad_file_gets_a_message_with_its_line(name, text, message):
    with pytest.raises(WsdError, match=message):
        load_dataset(written(name, text))


@pytest.mark.real
@pytest.mark.parametrize("name", ["lexical_sample.xml", "ufsac.xml"])
def test_the_samples(name):
    dataset = load_dataset(CASES / name)
    assert list(dataset.gold.values()) == [("seal%1:05:00::",)]
    assert [one.word for one in instances_of(dataset.documents)] == ["seal NOUN"]


@pytest.mark.real
@pytest.mark.parametrize("word", ["hard", "interest", "line", "serve"])
def test_nltks_senseval_is_read_as_nltk_reads_it(word):
    from nltk.corpus.reader.senseval import SensevalCorpusReader
    from nltk.data import ZipFilePathPointer

    from wsdbench.resources.senseval import items_of

    package = nltk_package("corpora/senseval")
    path = Path(zipfile.ZipFile(package).extract(f"senseval/{word}.pos"))
    reader = SensevalCorpusReader(ZipFilePathPointer(str(package), "senseval/"), [path.name])
    pairs = list(zip(items_of(path), reader.instances(path.name), strict=True))
    assert all(ours.labels == list(theirs.senses) for ours, theirs in pairs)
    heads = [("".join(a.pieces[1]).strip(), b.context[b.position][0]) for a, b in pairs]
    assert sum(ours != theirs for ours, theirs in heads) == 0
    same = ["".join(map("".join, a.pieces)).split() == [t[0] for t in b.context] for a, b in pairs]
    assert sum(same) > 0.95 * len(same)  # NLTK drops some entities, and makes tokens of some tags
