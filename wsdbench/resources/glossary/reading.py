"""The rows of a glossary, from a table or from JSON."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from wsdbench.errors import WsdError, require
from wsdbench.plumbing.files import open_text, reading, require_modest_size, uncompressed
from wsdbench.plumbing.spreadsheet import Layout, bare_heading
from wsdbench.plumbing.tables import ANY_TABLE, Records, record_of_fields, records_of

SUFFIXES = (*ANY_TABLE, ".json")
LAYOUT = Layout(
    {
        "definition": ("definition", "description", "meaning", "gloss"),
        "term": ("term", "word", "lemma", "acronym", "abbreviation"),
        "sense": ("sense", "sense id", "expansion"),
        "examples": ("examples", "example"),
        "pos": ("pos", "part of speech"),
    },
    ("term", "sense"),
    prose="definition",
)
_FIELDS = {bare_heading(name) for names in LAYOUT.columns.values() for name in names}
_BETWEEN_VALUES = re.compile(r"[\s,:]*")


def glossary_records(path: Path) -> Records:
    suffix = uncompressed(path).suffix.lower()
    require(
        suffix in SUFFIXES,
        f"{path} is not a kind of file that holds a glossary. Save it as .csv, .tsv, .xlsx, .json "
        "or .jsonl.",
    )
    return _of_json(path) if suffix == ".json" else records_of(path, LAYOUT, _could_be_a_row)


def _could_be_a_row(cells: Mapping[str, str]) -> bool:
    """A line of a definition or of an example seldom begins with two short cells, and has more."""
    names = [cells.get(column, "").split() for column in LAYOUT.needed]
    return len(cells) > 2 and all(0 < len(words) <= 4 for words in names)


def _of_json(path: Path) -> Records:
    """A list of rows; or for each term its senses, as a list or by their names."""
    for where, term, value in _items(path):
        senses = value if isinstance(value, list) and term is not None else [value]
        if term is not None and isinstance(value, dict) and not _is_row(value):
            require(
                term.lower() not in ("glossary", "terms"),
                f"{where}: {term} would be a term. Make the object under it the whole file.",
            )
            senses = [_as_row(said, "definition") | {"sense": name} for name, said in value.items()]
        require(senses, f"{where}: this term has no sense. Give it one, or remove it.")
        for sense in senses:
            require(
                term is not None or isinstance(sense, dict),
                f'{where}: this is no row. Write each as {{"term": "...", "sense": "..."}}.',
            )
            record = record_of_fields(_as_row(sense, "sense"), LAYOUT, where)
            # Rows that name their terms may stand under any key, as in {"terms": [...]}.
            yield where, LAYOUT.record(["term"], [term or ""]) | record


def _is_row(fields: Mapping[str, Any]) -> bool:
    return not _FIELDS.isdisjoint(map(bare_heading, fields))


def _as_row(value: Any, column: str) -> dict[str, Any]:
    return value if isinstance(value, dict) else {column: value}


def _items(path: Path) -> Iterator[tuple[str, str | None, Any]]:
    """Where each item of the outermost list or object is, its key if it has one, and its value.
    `json.loads` tells no lines, and of a key that is there twice it keeps only the last."""
    require_modest_size(path)
    with reading(path), open_text(path) as stream:
        text = stream.read().rstrip()
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply, or a number is too long")
        where = f"{path}, line {getattr(error, 'lineno', 1)}"
        raise WsdError(f"{where}: malformed JSON ({cause}). Correct it there.") from error
    require(isinstance(whole, list | dict), f"{path} holds no terms. Give a list or an object.")

    def after(end: int) -> int:
        return found.end() if (found := _BETWEEN_VALUES.match(text, end)) else end

    decode, key, line, counted = json.JSONDecoder().raw_decode, None, 1, 0
    at = after(after(0) + 1)
    while at < len(text) - 1:
        line, counted = line + text.count("\n", counted, at), at
        if isinstance(whole, dict):
            key, end = decode(text, at)
            at = after(end)
        value, end = decode(text, at)
        at = after(end)
        yield f"{path}, line {line}", key, value
