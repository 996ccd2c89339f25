"""Writing the leaderboard, from the result files alone."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from markupsafe import Markup

from wsdbench.declaration import CLASSES
from wsdbench.errors import require
from wsdbench.plumbing.files import free_place, reading, write_text
from wsdbench.report.board import IDENTITY, LEGEND, long_table, sections_of
from wsdbench.report.folder import locked
from wsdbench.report.plot import Plot, accuracy_against_time
from wsdbench.report.rendering import render
from wsdbench.report.results import load_all
from wsdbench.storage.hashing import digest

MARK = "Written by wsdbench from the result files. Do not edit."
SUFFIXES = (".md", ".tex", ".csv", ".html", ".svg")


def board_path(results_dir: Path, suffix: str = ".md") -> Path:
    """Beside a folder called `results`; inside any other, so that two folders share no board."""
    folder = results_dir.parent if results_dir.name == "results" else results_dir
    return free_place(folder / f"leaderboard{suffix}", _is_ours)


def rebuild(results_dir: Path, every_format: bool = False) -> list[Path]:
    """Write the Markdown board, and the other formats if asked or if they were written before."""
    require(results_dir.is_dir(), f"There is no folder {results_dir}. Run a system first.")
    # Reading under the lock means that the last of several writers has seen every result.
    with locked(results_dir):
        texts = dict(_texts(results_dir, every_format))
        for path, text in texts.items():
            write_text(path, text)
    return list(texts)


def check(results_dir: Path) -> None:
    for path, text in _texts(results_dir, every_format=False):
        with reading(path):
            is_current = path.read_text(encoding="utf-8") == text
        require(is_current, f"{path} is out of date. Run: wsdbench leaderboard")


def _texts(results_dir: Path, every_format: bool) -> Iterator[tuple[Path, str]]:
    results = load_all(results_dir)
    sections = sections_of(results)
    plots = [accuracy_against_time(s.ranking) if s.ranking else None for s in sections]
    values = {"mark": MARK, "legend": LEGEND, "classes": CLASSES, "sections": sections}
    for suffix in SUFFIXES:
        path = board_path(results_dir, suffix)
        if not (every_format or suffix == ".md" or path.exists()):
            continue
        if suffix == ".csv":
            yield path, long_table(sections, results).csv()
        elif suffix == ".svg":
            yield from ((path, _picture(plot, path)) for plot in islice(filter(None, plots), 1))
        else:
            pictures = (
                Markup(plot.svg()) if plot else "" for plot in plots
            )  # drawn if the page asks
            yield path, render(f"board{suffix}", pictures=pictures, **values)


def _picture(plot: Plot, path: Path) -> str:
    """It is drawn again only if its figures changed, as matplotlib's versions draw differently."""
    opening = f"<!-- {MARK} Of the figures {digest(plot.title, plot.points)}. -->\n"
    with reading(path):
        earlier = path.read_text(encoding="utf-8") if path.exists() else ""
    return earlier if earlier.startswith(opening) else opening + plot.svg()


def _is_ours(path: Path) -> bool:
    with path.open("rb") as stream:
        opening = stream.read(200).decode(errors="replace")
    return MARK in opening or opening.startswith(",".join(IDENTITY))
