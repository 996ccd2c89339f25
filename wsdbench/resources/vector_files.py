"""Files of word vectors, in GloVe's and word2vec's formats."""

import re
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from wsdbench.errors import WsdError, require
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.files import numbered_lines, open_bytes, reading
from wsdbench.plumbing.progress import progress
from wsdbench.resources.gensim_data import require_gensim

_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def read_binary(path: Path) -> tuple[list[str], Array]:
    require_gensim(f"Reading the binary file {path}")
    from gensim.models import KeyedVectors

    with reading(path):
        _check_binary_header(path)
        # gensim tells the compression from the name, which a link's target may not have.
        source = str(path.absolute())
        # word2vec cuts long words, in the middle of a character if need be.
        keyed = KeyedVectors.load_word2vec_format(source, binary=True, unicode_errors="replace")
    require(np.isfinite(keyed.vectors).all(), f"{path} holds NaN or infinity. Save it again.")
    return keyed.index_to_key, keyed.vectors


def _check_binary_header(path: Path) -> None:
    """gensim believes the header, so under a wrong one it reads too few words, or garbage."""
    with open_bytes(path) as stream:
        header = re.fullmatch(rb"\s*(\d{1,9})\s+([1-9]\d{0,5})\s*", stream.readline(100))
        if header is None:
            raise WsdError(f"{path} is not in word2vec's binary format. Save it again.")
        count, size, found = int(header[1]), 4 * int(header[2]), 0
        while word := _word_from(stream):
            vector = stream.read(size)
            require(
                found or not vector or vector[:8].strip(b"0123456789.+-e \t"),
                f"{path} is named as a binary file, but holds text. Take .bin out of its name.",
            )
            if word.isspace() and not vector:
                break
            found += 1 if len(vector) == size and b"\0" not in word else count + 1
            if found > count:
                break
        require(
            found == count,
            f"{path} does not hold the {count} words of {size // 4} numbers that line 1 "
            "announces. Get the whole file, or mend line 1.",
        )


def _word_from(stream: BinaryIO) -> bytes:
    """The bytes up to and with the next space."""
    word = b""
    while len(word) < 10_000 and not word.endswith(b" ") and (byte := stream.read(1)):
        word += byte
    return word


def read_text(path: Path) -> tuple[list[str], Array]:
    """gensim's reader names no line in its errors, and fails on a BOM, on tabs, on blank lines and
    on the words with spaces in GloVe's largest set."""
    with closing(_rows_of(path)) as lines:
        head = [line.split() for _, line in islice(lines, 1)]
    require(head, f"{path} is empty. Give a file with a word and its numbers on each line.")
    counted = len(head[0]) == 2 and all(field.isdigit() for field in head[0])
    width = int(head[0][1]) if counted else len(head[0]) - 1
    words, vectors = [], []
    for number, line in progress(islice(_rows_of(path), counted, None), "Reading vectors"):
        word, *values = line.rsplit(None, width)
        try:
            vector = np.array(values, np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        too_many = _NUMBER.fullmatch(b"".join(word.split()[1:][-1:]))
        if too_many or not (0 < width == len(vector) and np.isfinite(vector).all()):
            raise WsdError(
                f"{path}, line {number}: expected a word and as many numbers as line 1 calls for, "
                "with spaces between them and points in decimals. Mend the line, remove any "
                "title, or name a binary file .bin."
            )
        words.append(word.decode())
        vectors.append(vector)
    require(
        words and (not counted or len(words) == int(head[0][0])),
        f"{path} announces {head[0][0].decode()} words, but has {len(words)}. "
        "Get the whole file, or mend line 1.",
    )
    return words, np.array(vectors)


def _rows_of(path: Path) -> Generator[tuple[int, bytes], None, None]:
    """As bytes, which split only at ASCII's spaces: fastText and GloVe have the others as words."""
    for number, line in numbered_lines(path, blanks=" \t\r\n"):
        yield number, line.encode()
