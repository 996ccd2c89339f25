import pytest
import tiny
from oracles import nltk_wordnet

from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.examples import examples_of
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.resources.wordnet.multiwords import Texts, multiwords_in


def test_senses_come_in_order_with_their_counts():
    senses = load_wordnet().senses("Bank", "NOUN")
    assert [(s.key, s.count) for s in senses] == [(tiny.key("bank.0"), 5), (tiny.key("bank.1"), 4)]
    assert load_wordnet().senses("bank", "VERB") == ()


def test_a_gloss_splits_into_definition_and_examples():
    wordnet = load_wordnet()
    synset = wordnet.synset("bank.n.02")
    assert wordnet.definition(synset) == "an institution that keeps money and makes loans"
    assert [e.tokens[e.position] for e in examples_of(wordnet, synset)] == ["bank", "bank"]
    assert [wordnet.name(own) for own in wordnet.related(synset, ["hypernym"])] == [
        "institution.n.01"
    ]


def test_morphology_finds_inflections_and_multiwords():
    morphology = morphology_of(load_wordnet())
    assert [morphology.lemma(form) for form in ("banks", "lent", "raised", "xyz")] == [
        "bank",
        "lend",
        "raise",
        "xyz",
    ]
    texts = Texts.of(["High interest rates hurt.", "No interest.", "Rates fell."])
    assert multiwords_in(texts, load_wordnet()) == {1: ("interest_rates", 3)}


@pytest.mark.real
def test_every_key_goes_to_its_synset_and_back():
    wordnet = load_wordnet()
    assert len(wordnet.keys) == 206_941
    for key in wordnet.keys:
        synset, lemma = wordnet.sense(key).synset, key.partition("%")[0]
        assert [
            s.key for s in wordnet.senses(lemma, wordnet.pos(synset)) if s.synset == synset
        ] == [key]
        assert lemma in map(str.lower, wordnet.lemmas(synset))


@pytest.mark.real
def test_candidates_are_of_exactly_the_lemma():
    wordnet = load_wordnet()
    words = [("glasses", "NOUN"), ("saw", "VERB"), ("found", "VERB")]
    assert [len(wordnet.senses(*word)) for word in words] == [1, 1, 3]
    assert wordnet.sense("next%5:00:00:succeeding:00").count == 90


@pytest.mark.real
def test_synsets_agree_with_nltk():
    wordnet, reference = load_wordnet(), nltk_wordnet()
    for synset in range(0, wordnet.size, 37):
        theirs = reference.synset(wordnet.name(synset))
        assert theirs.name() == wordnet.name(synset)
        assert wordnet.synset(theirs.name()) == synset
        assert wordnet.lemmas(synset) == theirs.lemma_names()
        assert wordnet.definition(synset) == theirs.definition()
        above = {own.name() for own in theirs.hypernyms() + theirs.instance_hypernyms()}
        assert {wordnet.name(own) for own in wordnet.related(synset, ["hypernym"])} == above


def test_no_multiword_spans_a_mark_or_two_texts():
    texts = Texts.of(["an interest, rate", "an interest", "rate", "Interest rates"])
    assert [form for form, _ in multiwords_in(texts, load_wordnet()).values()] == ["interest_rates"]
