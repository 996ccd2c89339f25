"""`wsdbench tag`."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from wsdbench.cli.arguments import add_tagger
from wsdbench.cli.job import tagger_of
from wsdbench.cli.process import import_urllib3_without_its_probe
from wsdbench.errors import require
from wsdbench.language import Lexicon
from wsdbench.text.formats.reading import (
    FORMATS,
    OF_RECORDS,
    format_of,
    records_of,
    require_readable,
)
from wsdbench.text.formats.record import Record
from wsdbench.text.formats.view import as_page
from wsdbench.text.formats.writing import as_json, as_table
from wsdbench.text.known import KnownSenses
from wsdbench.text.sources import STANDARD_INPUT, title_of
from wsdbench.text.streaming import Tagged, tag_sources
from wsdbench.text.wishes import Wishes

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="in UTF-8; else standard input")
    add("--input-format", type=str.lower, choices=FORMATS, help="else each file's suffix tells")
    add("--field", metavar="NAME", help="which field or column has the text; else `text`")
    add("--format", choices=["table", "json", "conllu", "html"], help="of the output; else table")
    add("--json", action="store_true", help="the same as --format json")
    add("--known", action="append", default=[], metavar="WORD=SENSE", help="a sense to keep")
    add("--only", action="append", metavar="WORD", help="tag this word and its forms, and no other")
    add("--min-confidence", type=float, metavar="P", help="leave out what is less sure; 0 to 1")
    add("--glossary-only", action="store_true", help="leave out all but a glossary's senses")
    add_tagger(parser)


def main(arguments: Namespace) -> None:
    import_urllib3_without_its_probe()
    files = [(path, _format_of(path, arguments)) for path in arguments.files or [STANDARD_INPUT]]
    require(
        not arguments.json or arguments.format in (None, "json"),
        "Give --json or --format, not both.",
    )
    loaded, job = tagger_of(arguments, "tag", ["backoff"])
    known = _known(arguments.known, loaded.lexicon)
    require(
        not known.has_offsets or [kind for _, kind in files] == ["text"],
        "--known takes an offset only for one file of plain text. Tag that file by itself, or give "
        "the sense by its word.",
    )
    wishes = Wishes(
        loaded,
        known,
        arguments.only,
        arguments.min_confidence,
        job.setting("backoff"),
        terms_only=arguments.glossary_only,
    )
    if loaded.learns_from_input and not arguments.files and sys.stdin.isatty():
        log.info("%s learns from its input, so it answers once that has ended", loaded.name)
    records = (
        record
        for path, kind in files
        for record in records_of(path, kind, loaded.lexicon, arguments.field)
    )
    output = "json" if arguments.json else arguments.format
    for text in _written(
        tag_sources(loaded, records, wishes), output, len(files) > 1, loaded.lexicon
    ):
        print(text, end="", flush=True)
    known.report_unused()


def _format_of(path: Path, arguments: Namespace) -> str:
    exists = path == STANDARD_INPUT or path.is_file() or path.is_fifo()
    require(exists, f"There is no file {path}. Check the path.")
    if not arguments.input_format:
        require_readable(path)
    kind: str = arguments.input_format or format_of(path) or "text"
    require(
        not arguments.field or kind in OF_RECORDS,
        f"{title_of(path)} is read as {kind}, which has no fields. Leave out --field, or add "
        f"--input-format with one of: {', '.join(OF_RECORDS)}.",
    )
    return kind


def _known(pairs: list[str], lexicon: Lexicon) -> KnownSenses:
    known = KnownSenses(lexicon)
    for pair in pairs:
        place, _, sense = pair.partition("=")
        require(place and sense, f"Write --known {pair} as WORD=SENSE or OFFSET=SENSE.")
        known.add(int(place) if place.isdecimal() else place, sense)
    return known


def _written(
    parts: Iterable[Tagged[Record]], output: str | None, with_files: bool, lexicon: Lexicon
) -> Iterator[str]:
    if output == "conllu":
        from wsdbench.text.formats.conllu_output import as_conllu

        return as_conllu(parts)
    if output == "html":
        return as_page(parts, lexicon.inventory, with_files)
    return (as_json if output == "json" else as_table)(parts, with_files)
