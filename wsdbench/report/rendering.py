"""Filling the templates. Every value that goes into one is escaped, so users' text stays text."""

import html
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wsdbench.plumbing.redaction import printable

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--"}
_LATEX |= {"†": r"\dag{}", "[": "{[}", "]": "{]}", "*": "{*}", "`": r"\textasciigrave{}"}
_LATEX |= {mark: f"\\{mark}" for mark in "&%$#_{}"}
# An underscore inside a word means nothing to Markdown, and names are full of them.
_MARKDOWN = re.compile(r"[\\`*\[\]|#~$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@")

_ESCAPES: dict[str, Callable[[str], str]] = {
    ".md": lambda text: html.escape(_MARKDOWN.sub(r"\\\g<0>", text), quote=False),
    ".tex": lambda text: "".join(_LATEX.get(character, character) for character in text),
    ".html": html.escape,
}


def render(template: str, **values: object) -> str:
    """A file of `templates/`, whose suffix says how values are escaped."""
    return _environment(Path(template).suffix).get_template(template).render(values)


@cache
def _environment(suffix: str) -> Environment:
    def escaped(value: object) -> str:
        return value if isinstance(value, Markup) else _ESCAPES[suffix](printable(str(value)))

    # LaTeX is full of braces, so its template marks values as ((name)).
    start, end = ("((", "))") if suffix == ".tex" else ("{{", "}}")
    return Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        variable_start_string=start,
        variable_end_string=end,
        finalize=escaped,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
