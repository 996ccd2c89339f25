"""Wordnets in LMF, and what carries over to them from WordNet 3.0."""

import gzip
import os
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
import tiny
import wn

from wsdbench import WsdError, disambiguate, evaluate, load_dataset, load_system
from wsdbench.report.results import load_all

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="new" label="New Net" language="en" email="a@example.org" license="MIT" version="2">
<LexicalEntry id="new-bank"><Lemma writtenForm="bank" partOfSpeech="n"/><Form writtenForm="banx"/>
  <Sense id="new-bank-1" synset="new-store"/><Sense id="new-bank-2" synset="new-lender"/>
  <Sense id="new-bank-3" synset="new-shore">
    <SenseRelation relType="derivation" target="new-the-1"/>
    <SenseRelation relType="antonym" target="new-shore-1"/></Sense></LexicalEntry>
<LexicalEntry id="new-shore-n"><Lemma writtenForm="shore" partOfSpeech="n"/>
  <Sense id="new-shore-1" synset="new-shore"/></LexicalEntry>
<LexicalEntry id="new-the"><Lemma writtenForm="the" partOfSpeech="x"/>
  <Sense id="new-the-1" synset="new-article"/></LexicalEntry>
<Synset id="new-store" ili="in" partOfSpeech="n"><Definition>a store of notes</Definition>
  <SynsetRelation relType="hypernym" target="new-lender"/></Synset>
<Synset id="new-lender" ili="{money}" partOfSpeech="n" lexfile="noun.group">
  <Definition>it keeps money and makes loans</Definition>
  <Example>"she paid cash into the bank"</Example></Synset>
<Synset id="new-shore" ili="{river}" partOfSpeech="n" members="new-shore-n new-bank">
  <Definition>land beside a river</Definition></Synset>
<Synset id="new-article" ili="" partOfSpeech="x"/>
</Lexicon></LexicalResource>
"""


@pytest.fixture
def lmf(wordnet):
    river, money = (
        wordnet.naming.standard_names(wordnet, s).ili for s in wordnet.senses("bank", "NOUN")
    )
    Path("new.xml").write_text(LMF.format(river=river, money=money))
    return "new.xml"


def inventory_of(source):
    return load_system("first_sense", inventory=source).lexicon.inventory


def test_what_it_holds_and_what_carries_over(lmf, wordnet):
    inventory = inventory_of(lmf)
    shore, lender, store = inventory.senses("bank", "NOUN")
    assert [(s.key, s.count) for s in (shore, lender, store)] == [
        ("new-bank-3", 5), ("new-bank-2", 4), ("new-bank-1", 0),
    ]  # fmt: skip
    assert (inventory.id, inventory.title, inventory.size) == ("new:2", "New Net 2", 3)
    assert inventory.lemmas(shore.synset) == ["shore", "bank"]
    assert inventory.related(store.synset, ["hypernym"]) == [lender.synset]
    assert inventory.examples(lender.synset) == ["she paid cash into the bank"]
    assert list(inventory.irregular_forms()) == [["banx", "bank", "NOUN"]]
    former = [wordnet.sense_ids[row] if row >= 0 else None for row in inventory.origin.senses]
    assert former == [tiny.key("bank.0"), tiny.key("bank.1"), None, None]
    assert [inventory.synset(n) for n in ("bank.n.02", "river.n.01", "x")] == [
        lender.synset,
        None,
        None,
    ]
    old = wordnet.naming.standard_names(wordnet, wordnet.sense(tiny.key("bank.1")))
    assert inventory.naming.standard_names(inventory, lender) == ("noun.group", old.offset, old.ili)
    assert inventory.naming.standard_names(inventory, store) == (None, None, None)


def test_packed_or_from_the_database_of_wn_it_is_the_same(lmf, tmp_path):
    Path("new.xml.gz").write_bytes(gzip.compress(Path(lmf).read_bytes()))
    assert inventory_of("new.xml.gz").version == inventory_of(lmf).version
    wn.config.data_directory = tmp_path / "wn"
    wn.add(lmf, progress_handler=None)
    named, theirs = inventory_of("new:2"), wn.Wordnet("new:2").senses("bank")
    assert {s.key: named.definition(s.synset) for s in named.senses("bank", "NOUN")} == {
        sense.id: sense.synset().definition() for sense in theirs
    }
    with pytest.raises(WsdError, match=r"Cannot get nothing:1 through wn"):
        inventory_of("nothing:1")


def test_wn_downloads_one_that_it_knows_of(lmf, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    wn.config.data_directory = tmp_path / "wn"
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        wn.config.add_project("served", label="Served", language="en", license="MIT")
        for version, file in (("1", lmf), ("2", "gone.xml")):
            url = f"http://127.0.0.1:{server.server_port}/{file}"
            wn.config.add_project_version("served", version, url=url)
        assert inventory_of("served:1").version == inventory_of(lmf).version
        with pytest.raises(WsdError, match=r"Cannot get served:2 through wn .*404"):
            inventory_of("served:2")
        server.shutdown()


def test_a_datasets_gold_carries_over(cli, lmf, world):
    before = load_dataset("semcor")
    dataset = load_dataset("semcor", inventory=lmf)
    kept = {name for name, (key,) in before.gold.items() if key.startswith("bank%")}
    assert set(dataset.gold) == kept != set(before.gold)
    new = {tiny.key("bank.0"): "new-bank-3", tiny.key("bank.1"): "new-bank-2"}
    assert dataset.gold == {name: (new[before.gold[name][0]],) for name in kept}
    cli("system=cla", "dataset=semcor", f"inventory={lmf}")
    (result,) = load_all(Path("results"))
    assert (result.inventory, result.system["changed"]) == ("new:2", {"inventory": "new:2"})
    assert result.scores["f1"] > 50


def test_a_glossary_can_be_added_to_it(lmf):
    Path("a.csv").write_text("term,sense\nIOU,note of debt\n")
    words = disambiguate("An IOU of the bank.", "first_sense", inventory=lmf, glossary="a.csv")
    assert [word.sense for word in words] == ["note of debt", "new-bank-3"]
    assert [bool(word.offset) for word in words] == [False, True]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("</Lexicon>", ""), r"new.xml, line 22: this is no wordnet in LMF"),
        (("<!DOCTYPE", "<!--"), r"new.xml: this is no wordnet in LMF .* DOCTYPE"),
        (("LexicalResource", "Other"), r"no kind of inventory that wsdbench reads"),
    ],
)
def test_a_bad_one_gets_a_message(lmf, change, message):
    Path(lmf).write_text(Path(lmf).read_text().replace(*change))
    with pytest.raises(WsdError, match=message):
        inventory_of(lmf)


@pytest.mark.real
def test_open_english_wordnet_scores_as_wordnet_does():
    path = Path(os.environ["WSDBENCH_MIRROR"], "oewn/english-wordnet-2025.xml.gz")
    if not path.exists():
        pytest.skip("needs a mirror that has Open English WordNet")
    old, new = load_dataset("se7"), load_dataset("se7", inventory=path)
    assert len(new.gold) > 0.97 * len(old.gold)
    answers = evaluate("fusion_semcor_open", old).answers
    before = sum(answers[name][0] in old.gold[name] for name in new.gold) / len(new.gold)
    assert evaluate("fusion_semcor_open", new).scores["f1"] == pytest.approx(100 * before, abs=2)
