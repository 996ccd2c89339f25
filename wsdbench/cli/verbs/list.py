"""`wsdbench list`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from wsdbench.cli.arguments import add_config_dir
from wsdbench.config.about import declaration_of
from wsdbench.config.configuration import Node, explained, resolved
from wsdbench.config.merging import default_choices, included, merged
from wsdbench.config.names import GROUPS, OF_A_LEXICON, options
from wsdbench.config.needs import needs_of
from wsdbench.declaration import CLASSES, verdict_on_terms
from wsdbench.errors import WsdError
from wsdbench.plumbing.files import reading
from wsdbench.report.table import Table
from wsdbench.studies import STUDIES


def add_arguments(parser: ArgumentParser) -> None:
    add_config_dir(parser)


def main(arguments: Namespace) -> None:
    folders = arguments.config_dirs
    with explained():
        config, rows = merged(default_choices(), folders), []
        resources = {group: resolved(config, group) for group in OF_A_LEXICON}
        for name, path in options("system", folders).items():
            config.system = included(f"system/{name}", folders)
            rows.append(_row(name, path, resolved(config, "system", lenient=True), resources))
    rows.sort(key=lambda row: CLASSES.index(row[1]))
    print(Table(["system=", "class", "terms", "needs", "paper"], rows).text())
    for group in GROUPS[1:]:
        rows = [[name, _purpose(path)] for name, path in options(group, folders).items()]
        print("\n" + Table([f"{group}=", "what it is"], rows).text())
    print(f"\nstudies: {', '.join(STUDIES)}")


def _row(name: str, path: Path, node: Node, resources: Node) -> list[Any]:
    try:
        about = declaration_of(node, resources)
    except WsdError as error:
        raise WsdError(f"{path}: {error}") from error
    terms = verdict_on_terms(about["terms"], about["non_commercial"])
    return [name, about["class"], terms, ", ".join(needs_of(node)), about["paper"]]


def _purpose(path: Path) -> str:
    """A config's opening comment."""
    with reading(path):
        line = path.read_text(encoding="utf-8-sig").partition("\n")[0]
    return line.lstrip("# ") if line.startswith("#") else ""
