"""NLTK's own reader of the same WordNet, for what must run NLTK's code."""

import warnings
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nltk.corpus.reader import WordNetCorpusReader
from nltk.data import ZipFilePathPointer
from nltk.data import path as search_path

from wsdbench.plumbing.files import visible_files
from wsdbench.plumbing.once import once
from wsdbench.resources.nltk_data import nltk_package, opened
from wsdbench.resources.wordnet.database import PACKAGE


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Only the multilingual data needs this map, and it takes seconds to make."""


def nltk_wordnet() -> Any:
    return _open(nltk_package(PACKAGE))


@once
def _open(package: Path) -> Any:
    # NLTK reads only from its search path, and nothing that a group may write to.
    private = TemporaryDirectory(prefix="wsdbench-")
    archive = Path(private.name, "wordnet.zip")
    with zipfile.ZipFile(archive, "w") as copy, opened(package) as folder:
        for name, file in visible_files(folder):
            copy.writestr(name, file.read_bytes())
    search_path.append(private.name)
    with warnings.catch_warnings(action="ignore"):  # that it has no multilingual data
        reader = _Reader(ZipFilePathPointer(str(archive)), None)
    reader.folder = private  # which is deleted with the reader
    return reader
