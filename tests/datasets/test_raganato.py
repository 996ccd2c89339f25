from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st
from wsdbench.datasets import raganato

from wsdbench import WsdError, load_dataset

XML, GOLD = tiny.data_xml()
LAUGHS = '<!DOCTYPE corpus [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>\n<corpus>&b;</corpus>'


def read(xml=XML, gold=GOLD):
    Path("f.xml").write_bytes(xml if isinstance(xml, bytes) else xml.encode())
    Path("f.key").write_text(gold)
    return load_dataset("f.xml", "f.key")


@pytest.mark.parametrize(
    "xml",
    [
        "\ufeff" + XML.replace("\n", "\r\n"),
        XML.encode("utf-16"),
        XML.replace("\n", "\n\n  "),
        XML.replace("NOUN", "noun").replace("instance", "Instance").replace("lemma=", "LEMMA="),
    ],
    ids=["windows", "utf-16", "indented", "letter case"],
)
def test_files_as_people_save_them(xml):
    assert read(xml) == read()


@pytest.mark.parametrize(
    ("xml", "gold", "message"),
    [
        (XML[:300], GOLD, r"f.xml, line \d+: malformed XML"),
        ("", GOLD, "f.xml, line 1: malformed XML"),
        (XML.replace("d1.t0", "d0.t0"), GOLD, r"line \d+: the id d0.t0 is already on line 13"),
        (XML.replace(' lemma="bank"', ""), GOLD, "line 13: this <instance> has no lemma"),
        ("<corpus>" * 10_000, GOLD, "line 1: <corpus> is out of place"),
        (LAUGHS, GOLD, "line 1: entity declarations are refused"),
        ("<corpus><text><sentence>" + "<wf>a</wf>" * 2001, GOLD, "at most 2000 tokens"),
        ("<corpus><text><sentence>The <wf>bank</wf>", GOLD, "outside any token"),
        (XML.replace('"NOUN"', '"N0UN"'), GOLD, "line 13: 'N0UN' is no part of speech"),
        ("<corpus/>", GOLD, "has no <instance>"),
        (XML, GOLD.replace("d0.", "x0."), "f.key has 1 ids that f.xml lacks, such as x0.t0"),
        (XML, GOLD.partition("\n")[2], "f.key has no key for the instance d0.t0"),
        (XML, GOLD.replace(tiny.key("bank.0"), tiny.key("river.0")), "gives d0.t0 the sense river"),
    ],
    ids=range(13),
)
def test_bad_files_are_explained(xml, gold, message):
    with pytest.raises(WsdError, match=message):
        read(xml, gold)


@given(st.lists(st.lists(st.text("aé<&'\"", min_size=1), min_size=1), min_size=1))
def test_what_is_written_is_read(lexicon, sentences):
    xml = "".join(
        "<sentence>"
        + "".join(
            f'<instance id="{s}.{t}" lemma={quoteattr(w)} pos="NOUN">{escape(w)}</instance>'
            for t, w in enumerate(words)
        )
        + "</sentence>"
        for s, words in enumerate(sentences)
    )
    Path("f.xml").write_bytes(f"<corpus><text>{xml}</text></corpus>".encode())
    (document,) = raganato.read(Path("f.xml"), None, lexicon).documents
    assert [[token.text for token in words] for words in document.sentences] == sentences
    assert all(i.id == f"{i.sentence}.{i.position}" for i in document.instances)


def test_semcor_skips_and_counts_labels_that_wordnet_lacks(cli):
    ran = cli("system=mfs", "dataset=semcor_sample")
    assert "Skipped 4 of SemCor's labels" in ran.err
    assert "in-sample" in ran.out


def test_a_domain_is_a_part():
    dataset = read(XML.replace("<text", '<text domain="Nature"', 1))
    assert dataset.parts["Nature"].ids == {i.id for i in dataset.documents[0].instances}


DOCTYPE = '<!DOCTYPE corpus SYSTEM "words.dtd?a&b;">\n<corpus>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("place", ['lemma="fish', ">fish"])
def test_an_entity_of_a_dtd_that_is_not_read_is_named(encoding, place):
    xml = XML.replace("<corpus>", DOCTYPE).replace(place, f"{place}&eacute;")
    with pytest.raises(WsdError, match=r"line 7: the entity &eacute; is in a DTD"):
        read(xml.encode(encoding))


def test_the_same_in_a_whole_file():
    with pytest.raises(WsdError, match="line 3: the entity &eacute;"):
        load_dataset(Path(__file__).parent.parent / "cases" / "outside_dtd.data.xml")


def test_a_dtd_that_is_not_needed_does_no_harm():
    xml = XML.replace(">fish<", ">f&#105;sh &amp; <![CDATA[&c;]]><!-- &d; --><")
    assert read(xml.replace("<corpus>", DOCTYPE)) == read(xml)


@pytest.mark.parametrize("mark", ["&#10;", "&#13;", "&#9;", "&quot;", "&#x2028;"])
def test_an_id_that_would_break_a_key_file_is_refused(mark):
    Path("f.xml").write_text(XML.replace("d0.t0", f"d0{mark}t0"))
    with pytest.raises(WsdError, match="line 13: an id may hold no"):
        load_dataset("f.xml")
