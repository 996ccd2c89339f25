import gzip
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench.errors import WsdError
from wsdbench.resources.vectors import file_vectors, gensim_vectors, nltk_vectors, spacy_vectors

needs_gensim = pytest.mark.skipif(not find_spec("gensim"), reason="needs gensim")
TEXT = tiny.vectors_text()
BODY = TEXT.partition("\n")[2]


def vector(vectors, word):
    return vectors.matrix[vectors.rows([word])[0]]


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        BODY,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        BODY.replace(" ", "\t"),
        f"\n{TEXT}\n\n",
        TEXT.upper(),
    ],
    ids=["word2vec", "glove", "windows", "tabs", "blank lines", "capitals"],
)
def test_text_files_as_people_save_them(content):
    Path("v.txt").write_bytes(content.encode())
    assert np.allclose(vector(file_vectors("v.txt"), "river"), tiny.vector_of("river", 12))


@needs_gensim
def test_every_source_agrees_with_gensim(monkeypatch, tmp_path):
    from gensim.models import KeyedVectors

    Path("v.txt").write_text(TEXT)
    theirs = KeyedVectors.load_word2vec_format("v.txt")
    theirs.save_word2vec_format("v.bin", binary=True)
    Path("gensim/glove-x").mkdir(parents=True)
    Path("gensim/glove-x/glove-x.gz").write_bytes(gzip.compress(TEXT.encode()))
    monkeypatch.setenv("WSDBENCH_MIRROR", str(tmp_path))
    for ours in (file_vectors("v.bin"), gensim_vectors("glove-x"), nltk_vectors(), spacy_vectors()):
        assert np.allclose(ours.keyed["money"], theirs["money"])
        assert ours.keyed.similarity("cash", "loan") == pytest.approx(
            theirs.similarity("cash", "loan")
        )


def test_a_changed_file_of_the_same_name_is_read_again():
    for value in (1, 2):
        Path("v.txt").write_text(f"a {value} 0.5\nzero 0 0\n. . . 1 1\n")
        vectors = file_vectors("v.txt")
        assert vector(vectors, "a")[0] == value
    assert vectors.rows(["zero", ". . .", "b"]).tolist() == [-1, 2, -1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a 1 2\nb 1\n", "line 2"),
        ("a 1 2\nb 1 2 3\n", "line 2"),
        ("1 2\na 1e-01 2e-01 3e-01\n", "line 2"),
        ("0.1\t0.2\n0.3\t0.4\n", "has no words"),
        ("a 1,5 2,5\n", "line 1.*points in decimals"),
        ("a 1 nan\n", "line 1"),
        ("3 2\na 1 2\n", "announces 3 words, but has 1"),
    ],
)
def test_a_bad_file_is_named_with_its_line(content, message):
    Path("v.txt").write_text(content)
    with pytest.raises(WsdError, match=f"v.txt.*{message}"):
        file_vectors("v.txt")


@given(
    st.dictionaries(
        st.text("abcé_-", min_size=1),
        st.lists(st.floats(1, 9, width=32), min_size=3, max_size=3),
        min_size=1,
    )
)
def test_what_is_written_is_read(table):
    table["word"] = [1, 2, 3]
    Path("v.txt").write_bytes(
        "".join(f"{w} {' '.join(map(str, v))}\n" for w, v in table.items()).encode()
    )
    vectors = file_vectors("v.txt")
    assert {word: vector(vectors, word).tolist() for word in table} == table


def test_other_spaces_than_asciis_belong_to_the_word():
    words = ["\x85", "\xa0", "10\xa0000", "a"]
    Path("v.txt").write_bytes("".join(f"{word} 1 2\n" for word in words).encode())
    assert file_vectors("v.txt").rows(words).tolist() == [0, 1, 2, 3]


@needs_gensim
def test_a_binary_file_may_cut_a_word_but_not_hold_nan():
    def write(last):
        row = np.array([1, last], "<f4").tobytes()
        Path("v.bin").write_bytes(b"2 2\ncaf\xc3 " + row + b"\nriver " + row)

    write(2)
    assert vector(file_vectors("v.bin"), "river").tolist() == [1, 2]
    write(np.nan)
    with pytest.raises(WsdError, match=r"v\.bin holds NaN"):
        file_vectors("v.bin")


@needs_gensim
def test_only_the_last_suffix_says_how_a_file_is_read():
    Path("v.bin").write_text(TEXT)
    with pytest.raises(WsdError, match="holds text"):
        file_vectors("v.bin")
    Path("v.bin.txt").write_text(TEXT)
    Path("V.TXT.GZ").write_bytes(gzip.compress(TEXT.encode()))
    for name in ("v.bin.txt", "V.TXT.GZ"):
        assert np.allclose(vector(file_vectors(name), "river"), tiny.vector_of("river", 12))


def binary(header, words=("river", "money", "cash")):
    rows = (word.encode() + b" " + tiny.vector_of(word, 12).tobytes() + b"\n" for word in words)
    return header + b"".join(rows)


@needs_gensim
@pytest.mark.parametrize("name", ["v.bin.gz", "V.BIN.GZ"])
def test_a_link_to_a_file_with_no_suffix(name):
    Path("blob").write_bytes(gzip.compress(binary(b"3 12\n")))
    Path(name).symlink_to("blob")
    assert np.array_equal(vector(file_vectors(name), "cash"), tiny.vector_of("cash", 12))


@needs_gensim
@pytest.mark.parametrize("header", [b"2 12\n", b"4 12\n", b"3 11\n", b"3 6\n", b"999999999 12\n"])
def test_a_binary_file_with_a_wrong_header_is_refused(header):
    Path("v.bin").write_bytes(binary(header))
    with pytest.raises(WsdError, match="that line 1 announces"):
        file_vectors("v.bin")


def test_only_what_needs_gensim_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    Path("v.txt").write_text("river 1 2\n")
    Path("v.bin").write_bytes(binary(b"1 12\n", ["loan"]))
    assert vector(file_vectors("v.txt"), "river").tolist() == [1, 2]
    with pytest.raises(WsdError, match=r"v\.bin needs gensim"):
        file_vectors("v.bin")
