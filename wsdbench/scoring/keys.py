"""Key files: an instance's id, then one or more sense keys, on each line.

Senseval's form is read too: a document's id first, `key/weight`, and comments after `!!`.
"""

import logging
import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.files import numbered_lines, require_modest_size
from wsdbench.resources.wordnet import load_wordnet

Keys: TypeAlias = Mapping[str, tuple[str, ...]]
Answers: TypeAlias = Mapping[str, Collection[str]]
"""Each instance's keys: a tuple, or a map from each key to its weight."""

BAD_ID = "an id may hold no quotation mark, line end or other control character. Remove it."
_FIELD = re.compile(r'"([^"]*)"|([^\s,;"]+)')  # spreadsheets separate with , or ; and may quote
_KEY = re.compile(r"([^%]+%[1-5]:\d\d:\d\d:[^:]*:[^:/]*)(?:/(.*))?")
_SATELLITE_AS_3 = re.compile(r"%3(?=:\d\d:\d\d:[^:])")  # only a satellite names a head word
_OFFSET = re.compile(r"(\w+[:-])?[nvasr]?\d{5,8}[-.]?[nvasr]?")
_SYNSET_NAME = re.compile(r".+\.[nvasr]\.\d+")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Line:
    """`weights` has each key, with None where the line gives no weights."""

    where: str
    id: str
    weights: dict[str, float | None]


def is_writable_id(name: str) -> bool:
    """Whether a key file can hold this id, and give it back."""
    return '"' not in name and name.isprintable()


def weights_of(answer: Collection[str]) -> Mapping[str, float]:
    return answer if isinstance(answer, dict) else dict.fromkeys(answer, 1.0)


def read_gold(path: Path) -> Keys:
    """Any of an instance's keys is right, so a weight says only whether a key is one of them."""
    wordnet = load_wordnet()
    gold: dict[str, dict[str, None]] = {}
    for line in _lines(path):
        require(line.weights, f"{line.where}: {line.id} has no sense key. Write one after it.")
        for key in line.weights:
            if not wordnet.sense(key):
                raise WsdError(f"{line.where}: WordNet 3.0 has no sense {key}. Use a 3.0 key.")
            gold.setdefault(line.id, {})[key] = None
    require(gold, f"{path} is empty. Each line should hold an id and its sense keys.")
    return {name: tuple(keys) for name, keys in gold.items()}


def read_answers(path: Path, prefix: str = "") -> Answers:
    """Answers, with `prefix` before each id. A key that WordNet lacks is kept, and is wrong."""
    wordnet = load_wordnet()
    merged: dict[str, dict[str, float | None]] = {}
    strangers = []
    for line in _lines(path):
        for key, weight in line.weights.items():
            strangers += [] if wordnet.sense(key) else [(line.where, key)]
            answer = merged.setdefault(prefix + line.id, {})
            is_alike = (next(iter(answer.values()), weight) is None) == (weight is None)
            if not is_alike or answer.setdefault(key, weight) != weight:
                raise WsdError(
                    f"{line.where}: the weights of {line.id} are unclear. Give each of its keys "
                    "one weight, or give none of them any."
                )
    require(merged, f"{path} has no answers. Each line should hold an id and a sense key.")
    for where, key in strangers[:10]:
        log.warning("%s: WordNet 3.0 has no sense %s, so it counts as wrong", where, key)
    if len(strangers) > 10:
        log.warning("%s has %d more such keys", path, len(strangers) - 10)
    return {
        name: {key: weight for key, weight in answer.items() if weight} or tuple(answer)
        for name, answer in merged.items()
    }


def format_keys(answers: Answers) -> str:
    def field(name: str) -> str:
        return f'"{name}"' if re.search(r"[\s,;]|^!!", name) else name

    def keys(answer: Collection[str]) -> Collection[str]:
        is_weighted = isinstance(answer, dict)
        return [f"{k}/{v!r}" for k, v in weights_of(answer).items()] if is_weighted else answer

    return "".join(f"{field(name)} {' '.join(keys(answer))}\n" for name, answer in answers.items())


def _lines(path: Path) -> Iterator[_Line]:
    require_modest_size(path)
    rows = [(number, fields) for number, text in numbered_lines(path) if (fields := _fields(text))]
    # The first line that has a key tells whether a document's id stands before each instance's.
    first = next((fields for _, fields in rows if "%" in " ".join(fields[1:])), ["", "%"])
    has_documents = len(first) > 2 and "%" in first[2] and "%" not in first[1]
    if _SYNSET_NAME.fullmatch(first[1]) and not first[1].startswith(f"{first[0]}."):
        has_documents = False  # unlike in "add.v add.v.1", this one is an answer
    documents, respelt = dict[str, str](), list[str]()
    for number, fields in rows:
        where = f"{path}, line {number}"
        if has_documents:
            document, *fields = fields
            require(
                fields and "%" not in fields[0],
                f"{where}: the other lines give a document's id and an instance's. Give both.",
            )
            require(
                documents.setdefault(fields[0], document) == document,
                f"{where}: {fields[0]} stands after both {documents[fields[0]]} and {document}. "
                "Each line should hold an id that is unique in the file, and then its keys.",
            )
        written = " ".join(fields[1:]).lower().replace("’", "'")
        text, count = _SATELLITE_AS_3.subn("%5", written)
        respelt += [where] * count
        yield _Line(where, fields[0], _weights(text.split(), where))
    if respelt:
        log.warning(
            "%s: a satellite adjective's key has %%3 for %%5 (%d in all). It is read as %%5; "
            "the scorer of Raganato et al. would count it wrong",
            respelt[0],
            len(respelt),
        )


def _fields(line: str) -> list[str]:
    fields = []
    for quoted, bare in _FIELD.findall(line):
        if bare.startswith("!!"):
            break
        fields += [quoted or bare] if quoted or bare else []
    return fields


def _weights(fields: list[str], where: str) -> dict[str, float | None]:
    """A key whose weight is 0 is left out."""
    weights: dict[str, float | None] = {}
    for field in fields:
        if not (match := _KEY.fullmatch(field)):
            kind = "a synset name, " if _SYNSET_NAME.fullmatch(field) else ""
            kind = "a synset offset, " if _OFFSET.fullmatch(field) else kind
            raise WsdError(
                f"{where}: {field[:60]!r} is {kind}not a sense key. Each line should hold only an "
                "id and keys such as bank%1:14:00::, or with weights, bank%1:14:00::/0.5."
            )
        key, weight = match[1], None if match[2] is None else _number(match[2], where)
        require(
            weights.setdefault(key, weight) == weight, f"{where}: {key} has two weights. Keep one."
        )
    kept = {key: weight for key, weight in weights.items() if weight != 0}
    require(kept or not weights, f"{where}: every weight is 0. Raise one, or remove the line.")
    return kept


def _number(text: str, where: str) -> float:
    try:
        weight = float(text)
    except ValueError:
        weight = math.nan
    require(0 <= weight < 1e300, f"{where}: {text[:60]!r} is no weight. Give a number, 0 or more.")
    return weight
