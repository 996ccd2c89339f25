import bz2
import gzip
from pathlib import Path

import pytest
import tiny

from wsdbench.errors import WsdError
from wsdbench.resources.corpus import index, text_corpus, vertical_corpus


def sentences(corpus, lemma):
    return [corpus.texts[number] for number in corpus.sentences_of(lemma)]


@pytest.mark.parametrize(
    ("name", "pack"), [("c.txt", bytes), ("c.gz", gzip.compress), ("c.bz2", bz2.compress)]
)
def test_lemmas_and_multiwords_are_found_in_any_form(name, pack):
    Path(name).write_bytes(
        pack("\ufeffThe banks raised\r\ninterest rates. Fish swim in rivers.".encode())
    )
    corpus = text_corpus(name)
    assert (
        sentences(corpus, "interest_rate")
        == sentences(corpus, "bank")
        == ["The banks raised interest rates."]
    )
    assert sentences(corpus, "river") == ["Fish swim in rivers."]
    assert corpus.term_counts(corpus.sentences_of("river")).sum() == 3


def test_the_vertical_format():
    tokens = "".join(f"{word}\tXX\t{word}\n" for word in ["A", "café", "by", "the", "river"])
    Path("c.vert").write_bytes(
        f'<text id="x">\n<s>\n{tokens}</s>\n<s>\n{tokens}</s>\n</text>\n'.encode("latin-1")
    )
    assert sentences(vertical_corpus("c.vert", "latin-1"), "river") == ["A café by the river"] * 2


def test_only_as_many_sentences_are_kept_as_can_be_used():
    Path("c.txt").write_text("Fish swim in the river. " * 5000)
    assert len(text_corpus("c.txt").texts) == index.SENTENCES_PER_WORD


def test_a_changed_corpus_is_indexed_again():
    for word in ("river", "water"):
        Path("c.txt").write_text(f"Fish swim in the {word}.")
        assert len(text_corpus("c.txt").sentences_of(word)) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "There is no corpus"),
        (b"", "no English sentence"),
        (b"caf\xe9 au lait here", "not UTF-8"),
    ],
)
def test_a_bad_corpus_is_explained(content, message):
    if content is not None:
        Path("c.txt").write_bytes(content)
    with pytest.raises(WsdError, match=message):
        text_corpus("c.txt")


def test_an_interrupted_build_is_not_trusted():
    def interrupted():
        yield "Fish swim in the river."
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        index.Corpus("interrupted", interrupted, "x")
    assert len(index.Corpus("interrupted", tiny.CORPUS.splitlines, "x").sentences_of("money")) == 3
