"""`wsdbench tag`."""

import json
import logging
import socket
import sys
from argparse import Namespace
from pathlib import Path

from wsdbench.api import DEFAULT_TAGGER
from wsdbench.cli.job import Job
from wsdbench.config.names import OF_A_SYSTEM
from wsdbench.errors import require
from wsdbench.report.table import printable
from wsdbench.text.known import KnownSenses
from wsdbench.text.passages import Source, from_file, from_standard_input
from wsdbench.text.tagging import Word, tag_sources

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    _import_urllib3_without_its_probe()
    sources = list(map(_source, arguments.files or [Path("-")]))
    require(
        not (arguments.system and any(text.startswith("system=") for text in arguments.set)),
        "Give --system or --set system=, not both.",
    )
    overrides = [f"system={arguments.system or DEFAULT_TAGGER}", *arguments.set]
    job = Job.typed(overrides, arguments.config_dirs, "tag", [*OF_A_SYSTEM, "backoff"])
    known, loaded = _known(arguments.known, len(sources)), job.system()
    if loaded.learns_from_input and any(source.by_itself for source in sources):
        log.info("%s learns from its input, so it answers once that has ended", loaded.name)
    for source, words in tag_sources(loaded, sources, known, job.config.backoff):
        file = {"file": source.name} if len(sources) > 1 else {}
        for word in words:
            print(json.dumps(file | vars(word)) if arguments.json else _row(word, *file.values()))
        sys.stdout.flush()
    known.report_unused()


def _import_urllib3_without_its_probe() -> None:
    """spaCy imports urllib3, which binds a socket to see whether IPv6 works. Tagging opens none."""
    has_ipv6, socket.has_ipv6 = socket.has_ipv6, False
    try:
        from urllib3.util import connection
    finally:
        socket.has_ipv6 = has_ipv6
    connection.HAS_IPV6 = has_ipv6  # a download tries each address in turn, so this does no harm


def _source(path: Path) -> Source:
    if path == Path("-"):
        return from_standard_input()
    require(path.is_file() or path.is_fifo(), f"There is no file {path}. Check the path.")
    return from_file(path)


def _known(pairs: list[str], files: int) -> KnownSenses:
    known = KnownSenses()
    for pair in pairs:
        place, _, sense = pair.partition("=")
        require(place and sense, f"Write --known {pair} as WORD=SENSE or OFFSET=SENSE.")
        require(
            files == 1 or not place.isdecimal(),
            f"--known {pair} does not say which file the offset is in. Tag that file by itself.",
        )
        known.add(int(place) if place.isdecimal() else place, sense)
    return known


def _row(word: Word, *file: str) -> str:
    text = " ".join(word.text.split())
    return "\t".join([*map(printable, file), text, word.sense, word.synset, word.definition])
