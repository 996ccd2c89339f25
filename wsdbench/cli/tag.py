"""`wsdbench tag`."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from wsdbench.api import DEFAULT_TAGGER
from wsdbench.cli.job import Job
from wsdbench.errors import require
from wsdbench.files import reading
from wsdbench.task import System
from wsdbench.text.known import KnownSenses
from wsdbench.text.tagging import Word, tag_file, tag_stream


def main(arguments: Namespace) -> None:
    senses: dict[int | str, str] = {}
    for pair in arguments.known:
        place, _, sense = pair.partition("=")
        require(place and sense, f"Write --known {pair} as WORD=SENSE or OFFSET=SENSE.")
        senses[int(place) if place.isdecimal() else place] = sense
    files = arguments.files or [Path("-")]
    for path in files:
        require(
            path.is_file() or path == Path("-") or path.is_fifo(),
            f"There is no file {path}. Check the path.",
        )
    overrides = [f"system={arguments.system or DEFAULT_TAGGER}", *arguments.set]
    job = Job.typed(overrides, arguments.config_dirs)
    known, system = KnownSenses(senses), job.system().system
    for path in files:
        source = {"file": str(path)} if len(files) > 1 else {}
        for word in _words(system, path, known, job.config.backoff):
            if arguments.json:
                print(json.dumps(source | vars(word)))
            else:
                text = " ".join(word.text.split())
                print(*source.values(), text, word.sense, word.synset, word.definition, sep="\t")
    known.report_unused()


def _words(system: System, path: Path, known: KnownSenses, backoff: bool) -> Iterator[Word]:
    if path != Path("-"):
        yield from tag_file(system, path, known, backoff)
        return
    with reading("standard input"):
        stream = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", newline="")
        yield from tag_stream(system, stream, known, "Standard input", backoff)
