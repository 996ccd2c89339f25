"""Writing the leaderboard, from the result files alone."""

from collections.abc import Sequence
from pathlib import Path
from string import Template

from wsdbench.config.names import CLASSES
from wsdbench.errors import require
from wsdbench.files import free_place, reading, write_text
from wsdbench.report.board import IDENTITY, LEGEND, Section, long_table, sections_of
from wsdbench.report.folder import locked
from wsdbench.report.plot import accuracy_against_time
from wsdbench.report.results import load_all
from wsdbench.report.table import html_text, latex_text, markdown_text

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
        paths = _wanted(results_dir, every_format)
        texts = render(results_dir, every_format=len(paths) > 1)
        written = [path for path in paths if path.suffix in texts]
        for path in written:
            write_text(path, texts[path.suffix])
    return written


def check(results_dir: Path) -> None:
    texts = render(results_dir, every_format=True)
    for path in _wanted(results_dir, every_format=False):
        with reading(path):
            current = path.read_text(encoding="utf-8")
        is_current = current == texts.get(path.suffix, current)
        require(is_current, f"{path} is out of date. Run: wsdbench leaderboard")


def _wanted(results_dir: Path, every_format: bool) -> list[Path]:
    markdown, *others = (board_path(results_dir, suffix) for suffix in SUFFIXES)
    return [markdown, *(path for path in others if every_format or path.exists())]


def render(results_dir: Path, every_format: bool) -> dict[str, str]:
    """The text of each file, by its suffix."""
    results = load_all(results_dir)
    sections = sections_of(results)
    texts = {".md": _markdown(sections)}
    if every_format:
        plots = [accuracy_against_time(s.ranking) if s.ranking else "" for s in sections]
        texts |= {".tex": _latex(sections), ".csv": long_table(sections, results).csv()}
        texts |= {".html": _html(sections, plots)}
        texts |= {".svg": f"<!-- {MARK} -->\n{next(filter(None, plots))}"} if any(plots) else {}
    return texts


def _is_ours(path: Path) -> bool:
    with path.open("rb") as stream:
        opening = stream.read(200).decode(errors="replace")
    return MARK in opening or opening.startswith(",".join(IDENTITY))


def _markdown(sections: Sequence[Section]) -> str:
    blocks = [f"<!-- {MARK} -->\n# Leaderboard"]
    for section in sections:
        blocks += [f"## {markdown_text(section.title)}", section.note, section.table.markdown()]
        for title, table in section.details:
            blocks += [f"<details><summary>{title}</summary>", table.markdown(), "</details>"]
    return "\n\n".join([*blocks, "## How to read this", LEGEND]) + "\n"


def _latex(sections: Sequence[Section]) -> str:
    blocks = [f"% {MARK}\n% Needs \\usepackage{{booktabs,graphicx}}."]
    for section in sections:
        caption = latex_text(f"{section.title}. {section.note}")
        blocks.append(
            f"\\begin{{table*}}\n\\centering\n\\resizebox{{\\textwidth}}{{!}}{{%\n"
            f"{section.table.latex()}}}\n\\caption{{{caption}}}\n\\end{{table*}}"
        )
    return "\n\n".join(blocks) + "\n"


def _html(sections: Sequence[Section], plots: Sequence[str]) -> str:
    blocks = []
    for section, plot in zip(sections, plots, strict=True):
        details = "".join(
            f"<details><summary>{html_text(title)}</summary>{table.html()}</details>\n"
            for title, table in section.details
        )
        blocks.append(
            f"<section><h2>{html_text(section.title)}</h2><p>{html_text(section.note)}</p>\n"
            f"{section.table.html()}\n{details}{plot}</section>"
        )
    filters = "".join(
        f'<label><input type="checkbox" value="{kind}" checked> {kind}</label>' for kind in CLASSES
    )
    page = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return page.substitute(
        mark=MARK, legend=html_text(LEGEND), filters=filters, sections="\n".join(blocks)
    )
