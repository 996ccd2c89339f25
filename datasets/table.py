"""A lexical sample in a table, as a spreadsheet saves it, or as JSONL."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from wsdbench.errors import require
from wsdbench.language import Lexicon
from wsdbench.language.examples import places_of
from wsdbench.language.splitting import split_words
from wsdbench.plumbing.files import uncompressed
from wsdbench.plumbing.spreadsheet import Layout
from wsdbench.plumbing.tables import BadRows, records_of
from wsdbench.task import Dataset, content_pos

from .lexical_sample import Row, dataset_of
from .targets import find_target

COLUMNS = {
    "sentence": ("sentence", "text", "context"),
    "target": ("target", "target word", "word", "lemma"),
    "id": ("id",),
    "pos": ("pos", "part of speech"),
    "sense": ("sense", "senses", "sense id", "sense key", "synset", "gold", "gold sense", "label"),
    "domain": ("domain",),
    "occurrence": ("occurrence",),
}


LAYOUT = Layout(COLUMNS, ("sentence", "target"))


def read(
    path: Path, lexicon: Lexicon, numbering: str | None = None, format: str | None = None
) -> Dataset:
    rows, bad = [], BadRows()
    records = records_of(path, LAYOUT, partial(_has_its_target, lexicon), format)
    for number, (where, cells) in enumerate(records, 1):
        with bad.noting(number, where):
            words, position = find_target(cells, lexicon)
            word = cells["target"], content_pos(cells.get("pos"))
            gold = cells.get("sense", ""), cells.get("domain", "")
            name = cells.get("id") or f"row{number}"
            rows.append(Row(number, where, name, words, position, *word, *gold))
    dataset = dataset_of(uncompressed(path).stem, rows, bad, lexicon, numbering)
    require(rows, f"{path} has a header but no rows. Add a row for each sentence.")
    return dataset


def _has_its_target(lexicon: Lexicon, cells: Mapping[str, str]) -> bool:
    """Roughly, and without the tokeniser."""
    plain = lexicon.language.plain
    target, forms = (split_words(plain(cells.get(name, ""))) for name in ("target", "sentence"))
    return bool(target and places_of(target, forms, lexicon))
