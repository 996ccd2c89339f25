"""Reading users' text files, and writing ours so that a crash leaves the old one whole."""

import os
import secrets
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from lzma import LZMAError
from pathlib import Path
from typing import TextIO

from wsdbench.errors import WsdError

MAX_LINE_CHARACTERS = 10_000_000
COMPRESSED = (".gz", ".bz2", ".xz")
TABLES = (".csv", ".tsv", ".txt")  # a spreadsheet names its tab-separated tables .txt
NOT_TEXT = "this is not UTF-8 text. Save it as plain text in UTF-8; if it is an archive, unpack it."


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turn a failure to read `path` into a message that names it."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise WsdError(f"{path}{_undecodable_line(Path(path))}: {NOT_TEXT}") from error
    except (OSError, EOFError, LZMAError, zlib.error) as error:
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


def open_text(path: Path, encoding: str = "utf-8-sig") -> TextIO:
    """Open text, decompressing it if its name ends in .gz, .bz2 or .xz."""
    if (suffix := path.suffix.lower()) in COMPRESSED:
        import smart_open

        stream: TextIO = smart_open.open(
            path.resolve(), encoding=encoding, newline="", compression=suffix
        )
        return stream
    return path.open(encoding=encoding, newline="")


def uncompressed(path: Path) -> Path:
    """The name of what a file holds: notes.txt for notes.txt.gz."""
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path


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


def share_as_its_folder(path: Path) -> None:
    """Some libraries write files that only their owner can read, which breaks a shared cache."""
    with suppress(OSError):
        path.chmod(path.parent.stat().st_mode & 0o666)


def write_bytes(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace `path`, but only once all the chunks are on disk."""
    scratch = scratch_beside(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("wb") as stream:
                stream.writelines(chunks)
                stream.flush()
                os.fsync(stream.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise WsdError(
            f"Cannot write {path}: {error.strerror}. Free some space, or choose another folder."
        ) from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, [text.encode(errors="replace")])
