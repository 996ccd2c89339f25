"""Reading users' text files, and writing ours so that a crash leaves the old one whole."""

import bz2
import glob
import gzip
import io
import json
import lzma
import os
import re
import secrets
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from importlib.resources.abc import Traversable
from itertools import chain, count
from pathlib import Path
from typing import Any, TextIO, cast

from wsdbench.errors import WsdError, require

MAX_LINE_CHARACTERS = 10_000_000
MAX_BYTES, MAX_LINES = 100_000_000, 2_000_000  # of a table or a key file, unpacked
TABLES = (".csv", ".tsv", ".txt")  # a spreadsheet names its tab-separated tables .txt
XML = (".xml", ".pos")  # NLTK names its copy of Senseval's so
PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)\s*[\r\n]")
NOT_TEXT = "this is not UTF-8 text. Save it as plain text in UTF-8; if it is an archive, unpack it."
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turn a failure to read `path` into a message that names it."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise WsdError(f"{path}{_undecodable_line(Path(path))}: {NOT_TEXT}") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = str(getattr(error, "strerror", None) or error).rstrip("?.")
        raise WsdError(f"Cannot read {path}: {reason}. Check the path and the file.") from error


def _undecodable_line(path: Path) -> str:
    """Python decodes by the block, so its error tells no line."""
    if path.is_file():
        with open_text(path, "latin-1") as stream:
            for number, line in enumerate(stream, 1):
                try:
                    line.encode("latin-1").decode()
                except UnicodeDecodeError:
                    return f", line {number}"
    return ""


def open_bytes(path: Path) -> io.BufferedReader:
    """Open a file, decompressing it if its name ends in .gz, .bz2 or .xz."""
    opener = _OPENERS.get(path.suffix.lower())
    return cast(io.BufferedReader, opener(path, "rb") if opener else path.open("rb"))


def open_text(path: Path, encoding: str = "utf-8-sig") -> TextIO:
    return io.TextIOWrapper(open_bytes(path), encoding, newline="")


def opening_of(path: Path) -> str:
    """Enough to tell a kind of markup by its tags, in lower case, whatever its encoding."""
    with reading(path), open_bytes(path) as stream:
        return stream.read(2**16).replace(b"\0", b"").decode("latin-1").lower()


def require_modest_size(path: Path) -> None:
    """Refuse a file that is too large to read whole, before any of it is kept."""
    if not path.is_file():  # a pipe can be read only once
        return
    size = lines = 0
    with reading(path), open_bytes(path) as stream:
        while block := stream.read(2**20):
            size, lines = size + len(block), lines + max(block.count(b"\n"), block.count(b"\r"))
            require(
                size <= MAX_BYTES and lines <= MAX_LINES,
                f"{path} holds more than {MAX_BYTES // 10**6} MB or {MAX_LINES:,} lines. "
                "Split it into smaller files.",
            )


def read_json_object(path: Path) -> dict[str, Any]:
    with reading(path), open_text(path) as stream:
        try:
            content = json.load(stream)
        except json.JSONDecodeError as error:
            raise WsdError(f"{path}, line {error.lineno}: malformed JSON. Get it again.") from error
    require(isinstance(content, dict), f"{path} holds no JSON object. Get it again.")
    return cast(dict[str, Any], content)


def visible_files(
    folder: Traversable, only: Sequence[str] = ("*",), skip: Sequence[str] = (), prefix: str = ""
) -> Iterator[tuple[str, Traversable]]:
    """The files whose names fit a pattern of `only` and are not in `skip`, with their paths.

    Hidden files, which file managers leave behind, are left out.
    """
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name in skip:
            continue
        if entry.is_dir():
            yield from visible_files(entry, only, skip, f"{prefix}{entry.name}/")
        elif any(fnmatchcase(entry.name, pattern) for pattern in only):
            yield prefix + entry.name, entry


def uncompressed(path: Path) -> Path:
    """The name of what a file holds: notes.txt for notes.txt.gz."""
    return path.with_suffix("") if path.suffix.lower() in _OPENERS else path


def numbered_lines(
    path: Path, encoding: str = "utf-8-sig", blanks: str | None = None
) -> Generator[tuple[int, str], None, None]:
    """The lines of a text file that are not blank, stripped, with their numbers."""
    with reading(path), open_text(path, encoding) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_CHARACTERS), ""), 1):
            if len(line) == MAX_LINE_CHARACTERS:
                raise WsdError(
                    f"{path}, line {number}: a line may have at most {MAX_LINE_CHARACTERS:,} "
                    "characters. Break it into shorter ones."
                )
            if "\0" in line:
                raise WsdError(f"{path}, line {number}: {NOT_TEXT}")
            if line := line.strip(blanks):
                yield number, line


def scratch_beside(path: Path) -> Path:
    """A hidden, unique name from which a rename to `path` is atomic."""
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")


def free_place(path: Path, is_ours: Callable[[Path], bool]) -> Path:
    """Where to write `path`: there, or as NAME.wsdbench.SUFFIX if someone else's file is there."""
    spares = sorted(path.parent.glob(f"{glob.escape(path.stem)}.wsdbench*{path.suffix}"))
    for earlier in (path, *spares):
        with suppress(OSError, WsdError):  # what we cannot read is not ours to replace
            if earlier.is_file() and is_ours(earlier):
                return earlier
    marks = chain(["", ".wsdbench"], (f".wsdbench-{number}" for number in count(2)))
    places = (path.with_stem(path.stem + mark) for mark in marks)
    return next(place for place in places if not os.path.lexists(place))


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a message that names it."""
    try:
        yield
    except OSError as error:
        raise WsdError(
            f"Cannot write {path}: {error.strerror}. Free some space, or choose another folder."
        ) from error


@contextmanager
def staged(path: Path, chunks: Iterable[bytes]) -> Iterator[Path]:
    """A file beside `path` with all the chunks on disk. It is deleted unless it is renamed."""
    scratch = scratch_beside(path)
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("wb") as stream:
                stream.writelines(chunks)
                stream.flush()
                os.fsync(stream.fileno())
            yield scratch
        finally:
            scratch.unlink(missing_ok=True)


def write_bytes(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace `path`, but only once all the chunks are on disk."""
    with staged(path, chunks) as scratch:
        scratch.replace(path)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, [text.encode(errors="replace")])
