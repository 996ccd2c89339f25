"""`wsdbench list`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml

from wsdbench.cli.arguments import STUDIES
from wsdbench.config.names import CLASSES, GROUPS, options
from wsdbench.errors import WsdError
from wsdbench.files import reading
from wsdbench.report.table import Table


def main(arguments: Namespace) -> None:
    abouts = {name: _about(path) for name, path in options("system", arguments.config_dirs).items()}
    order = {kind: at for at, kind in enumerate(CLASSES)}
    rows = [
        [name, str(about.get("class", "")), _terms(about), str(about.get("paper") or "")]
        for name, about in sorted(
            abouts.items(), key=lambda item: order.get(item[1].get("class", ""), 9)
        )
    ]
    print(Table(["system=", "class", "terms", "paper"], rows).text())
    for group in GROUPS[1:]:
        rows = [
            [name, _purpose(path)] for name, path in options(group, arguments.config_dirs).items()
        ]
        print("\n" + Table([f"{group}=", "what it is"], rows).text())
    print(f"\nstudies: {', '.join(STUDIES)}")


def _about(path: Path) -> dict[str, Any]:
    try:
        config = yaml.load(_read(path), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return dict(config["about"])
    except (yaml.YAMLError, KeyError, TypeError, ValueError) as error:
        raise WsdError(f"{path} must be YAML, with an `about` that gives its class.") from error


def _terms(about: dict[str, Any]) -> str:
    return "non-commercial" if about.get("non_commercial") else "open"


def _purpose(path: Path) -> str:
    """A config's opening comment."""
    line = _read(path).partition("\n")[0]
    return line.lstrip("# ") if line.startswith("#") else ""


def _read(path: Path) -> str:
    with reading(path):
        return path.read_text(encoding="utf-8-sig")
