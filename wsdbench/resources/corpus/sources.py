"""The sentences of each kind of corpus."""

import codecs
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import TextIO

from wsdbench.errors import WsdError, require
from wsdbench.inventory import Inventory
from wsdbench.language import Language, lexicon_of
from wsdbench.plumbing.files import (
    NOT_TEXT,
    PARAGRAPH_BREAK,
    numbered_lines,
    open_text,
    reading,
    visible_files,
)
from wsdbench.resources.corpus.index import LONGEST_SENTENCE, Corpus
from wsdbench.resources.nltk_data import nltk_package, opened, package_version
from wsdbench.storage.hashing import content_version, digest

PASSAGE_CHARACTERS = 20_000
# Where to cut, best first: between paragraphs, between sentences, between lines, between words.
_BREAKS = (PARAGRAPH_BREAK, *map(re.compile, [r"[.!?][\"'”’)]*\s", r"\n", r"\s"]))
_SENTENCE_TAG = re.compile(r"^</s>\s*$", re.MULTILINE)
_STRUCTURE = re.compile(r"</?(s|p|text|doc)\b", re.IGNORECASE)
_BROWN_TAG = re.compile(r"/[^\s/]+(?=\s|$)")
_NOT_PROSE = ("README", "CONTENTS", "cats.txt", "stopwords")
_TEST_TEXTS = ("cl23",)  # this file of Brown is the first text of Senseval-3


def nltk_corpus(names: Sequence[str], inventory: Inventory, language: Language) -> Corpus:
    packages = [nltk_package(f"corpora/{name}") for name in names]
    skip = _NOT_PROSE + _TEST_TEXTS

    def sentences() -> list[str]:
        found: list[str] = []
        for package in packages:
            with opened(package) as folder:
                for _, file in visible_files(folder, skip=skip):
                    text = file.read_text(encoding="latin-1")
                    untagged = _BROWN_TAG.sub("", text) if package.stem == "brown" else text
                    found += _split(untagged, language)
        Random(0).shuffle(found)  # the index keeps a lemma's first sentences: mix the genres
        return found

    version = digest([package_version(package, skip=skip) for package in packages])
    return Corpus("NLTK's corpora", version, sentences, lexicon_of(inventory, language))


def text_corpus(path: str, inventory: Inventory, language: Language) -> Corpus:
    files = _files(Path(path))

    def sentences() -> Iterator[str]:
        for file in files:
            with reading(file), open_text(file) as stream:
                for passage in _passages(stream, file):
                    require(
                        not _SENTENCE_TAG.search(passage),
                        f"{file} is in the vertical format. Give corpus=ukwac corpus.path={path}",
                    )
                    yield from _sentences_or_lines(passage, language)

    version = digest([content_version(file) for file in files])
    return Corpus(path, version, sentences, lexicon_of(inventory, language))


def vertical_corpus(path: str, encoding: str, inventory: Inventory, language: Language) -> Corpus:
    """A token on each line, its form first; `<s>` and other tags stand on lines of their own."""
    try:
        codecs.lookup(encoding)
    except LookupError as error:
        raise WsdError(f"There is no encoding {encoding!r}. Try utf-8 or latin-1.") from error
    files = _files(Path(path))

    def sentences() -> Iterator[str]:
        for file in files:
            for number, words in _vertical_sentences(file, encoding):
                require(
                    words[:3] != ["1", "2", "3"] or not all(map(str.isdecimal, words)),
                    f"{file}, line {number}: the first column numbers the tokens. Remove it.",
                )
                yield " ".join(words)

    version = digest([content_version(file) for file in files], encoding)
    return Corpus(path, version, sentences, lexicon_of(inventory, language))


def _vertical_sentences(file: Path, encoding: str) -> Iterator[tuple[int, list[str]]]:
    """Each sentence's last line and words. Tags part the sentences, or failing those, gaps."""
    words, last, has_tags = list[str](), 0, False
    for number, line in numbered_lines(file, encoding):
        is_tag = line[0] == "<" and line[-1] == ">" and "\t" not in line
        is_break = is_tag and bool(_STRUCTURE.match(line))
        has_tags = has_tags or line.startswith(("<s>", "<s "))
        if is_break or (number > last + 1 and not has_tags) or len(words) == LONGEST_SENTENCE:
            yield last, words
            words = []
        if not is_tag:
            words.append(line.split(None, 1)[0])
        last = number
    yield last, words


def _files(path: Path) -> list[Path]:
    require(path.exists(), f"There is no corpus at {path}. Give a file or a folder of files.")
    inside = (file for file in path.rglob("*") if file.is_file())
    visible = [f for f in inside if not any(p.startswith(".") for p in f.relative_to(path).parts)]
    return sorted(visible) if path.is_dir() else [path]


def _passages(stream: TextIO, file: Path) -> Iterator[str]:
    text = ""
    while text := text + stream.read(PASSAGE_CHARACTERS - len(text)):
        require("\0" not in text, f"{file}: {NOT_TEXT}")
        end = len(text)
        if end == PASSAGE_CHARACTERS:
            cuts = ([match.end() for match in kind.finditer(text, end // 2)] for kind in _BREAKS)
            end = next((places[-1] for places in cuts if places), end)
        yield text[:end]
        text = text[end:]


def _split(text: str, language: Language) -> Iterator[str]:
    for paragraph in PARAGRAPH_BREAK.split(text):
        yield from language.split_sentences(paragraph)


def _sentences_or_lines(text: str, language: Language) -> list[str]:
    """Where there are far more lines than full stops, each line is a sentence."""
    lines, ends = text.splitlines(), len(language.split_sentences(text)) - 1
    return lines if len(lines) > 5 * ends else list(_split(text, language))
