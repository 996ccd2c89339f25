"""Glossaries: every way of saving one, its faults, and what it does to an inventory."""

import csv
import json
import pickle
from pathlib import Path

import openpyxl
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench import Tagger, WsdError, disambiguate, evaluate, load_dataset, load_system
from wsdbench.inventory.joining import joined
from wsdbench.report.results import load_all
from wsdbench.resources.glossary import load_glossary
from wsdbench.resources.glossary.building import index_of, inventory_of_terms

CASES = Path(__file__).parent.parent / "cases"
HEADER = ["term", "sense", "definition", "examples"]
ROWS = [
    ["bank", "grass bank", "land with grass, by a lake", "We swim by the bank. | A bank of grass"],
    ["IOU", "note of debt", "a note that money is owed", ""],
    ["IOU", "input/output unit", "", ""],
    ["water loan", "note of debt", "", ""],
]


def write_csv(path, rows=ROWS, header=HEADER, **options):
    with Path(path).open("w", newline="", encoding="utf-8-sig") as stream:
        csv.writer(stream, **options).writerows([header, *rows])
    return Path(path)


def write_xlsx(path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Terms")
    for row in [["Our terms"], [], [name.title() for name in HEADER], *ROWS[:2], [], *ROWS[2:]]:
        sheet.append([cell or None for cell in row])
    book.save(path)


def as_objects():
    objects = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    return [one | {"examples": one["examples"].split(" | "), "owner": {}} for one in objects]


def by_term():
    terms = {}
    for one in as_objects():
        terms.setdefault(one.pop("term"), []).append(one)
    return terms | {"IOU": {"note of debt": ROWS[1][2], "input/output unit": None}}


WAYS = {
    "a.tsv": lambda path: write_csv(path, delimiter="\t"),
    "a.txt": lambda path: write_csv(path, [[], *ROWS, HEADER, ROWS[0]], delimiter=";"),
    "a.csv": lambda path: write_csv(path, [r[::-1] for r in ROWS], map(str.upper, HEADER[::-1])),
    "b.csv": lambda path: write_csv(path, [[f"{term}.", *rest] for term, *rest in ROWS]),
    "a.xlsx": write_xlsx,
    "a.json": lambda path: path.write_text(json.dumps(as_objects(), indent=1)),
    "b.json": lambda path: path.write_text(json.dumps(by_term() | {"water loan": "note of debt"})),
    "c.json": lambda path: path.write_text(json.dumps({"terms": as_objects()})),
    "a.jsonl": lambda path: path.write_text("\n\n".join(map(json.dumps, as_objects()))),
}


@pytest.fixture
def glossary(environment):
    return write_csv("my terms, é.csv")


@pytest.mark.parametrize("name", WAYS)
def test_each_way_of_saving_it_gives_the_same(glossary, name):
    WAYS[name](Path(name))
    assert load_glossary(Path(name)).version == load_glossary(glossary).version


def test_what_it_holds(glossary):
    inventory = load_glossary(glossary)
    debt, unit = inventory.senses("iou", "NOUN")
    assert (debt.key, inventory.lemmas(debt.synset)) == ("note of debt", ["IOU", "water_loan"])
    assert inventory.definition(unit.synset) == "input/output unit"
    assert inventory.examples(0) == ["We swim by the bank.", "A bank of grass"]


def test_a_key_that_is_twice_in_json_keeps_both_senses():
    Path("a.json").write_text('{"PR": "pull request",\n "PR": ["public relations"]}')
    assert len(load_glossary(Path("a.json")).senses("pr", "NOUN")) == 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "term,sense\nPR,a\nPR,\n", "a.csv, line 3: the row lacks its sense"),
        ("a.csv", "term,sense,pos\nPR,a,thing\n", "line 2: 'thing' is not noun"),
        ("a.csv", "term,sense,definition\nx,a,one\ny,a,two\n", "line 3: .* also at a.csv, line 2"),
        ("a.csv", "term,sense\nx,a b\ny,a_b\n", "line 3: the sense 'a_b' is also at"),
        ("a.csv", "term,sense\nx,bank.n.01\n", "line 2: bank.n.01 is a sense of WordNet 3.0"),
        ("a.csv", "term,sense,definition\nx,a,one, two\n", "line 2: the row has more cells"),
        ("a.csv", 'term,sense,definition\nx,a,"one\ny,b,two"\n', "line 2: a quotation mark"),
        ("a.csv", "term,definition\nx,one\n", "no column there is named sense or"),
        ("a.csv", "term,sense\n", "a.csv has no terms"),
        ("a.json", '{"x": "a",\n\n "y": []}', "a.json, line 3: this term has no sense"),
        ("a.json", '[\n{"term": "x", "sense": "a"},\n"y"]', "a.json, line 3: this is no row"),
        ("a.json", '{"x": "a",\n"y": [["b"], [{}]]}', "a.json, line 2: sense is not text"),
        ("a.json", '{"x": "a"\n"y": "b"}', "a.json, line 2: malformed JSON"),
        ("a.json", '{"Glossary": {"x": "a"}}', "a.json, line 1: Glossary would be a term"),
        ("a.docx", "term,sense", "not a kind of file that holds a glossary"),
    ],
)
def test_a_bad_one_gets_one_message_with_its_line(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(WsdError, match=message) as error:
        load_system("first_sense", glossary=name)
    assert "\n" not in str(error.value)


words = st.sampled_from(["bank", "lend", "Interest", "IOU", "zork", "water loan"])


@given(st.lists(st.tuples(words, st.sampled_from("abcdef")), min_size=1, unique=True))
def test_joining_adds_senses_and_changes_no_other(pairs):
    base = tiny.inventory()
    rows = [("", {"term": term, "sense": f"my {name}"}) for term, name in pairs]
    added = inventory_of_terms(index_of(rows, "mine"), "mine", "mine")
    whole = joined(base, added)
    assert set(whole.words) == {*base.words, *added.words}
    for lemma, pos in (word.split() for word in whole.words):
        own, old = added.senses(lemma, pos), base.senses(lemma, pos)
        senses = whole.senses(lemma, pos)
        assert senses[len(own) :] == old
        top = max((sense.count for sense in old), default=0)
        assert [(s.key, s.count) for s in senses[: len(own)]] == [(s.key, top) for s in own]
        assert [whole.is_term(s.synset) for s in senses] == [
            s.key.startswith("my ") for s in senses
        ]
    former = [base.sense_ids[row] if row >= 0 else None for row in whole.origin.senses]
    assert former == [None if key.startswith("my ") else key for key in whole.sense_ids]


def senses_in(text, glossary, **settings):
    words = disambiguate(text, "first_sense", glossary=glossary, **settings)
    return [(word.text, word.sense) for word in words if "%" not in word.sense]


def test_terms_are_found_when_inflected_and_acronyms_only_in_capitals(glossary):
    assert senses_in("The banks hold IOUs for water loans.", glossary) == [
        ("banks", "grass bank"),
        ("IOUs", "note of debt"),
        ("water loans", "note of debt"),
    ]
    assert senses_in("The company has an iou and an Iou.", glossary) == []


def test_a_terms_word_has_no_fields_of_wordnets(glossary):
    word, river = disambiguate("The IOU of the river.", "first_sense", glossary=glossary)
    assert (word.synset, word.synonyms) == ("note of debt", ["water_loan"])
    assert (word.supersense, word.offset, word.ili) == (None, None, None)
    assert river.synset == "river.n.01" and river.offset


def test_wordnets_senses_keep_their_names(glossary):
    for known, sense in (("bank.n.01", tiny.key("bank.0")), ("grass_bank", "grass bank")):
        (word,) = disambiguate("The bank.", "first_sense", {"bank": known}, glossary=glossary)
        assert (word.sense, word.synset.replace(" ", "_")) == (sense, known)


def test_an_edit_is_seen_and_a_tagger_can_be_pickled(glossary, monkeypatch, tmp_path):
    assert senses_in("The IOU.", str(glossary)) == [("IOU", "note of debt")]
    write_csv(glossary, [["IOU", "another"]])
    assert senses_in("The IOU.", str(glossary)) == [("IOU", "another")]
    saved = pickle.dumps(Tagger("first_sense", glossary=glossary))
    monkeypatch.chdir(tmp_path.parent)
    assert pickle.loads(saved)("The IOU.")[0].sense == "another"


def test_the_command_line(cli, glossary):
    Path("a.txt").write_text("Lend money on an IOU.")
    tag = ["tag", "a.txt", "--system=first_sense"]
    only = cli(*tag, "--glossary", glossary, "--glossary-only").out
    assert only == "IOU\tnote of debt\tnote of debt\ta note that money is owed\n"
    assert cli(*tag, "--inventory", glossary).out == only
    assert cli(*tag, "--glossary", glossary).out.count("\n") == 3
    assert "Give one --glossary" in cli(*tag, *["--glossary", glossary] * 2, code=1).err
    known = ["--glossary", glossary, "--known", "IOU=Note Of Debt"]
    assert "Did you mean 'note of debt'?" in cli(*tag, *known, code=1).err
    assert "needs a glossary" in cli(*tag, "--glossary-only", code=1).err


def test_key_files_write_spaces_as_underscores_and_a_table_has_either(cli, glossary):
    rows = [
        ["An IOU for cash", "IOU", "note of debt"],
        ["An IOU broke", "IOU", "input/output_unit"],
    ]
    rows += [["Pay the bank", "bank", "bank.n.02 | grass bank"]]
    write_csv("a.csv", rows, ["sentence", "target", "sense"])
    cli("system=first_sense", "data=a.csv", f"glossary={glossary}")
    (result,), (answers,) = load_all(Path("results")), Path("results").glob("*/*.key")
    assert result.scores["f1"] == pytest.approx(200 / 3)
    assert (result.system["changed"], result.terms) == ({"glossary": glossary.name}, "unknown")
    assert answers.read_text().splitlines()[0] == "row1 note_of_debt"
    Path("b.key").write_text("row1 note_of_debt/3 input/output_unit/1\nrow2 input/output_unit\n")
    scored = json.loads(cli("score", "a.csv", "b.key", "--glossary", glossary, "--json").out)
    assert scored["scores"]["precision"] == pytest.approx(87.5)


@pytest.mark.parametrize("name", ["fusion_open", "fusion", "fusion_em", "cla", "enhanced_lesk"])
def test_a_glossarys_sense_wins_where_it_fits_and_not_elsewhere(name, world, syntagnet):
    said = "the water of a river or a lake", "swim with interest in the stream"
    write_csv("a.csv", [["interest", "swimming", *said]])
    tagger = Tagger(name, glossary="a.csv", encoder=world / "encoder")
    texts = ["Swim with interest in the river water.", "Pay the lender interest on a loan."]
    fits, does_not = (words[0].sense for words in tagger.pipe(texts, only="interest"))
    assert (fits, does_not) == ("swimming", tiny.key("interest.0"))


@pytest.mark.real
@pytest.mark.parametrize("system", [None, "fusion_open"])
def test_it_competes_with_wordnet(system):
    tagger = Tagger(system, glossary=CASES / "glossary.csv")
    texts = ["Merge the PR into that branch.", "A bird sat on the branch."]
    texts += ["The firm hired a PR agency to mend its image in the press."]
    senses = [[w.synset for w in words] for words in tagger.pipe(texts, only=["PR", "branch"])]
    assert senses == [["pull request", "git branch"], ["branch.n.02"], ["public relations"]]
    (lower_case,) = tagger(texts[2].replace("PR", "pr"), only="pr")
    assert lower_case.synset == "public_relations.n.01"


@pytest.mark.real
def test_where_wordnet_has_the_same_meaning_the_glossarys_is_preferred():
    from wsdbench.systems.fusion.terms import twins_of

    from wsdbench.task import Instance

    loaded = load_system("fusion_open", glossary=CASES / "same_or_not.csv")
    inventory, found = loaded.lexicon.inventory, {}
    for row in csv.DictReader((CASES / "same_or_not.csv").read_text().splitlines()):
        senses = inventory.senses(row["term"], "NOUN")
        twins = twins_of(loaded.system.fitted_spaces[0], [Instance("", 0, 0, None, senses)])
        pairs = next(iter(twins.values()), {}).items()
        same = [inventory.name(senses[a].synset) for a, b in pairs if senses[b].key == row["sense"]]
        found[row["sense"]] = same, row["same as"].split()
    assert [name for name, (ours, right) in found.items() if ours != right] == ["backend server"]
    (word,) = disambiguate("The crash was caused by a bug in the software.", loaded, only="bug")
    assert word.sense == "software bug" and word.confidence > 0.9


@pytest.mark.real
def test_terms_that_look_like_names_code_or_stop_words():
    terms = ["Kubernetes", "Node.js", "IT", "pull request", "pull request template", "Slack"]
    rows = [[term, term.lower() + "!", "a tool of ours", ""] for term in terms]
    path = write_csv("a.csv", [*rows, ["rebase", "rebase!", "to move commits", ""]])
    text = (
        "Our IT team runs Node.js on Kubernetes Engine, and it works. She rebased two Pull "
        "Requests and posted the pull request template on Slack."
    )
    assert [found for found, _ in senses_in(text, path)] == [
        "IT", "Node.js", "Kubernetes", "rebased", "Pull Requests", "pull request template", "Slack",
    ]  # fmt: skip


@pytest.mark.real
@pytest.mark.parametrize("setting", ["glossary", "inventory"])
def test_terms_as_people_type_them(setting):
    terms = {
        "C#": "",
        "C": "a programming language",
        "401(k)": "",
        "Feature Flags": "",
        "Go": "a language",
    }
    terms |= {"Roll Back": "To revert a release", "Service Level Agreement (SLA)": ""}
    terms |= {"accounts receivable": "Money owed to us by customers"}
    path = write_csv("a.csv", [[t, f"t{n}", said, ""] for n, (t, said) in enumerate(terms.items())])
    texts = {
        "The code is in C#. We use C too.": ["C#", "C"],
        "My 401(k) is down.": ["401(k)"],
        "It is behind a feature flag.": ["feature flag"],
        "We go to work, and write it in Go.": ["Go"],
        "They rolled back the release.": ["rolled back"],
        "Our SLA is a service level agreement.": ["SLA", "service level agreement"],
        "Accounts receivable rose.": ["Accounts receivable"],
    }
    tagged = Tagger(**{setting: path}).pipe(texts)
    assert [[w.text for w in words if not w.offset] for words in tagged] == list(texts.values())


@pytest.mark.real
def test_acronyms_with_only_their_expansions():
    dataset = load_dataset("sciad_dev")
    assert len(dataset.gold) == 1000
    assert evaluate("first_sense", dataset).scores["f1"] == pytest.approx(55, abs=1)
    assert evaluate("fusion_open", dataset).scores["f1"] > 70
