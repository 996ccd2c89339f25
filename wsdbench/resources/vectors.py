"""Word vectors, converted once and then memory-mapped."""

import re
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import cached_property
from importlib.resources import as_file
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from wsdbench.arrays import Array, Arrays
from wsdbench.errors import WsdError, require
from wsdbench.files import numbered_lines, open_bytes, reading, uncompressed
from wsdbench.progress import progress
from wsdbench.resources import spacy_model
from wsdbench.resources.cache import cached_arrays, digest
from wsdbench.resources.downloads import (
    discard_if_cut_short,
    gensim_file,
    import_gensim,
    nltk_package,
    opened,
)
from wsdbench.resources.packed import Strings
from wsdbench.resources.versions import package_version, version_of

SCHEMA = 1
_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class Vectors:
    """A table of vectors. Several words may share a row; no word has a zero vector."""

    def __init__(self, version: str, convert: Callable[[], Arrays]) -> None:
        self.version = version
        arrays = cached_arrays("vectors", [SCHEMA, version], convert)
        self.matrix, self.norms = arrays["matrix"], arrays["norms"]
        self._words, self._rows = Strings(arrays, "words"), arrays["rows"]

    def rows(self, words: Iterable[str]) -> Array:
        """The row of each word, or -1."""
        found = self._words.find_all(words)
        return np.where(found < 0, -1, self._rows[found])

    def unit(self, rows: Array) -> Array:
        """These rows at unit length; zeros for -1."""
        scale = np.where(rows < 0, np.float32(0), 1 / self.norms[rows])
        return np.asarray(self.matrix[rows] * scale[:, None])

    @cached_property
    def keyed(self) -> Any:
        """The same table as gensim's `KeyedVectors`. Importing gensim takes a second."""
        keyed = import_gensim("gensim.models", "`keyed`").KeyedVectors(self.matrix.shape[1])
        keyed.key_to_index = dict(zip(self._words, self._rows.tolist(), strict=True))
        names = {row: word for word, row in reversed(keyed.key_to_index.items())}
        keyed.index_to_key = [names.get(row, "") for row in range(len(self.matrix))]
        keyed.vectors, keyed.norms = self.matrix, self.norms
        return keyed


def spacy_vectors() -> Vectors:
    folder = spacy_model.model_folder() / "vocab"

    def convert() -> Arrays:
        from spacy.strings import StringStore

        vectors: Any = spacy_model.load_pipeline().vocab.vectors
        strings = StringStore().from_disk(folder / "strings.json")
        words = [strings[key] for key in vectors.key2row]
        return _pack(words, np.array(list(vectors.key2row.values())), vectors.data)

    return Vectors(version_of(folder / "vectors"), convert)


def nltk_vectors() -> Vectors:
    package, name = nltk_package("models/word2vec_sample"), "pruned.word2vec.txt"

    def convert() -> Arrays:
        with opened(package) as folder, as_file(folder / name) as path:
            return _read_text(path)

    return Vectors(package_version(package, [name]), convert)


def gensim_vectors(name: str) -> Vectors:
    """One of the sets that gensim's downloader offers."""
    archive, binary = gensim_file(name), name.startswith("word2vec")
    try:
        return file_vectors(archive, binary)
    except WsdError:
        if not discard_if_cut_short(archive):
            raise
    return file_vectors(gensim_file(name), binary)


def file_vectors(path: str | Path, binary: bool = False) -> Vectors:
    """A file in GloVe's or word2vec's text format, or word2vec's binary one if named `.bin`."""
    file = Path(path)
    if binary or uncompressed(file).suffix.lower() == ".bin":
        return Vectors(digest(version_of(file), "binary"), lambda: _read_binary(file))
    return Vectors(version_of(file), lambda: _read_text(file))


def _read_binary(path: Path) -> Arrays:
    models = import_gensim("gensim.models", f"Reading the binary file {path}")
    with reading(path):
        _check_binary_header(path)
        # gensim tells the compression from the name, which a link's target may not have.
        source = str(path.absolute())
        # word2vec cuts long words, in the middle of a character if need be.
        keyed = models.KeyedVectors.load_word2vec_format(
            source, binary=True, unicode_errors="replace"
        )
    require(np.isfinite(keyed.vectors).all(), f"{path} holds NaN or infinity. Save it again.")
    return _pack_file(path, keyed.index_to_key, keyed.vectors)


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


def _read_text(path: Path) -> Arrays:
    # gensim's reader names no line, and fails on the words with spaces in GloVe's largest set.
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
    return _pack_file(path, words, np.array(vectors))


def _rows_of(path: Path) -> Generator[tuple[int, bytes], None, None]:
    """As bytes, which split only at ASCII's spaces: fastText and GloVe have the others as words."""
    for number, line in numbered_lines(path, blanks=" \t\r\n"):
        yield number, line.encode()


def _pack_file(path: Path, words: Sequence[str], matrix: Array) -> Arrays:
    require(any(map(str.isalpha, words)), f"{path} has no words. Put one before each vector.")
    require(matrix.any(), f"All the vectors of {path} are zero. Choose others.")
    # Systems look up lower-case words. In a set that has such, case tells words apart.
    spellings = words if any(map(str.islower, words)) else [word.lower() for word in words]
    return _pack(spellings, np.arange(len(words)), matrix)


def _pack(words: Sequence[str], rows: Array, matrix: Array) -> Arrays:
    norms = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    kept = norms[rows] > 0
    names = [word for word, keep in zip(words, kept, strict=True) if keep]
    return {
        "matrix": matrix.astype(np.float32, copy=False),
        "norms": np.where(norms > 0, norms, 1).astype(np.float32),
        "rows": rows[kept].astype(np.int32),
        **Strings.pack("words", names, searchable=True),
    }
