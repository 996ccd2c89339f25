"""`wsdbench study NAME`."""

import io
import logging
from argparse import ArgumentParser, Namespace
from importlib import import_module
from inspect import signature
from pathlib import Path

from markupsafe import Markup

from wsdbench.errors import require, unknown
from wsdbench.plumbing.files import free_place, write_bytes, write_text
from wsdbench.report.folder import file_name
from wsdbench.report.rendering import render
from wsdbench.studies import STUDIES
from wsdbench.studies.findings import Findings

CAPTION = "![The study's figure]"  # on the last line of a page of ours

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", choices=STUDIES)
    parser.add_argument("options", nargs="*", metavar="NAME=VALUE", help="the study's options")
    parser.add_argument(
        "--out", type=Path, default=Path("studies"), help="the folder for its files"
    )


def main(arguments: Namespace) -> None:
    study = import_module(f"wsdbench.studies.{arguments.name}").study
    options = {}
    for option in arguments.options:
        name, _, value = option.partition("=")
        require(value, f"Write {option!r} as name=value.")
        if name not in signature(study).parameters:
            raise unknown(f"option of {arguments.name} named", name, signature(study).parameters)
        options[name] = value
    findings: Findings = study(**options)
    print(
        findings.note,
        *(f"{title}\n\n{table.text()}" for title, table in findings.tables),
        sep="\n\n",
    )

    stem = file_name("-".join([arguments.name, *(f"{k}-{v}" for k, v in sorted(options.items()))]))
    page = free_place(arguments.out / f"{stem}.md", lambda path: CAPTION in _last_line(path))
    earlier = _last_line(page) if page.exists() else ""
    figure = free_place(arguments.out / f"{stem}.png", lambda path: f"({path.name})" in earlier)
    picture = io.BytesIO()
    findings.figure.savefig(picture, format="png", dpi=90)
    write_bytes(figure, [picture.getvalue()])
    write_text(page, render("study.md", name=stem, findings=findings, figure=Markup(figure.name)))
    log.info("Wrote %s and %s", page, figure)


def _last_line(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").rstrip().rpartition("\n")[2]
