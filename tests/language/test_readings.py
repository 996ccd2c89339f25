"""Which words a text has. Each case is one example of a kind."""

import csv
import re
from pathlib import Path

import pytest
import yaml
from wsdbench.systems.fusion.shipped import SHIPPED

from wsdbench import disambiguate, load_system
from wsdbench.language.english import READING_PARAMETERS
from wsdbench.language.readings.reader import reader_of
from wsdbench.resources.semcor import Semcor
from wsdbench.storage.hashing import fresh_sha256
from wsdbench.studies.readings import measure
from wsdbench.training.readings.texts import split

with (Path(__file__).parent.parent / "cases/readings.tsv").open(encoding="utf-8") as stream:
    CASES = [
        tuple(cell.replace("\\n", "\n") for cell in row) for row in csv.reader(stream, "excel-tab")
    ][1:]
CASES += [
    ("The series ended badly.", "series", "series"),
    ("We picnicked by the lake.", "picnicked", "picnic"),
    ("The attorneys general met.", "attorneys general", "attorney_general"),
    ("Please turn the lights off.", "turn", "turn_off"),
    ("He picked it up and threw it away.", "threw", "throw_away"),
    ("She made up her mind.", "made up her mind", "make_up_one's_mind"),
    ("He re-signed with the club.", "re-signed", "- or sign"),
    ("They lost 9-11 at home.", "9-11", "-"),
    ("I took it to Malcolm Smith Motorsports.", "Smith", "-"),
    ("We flew from New York to London.", "New York", "new_york"),
    ("It runs arbitrary Python code.", "Python", "-"),
    ("Target cut its prices.", "Target", "-"),
    ("Apple trees need pruning.", "Apple", "apple or apple_tree"),
    ("STORM HITS COAST AS THOUSANDS FLEE", "COAST", "coast"),
    ("It's gonna rain.", "gon", "-"),
    ("We are going to the shop.", "going", "go or go_to"),
]
NEED_AN_ENCODER = ("eyeglasses", "damages")


def lemmas_at(text, words, system):
    start = text.index(words)
    found = disambiguate(text, system)
    return " ".join(w.lemma for w in found if w.start < start + len(words) and w.end > start) or "-"


@pytest.mark.real
@pytest.mark.parametrize("system", ["fusion_semcor_open", "fusion_open", "first_sense"])
def test_each_kind_of_reading(system):
    loaded = load_system(system)
    cases = [case for case in CASES if system != "first_sense" or case[1] not in NEED_AN_ENCODER]
    read = [(text, lemmas_at(text, words, loaded), right) for text, words, right in cases]
    assert [case for case in read if case[1] not in case[2].split(" or ")] == []


@pytest.mark.real
def test_a_split_verb_has_a_span_for_each_piece():
    called, match = disambiguate("They called the match off.", "first_sense")
    assert (called.start, called.end, called.text) == (5, 11, "called")
    assert (called.spans, match.spans) == ([(5, 11), (22, 25)], [(16, 21)])


@pytest.mark.real
def test_a_name_and_a_common_noun_keep_to_their_own_senses(wordnet):
    def candidates(text):
        (word,) = disambiguate(text, "cla", only="turkey")
        return {wordnet.lemmas(wordnet.sense(key).synset)[0] for key in word.scores}

    assert candidates("Refugees fled from Syria to Turkey.") == {"Turkey"}
    assert "Turkey" not in candidates("We roasted a turkey.") > {"turkey"}


def words_of(wordnet, pos):
    return [lemma for lemma, kind in map(str.split, wordnet.words) if kind == pos]


def offered(form, proposer):
    """What a token of this form may be, whatever the tagger says."""
    return proposer.analyses(form.replace("_", " "))


@pytest.mark.real
def test_every_noun_that_looks_like_a_plural_offers_itself(wordnet, lexicon):
    nouns, proposer = set(words_of(wordnet, "NOUN")), reader_of(lexicon).proposer
    plurals = {form for noun in nouns for form in (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies")}
    plurals |= {form for form, _, pos in wordnet.irregular_forms() if pos == "NOUN"}
    lookalikes = plurals & nouns
    assert {"species", "eyeglasses", "data"} < lookalikes
    assert [noun for noun in lookalikes if (noun, "NOUN") not in offered(noun, proposer)] == []


def regular_forms(verb):
    """By the rules of spelling. Whether a last consonant doubles depends on stress: here, both."""
    if re.search("[^aeiou]y$", verb):
        return [f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"]
    if verb.endswith("e"):
        stem = (
            f"{verb[:-2]}y"
            if verb.endswith("ie")
            else verb
            if verb[-2:] in "ee oe ye"
            else verb[:-1]
        )
        return [f"{verb}s", f"{verb}d", f"{stem}ing"]
    stems = [verb]
    if re.search("(?<![aeiou])[aeiou][bdgklmnprstvz]$", verb):
        stems.append(verb + verb[-1])
    if verb.endswith("ic"):
        stems.append(f"{verb}k")
    present = verb + ("es" if re.search("(s|x|z|ch|sh|[^aeiou]o)$", verb) else "s")
    return [present, *(stem + ending for stem in stems for ending in ("ed", "ing"))]


@pytest.mark.real
def test_every_regular_inflection_of_a_verb_offers_that_verb(wordnet, lexicon):
    proposer, forms = reader_of(lexicon).proposer, []
    for verb in words_of(wordnet, "VERB"):
        first, joiner, rest = verb.partition("_")
        if verb != "be" and first != "be":  # its "ed" and "es" are other words
            forms += [(form + joiner + rest, verb) for form in regular_forms(first)]
    assert ("gutted", "gut") in forms and len(forms) > 35_000
    assert [pair for pair in forms if (pair[1], "VERB") not in offered(pair[0], proposer)] == []


@pytest.mark.real
def test_documents_that_nothing_was_fitted_on_are_read_well(lexicon):
    _, held_out = split(Semcor(lexicon.inventory, lexicon.language).as_prose())
    card = yaml.safe_load(READING_PARAMETERS.with_suffix(".yaml").read_bytes())
    assert [document.name for document in held_out] == card["not fitted on"].split()
    found = measure(load_system("first_sense"), held_out)
    assert found["words read right"][0] > 94
    assert found["multiword verbs: precision"][0] > 80
    assert found["multiword verbs: recall"][0] > 77


def test_what_ships_is_what_its_cards_describe():
    paths = [READING_PARAMETERS, *SHIPPED.glob("readings-*.npz")]
    language, *encoders = (yaml.safe_load(path.with_suffix(".yaml").read_bytes()) for path in paths)
    assert [card["sha256"] for card in (language, *encoders)] == list(map(fresh_sha256, paths))
    assert {card["corrects"] for card in encoders} == {language["sha256"]}
