"""The sentences of each kind of corpus."""

import codecs
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import TextIO

from wsdbench.errors import WsdError, require
from wsdbench.files import NOT_TEXT, PARAGRAPH_BREAK, numbered_lines, open_text, reading
from wsdbench.resources.cache import digest
from wsdbench.resources.corpus.index import LONGEST_SENTENCE, Corpus
from wsdbench.resources.downloads import nltk_package, opened
from wsdbench.resources.versions import package_files, package_version, version_of

PASSAGE_CHARACTERS = 20_000
# Where to cut, best first: between paragraphs, between sentences, between lines, between words.
_BREAKS = (PARAGRAPH_BREAK, *map(re.compile, [r"[.!?][\"'”’)]*\s", r"\n", r"\s"]))
_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][\"'”’)]))(?<!\b[A-Z]\.)(?<!\b[MD][rs]\.)\s+")
_SENTENCE_TAG = re.compile(r"^</s>\s*$", re.MULTILINE)
_STRUCTURE = re.compile(r"</?(s|p|text|doc)\b", re.IGNORECASE)
_BROWN_TAG = re.compile(r"/[^\s/]+(?=\s|$)")
_NOT_PROSE = ("README", "CONTENTS", "cats.txt", "stopwords")
_TEST_TEXTS = ("cl23",)  # this file of Brown is the first text of Senseval-3


def nltk_corpus(names: Sequence[str]) -> Corpus:
    packages = [nltk_package(f"corpora/{name}") for name in names]
    skip = _NOT_PROSE + _TEST_TEXTS

    def sentences() -> list[str]:
        found: list[str] = []
        for package in packages:
            with opened(package) as folder:
                for _, file in package_files(folder, skip=skip):
                    text = file.read_text(encoding="latin-1")
                    found += _split(_BROWN_TAG.sub("", text) if package.stem == "brown" else text)
        Random(0).shuffle(found)  # the index keeps a lemma's first sentences: mix the genres
        return found

    version = digest([package_version(package, skip=skip) for package in packages])
    return Corpus(version, sentences, "NLTK's corpora")


def text_corpus(path: str) -> Corpus:
    files = _files(Path(path))

    def sentences() -> Iterator[str]:
        for file in files:
            with reading(file), open_text(file) as stream:
                for passage in _passages(stream, file):
                    require(
                        not _SENTENCE_TAG.search(passage),
                        f"{file} is in the vertical format. Give corpus=ukwac corpus.path={path}",
                    )
                    yield from _sentences_or_lines(passage)

    return Corpus(digest([version_of(file) for file in files]), sentences, path)


def vertical_corpus(path: str, encoding: str) -> Corpus:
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

    return Corpus(digest([version_of(file) for file in files], encoding), sentences, path)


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
            cuts = ([match.end() for match in own.finditer(text, end // 2)] for own in _BREAKS)
            end = next((own[-1] for own in cuts if own), end)
        yield text[:end]
        text = text[end:]


def _split(text: str) -> Iterator[str]:
    for paragraph in PARAGRAPH_BREAK.split(text):
        yield from _SENTENCE_END.split(paragraph)


def _sentences_or_lines(text: str) -> list[str]:
    """Where there are far more lines than full stops, each line is a sentence."""
    lines, ends = text.splitlines(), len(_SENTENCE_END.findall(text))
    return lines if len(lines) > 5 * ends else list(_split(text))
