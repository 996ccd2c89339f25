"""`wsdbench study NAME`."""

import io
import logging
from argparse import Namespace
from importlib import import_module
from inspect import signature
from pathlib import Path

from wsdbench.errors import require, unknown
from wsdbench.files import free_place, write_bytes, write_text
from wsdbench.report.folder import file_name
from wsdbench.report.table import markdown_text
from wsdbench.studies.findings import Findings

CAPTION = "![The study's figure]"

log = logging.getLogger(__name__)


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
    blocks = [f"# {markdown_text(stem)}", markdown_text(findings.note)]
    blocks += [
        f"## {markdown_text(title)}\n\n{table.markdown()}" for title, table in findings.tables
    ]
    page = free_place(arguments.out / f"{stem}.md", lambda path: CAPTION in _last_line(path))
    earlier = _last_line(page) if page.exists() else ""
    figure = free_place(arguments.out / f"{stem}.png", lambda path: f"({path.name})" in earlier)
    picture = io.BytesIO()
    findings.figure.savefig(picture, format="png", dpi=90)
    write_bytes(figure, [picture.getvalue()])
    write_text(page, "\n\n".join([*blocks, f"{CAPTION}({figure.name})\n"]))
    log.info("Wrote %s and %s", page, figure)


def _last_line(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").rstrip().rpartition("\n")[2]
