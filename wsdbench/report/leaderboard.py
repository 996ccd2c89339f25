"""Writing the leaderboard, from the result files alone."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from filelock import FileLock

from wsdbench.config.names import CLASSES
from wsdbench.errors import WsdError, require
from wsdbench.files import reading, write_text
from wsdbench.report.board import IDENTITY, LEGEND, Section, long_table, sections_of
from wsdbench.report.plot import accuracy_against_time
from wsdbench.report.results import load_all
from wsdbench.report.table import latex_text, markdown_text

MARK = "Written by wsdbench from the result files. Do not edit."


def board_path(results_dir: Path) -> Path:
    """Beside a folder called `results`; inside any other, so that two folders share no board."""
    return (results_dir.parent if results_dir.name == "results" else results_dir) / "leaderboard.md"


def rebuild(results_dir: Path, every_format: bool = False) -> list[Path]:
    """Write the Markdown board, and the other formats if asked or if they were written before."""
    board = board_path(results_dir)
    require(results_dir.is_dir(), f"There is no folder {results_dir}. Run a system first.")
    try:
        # Reading under the lock means that the last of several writers has seen every result.
        with FileLock(results_dir / ".lock"):
            earlier = {
                path.suffix for path in board.parent.glob(f"{board.stem}.*") if _is_ours(path)
            }
            texts = render(results_dir, every_format or bool(earlier - {".md"}))
            texts = {k: v for k, v in texts.items() if every_format or k in {".md", *earlier}}
            for path in map(board.with_suffix, texts):
                if path.exists() and not _is_ours(path):
                    raise WsdError(
                        f"{path} was not written by wsdbench. Move it, or set results_dir."
                    )
            for suffix, text in texts.items():
                write_text(board.with_suffix(suffix), text)
    except OSError as error:
        raise WsdError(f"Cannot write {board}: {error.strerror}. Choose another folder.") from error
    return [board.with_suffix(suffix) for suffix in texts]


def check(results_dir: Path) -> None:
    board = board_path(results_dir)
    for suffix, text in render(results_dir, every_format=True).items():
        path = board.with_suffix(suffix)
        if path == board or _is_ours(path):
            with reading(path):
                current = path.read_text(encoding="utf-8")
            require(current == text, f"{path} is out of date. Run: wsdbench leaderboard")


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
    opening = path.read_bytes()[:200].decode(errors="replace") if path.is_file() else ""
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
            f"<details><summary>{escape(title)}</summary>{table.html()}</details>\n"
            for title, table in section.details
        )
        blocks.append(
            f"<section><h2>{escape(section.title)}</h2><p>{escape(section.note)}</p>\n"
            f"{section.table.html()}\n{details}{plot}</section>"
        )
    filters = "".join(
        f'<label><input type="checkbox" value="{kind}" checked> {kind}</label>' for kind in CLASSES
    )
    page = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return page.substitute(
        mark=MARK, legend=escape(LEGEND), filters=filters, sections="\n".join(blocks)
    )
