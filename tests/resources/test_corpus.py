import bz2
import gzip
import re
from pathlib import Path

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench import load_dataset, load_system
from wsdbench.errors import WsdError
from wsdbench.language.glosses import glosses_of
from wsdbench.resources.corpus import index, text_corpus, vertical_corpus

FORMS = ["the", "bank", "banks", "river", "interest", "rate", "rates", "xyzzy"]


def sentences(corpus, *word):
    return [corpus.texts[number] for number in corpus.sentences_of(*word)]


@pytest.mark.parametrize(
    ("name", "pack"), [("c.txt", bytes), ("c.gz", gzip.compress), ("c.bz2", bz2.compress)]
)
def test_lemmas_and_multiwords_are_found_in_any_form(lexicon, name, pack):
    Path(name).write_bytes(
        pack("\ufeffThe banks raised\r\ninterest rates. Fish swim in rivers.".encode())
    )
    corpus = text_corpus(name, lexicon.inventory, lexicon.language)
    assert (
        sentences(corpus, "interest_rate")
        == sentences(corpus, "bank")
        == ["The banks raised interest rates."]
    )
    assert sentences(corpus, "river") == ["Fish swim in rivers."]
    assert sum(len(corpus.terms[at]) for at in corpus.sentences_of("river")) == 3


def test_a_form_is_filed_only_under_the_words_that_it_can_be(lexicon):
    corpus = index.Corpus("x", "lender", lambda: ["The lender is lending money."], lexicon)
    assert len(corpus.sentences_of("lend", "VERB")) == len(corpus.sentences_of("lender")) == 1
    assert not len(corpus.sentences_of("lend", "NOUN"))


@given(st.lists(st.lists(st.sampled_from(FORMS), min_size=4, max_size=7), min_size=1, max_size=12))
def test_the_index_agrees_with_a_plain_search_whatever_the_batches(lexicon, monkeypatch, rows):
    monkeypatch.setattr(index, "BATCH", 3)
    monkeypatch.setattr(index, "SENTENCES_PER_WORD", 4)
    texts = [" ".join([*row, "water"]) for row in rows]
    corpus = index.Corpus("x", str(texts), lambda: texts, lexicon)
    for lemma in ("bank", "river", "interest", "interest_rate"):
        pattern = re.compile(rf"\b{lemma.replace('_', ' ')}s?\b")
        assert sentences(corpus, lemma) == list(filter(pattern.search, texts))[:4]
    terms = glosses_of(lexicon).terms
    for at, text in enumerate(corpus.texts):
        expected = [term for term in lexicon.terms_of_text(text) if terms.find(term) >= 0]
        assert [terms[column] for column in corpus.terms[at]] == expected


def test_the_vertical_format(lexicon):
    tokens = "".join(f"{word}\tXX\t{word}\n" for word in ["A", "café", "by", "the", "river"])
    Path("c.vert").write_bytes(
        f'<text id="x">\n<s>\n{tokens}</s>\n<s>\n{tokens}</s>\n</text>\n'.encode("latin-1")
    )
    assert (
        sentences(
            vertical_corpus("c.vert", "latin-1", lexicon.inventory, lexicon.language), "river"
        )
        == ["A café by the river"] * 2
    )


def test_only_as_many_sentences_are_kept_as_can_be_used(lexicon):
    Path("c.txt").write_text("Fish swim in the river. " * 5000)
    assert (
        len(text_corpus("c.txt", lexicon.inventory, lexicon.language).texts)
        == index.SENTENCES_PER_WORD
    )


def test_a_changed_corpus_is_indexed_again(lexicon):
    for word in ("river", "water"):
        Path("c.txt").write_text(f"Fish swim in the {word}.")
        assert (
            len(text_corpus("c.txt", lexicon.inventory, lexicon.language).sentences_of(word)) == 1
        )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "There is no corpus"),
        (b"", "no English sentence"),
        (b"caf\xe9 au lait here", "not UTF-8"),
    ],
)
def test_a_bad_corpus_is_explained(lexicon, content, message):
    if content is not None:
        Path("c.txt").write_bytes(content)
    with pytest.raises(WsdError, match=message):
        text_corpus("c.txt", lexicon.inventory, lexicon.language)


def test_an_interrupted_build_is_not_trusted(lexicon):
    def interrupted():
        yield "Fish swim in the river."
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        index.Corpus("x", "interrupted", interrupted, lexicon)
    corpus = index.Corpus("x", "interrupted", lambda: tiny.CORPUS.splitlines(), lexicon)
    assert len(corpus.sentences_of("money")) == 3


@pytest.mark.real
def test_a_comparative_or_a_participle_is_not_the_noun(lexicon):
    corpus = index.Corpus("x", "buffer", lambda: ["The buffer was fanned hard."], lexicon)
    found = {lemma: len(corpus.sentences_of(lemma)) for lemma in ("buffer", "buff", "fan")}
    assert found == {"buffer": 1, "buff": 0, "fan": 0}


def test_a_multiword_does_not_span_a_mark(lexicon):
    Path("c.txt").write_text("He lost interest; rates were high.")
    corpus = text_corpus("c.txt", lexicon.inventory, lexicon.language)
    assert (len(corpus.sentences_of("rate")), len(corpus.sentences_of("interest_rate"))) == (1, 0)


LINES = ["we fished in the river", "the bank will lend money"]
TOKENS = ["".join(f"{word}\tXX\n" for word in line.split()) for line in LINES]


def test_lines_with_no_full_stops_are_sentences(lexicon):
    Path("c.txt").write_text("\n".join(LINES))
    assert list(text_corpus("c.txt", lexicon.inventory, lexicon.language).texts) == LINES


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(TOKENS),
        "".join(f"<s>\n{lines}</s>\n" for lines in TOKENS).replace("XX\n", "XX\n\n<g />\n"),
        "".join(f"<s>\n{lines}</s>\n" for lines in TOKENS).replace("the\t", "<name>\nthe\t"),
    ],
    ids=["gaps", "gaps and glue inside tags", "inline tags"],
)
def test_what_parts_vertical_sentences(lexicon, text):
    Path("c.vert").write_text(text)
    assert (
        list(vertical_corpus("c.vert", "latin-1", lexicon.inventory, lexicon.language).texts)
        == LINES
    )


def test_a_corpus_in_another_format_is_refused(lexicon):
    Path("c.vert").write_text(f"<s>\n{TOKENS[0]}</s>\n")
    with pytest.raises(WsdError, match="corpus=ukwac"):
        text_corpus("c.vert", lexicon.inventory, lexicon.language)
    Path("c.conll").write_text("".join(f"{at}\triver\n" for at in range(1, 6)))
    with pytest.raises(WsdError, match="line 5: the first column numbers"):
        vertical_corpus("c.conll", "utf-8", lexicon.inventory, lexicon.language)


@pytest.mark.real
def test_the_default_corpus_holds_no_test_text():
    def runs(text):
        words = re.findall(r"[a-z]+", text.lower())
        return {tuple(words[at : at + 12]) for at in range(len(words) - 11)}

    documents = [document for name in ("all", "42d") for document in load_dataset(name).documents]
    sentences = (" ".join(t.text for t in tokens) for d in documents for tokens in d.sentences)
    tested = set().union(*map(runs, sentences))
    assert [text for text in load_system("nb").system.corpus.texts if runs(text) & tested] == []
