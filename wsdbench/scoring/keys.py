"""Key files: an instance's id, then one or more sense keys, on each line.

Senseval's form is read too: a document's id first, `key/weight`, and comments after `!!`.
"""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.inventory import Inventory
from wsdbench.plumbing.files import numbered_lines, require_modest_size

Keys: TypeAlias = Mapping[str, tuple[str, ...]]
Answers: TypeAlias = Mapping[str, Collection[str]]
"""Each instance's keys: a tuple, or a map from each key to its weight."""

BAD_ID = "an id may hold no quotation mark, line end or other control character. Remove it."
_FIELD = re.compile(r'"([^"]*)"|([^\s,;"]+)')  # spreadsheets separate with , or ; and may quote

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


def read_gold(path: Path, inventory: Inventory) -> Keys:
    """Any of an instance's keys is right, so a weight says only whether a key is one of them."""
    gold: dict[str, dict[str, None]] = {}
    for line in _lines(path, inventory):
        require(line.weights, f"{line.where}: {line.id} has no sense key. Write one after it.")
        for key in line.weights:
            if not inventory.sense(key):
                raise WsdError(
                    f"{line.where}: {inventory.title} has no sense {key}. Give one that it has."
                )
            gold.setdefault(line.id, {})[key] = None
    require(gold, f"{path} is empty. Each line should hold an id and its sense keys.")
    return {name: tuple(keys) for name, keys in gold.items()}


def read_answers(path: Path, inventory: Inventory, prefix: str = "") -> Answers:
    """Answers, with `prefix` before each id. A key that the inventory lacks is kept, as wrong."""
    merged: dict[str, dict[str, float | None]] = {}
    strangers = []
    for line in _lines(path, inventory):
        for key, weight in line.weights.items():
            strangers += [] if inventory.sense(key) else [(line.where, key)]
            answer = merged.setdefault(prefix + line.id, {})
            is_alike = (next(iter(answer.values()), weight) is None) == (weight is None)
            if not is_alike or answer.setdefault(key, weight) != weight:
                raise WsdError(
                    f"{line.where}: the weights of {line.id} are unclear. Give each of its keys "
                    "one weight, or give none of them any."
                )
    require(merged, f"{path} has no answers. Each line should hold an id and a sense key.")
    for where, key in strangers[:10]:
        log.warning("%s: %s has no sense %s, so it counts as wrong", where, inventory.title, key)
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
        if isinstance(answer, dict):
            answer = [f"{key}/{weight!r}" for key, weight in answer.items()]
        return [field(key.replace(" ", "_")) for key in answer]

    return "".join(f"{field(name)} {' '.join(keys(answer))}\n" for name, answer in answers.items())


def _lines(path: Path, inventory: Inventory) -> Iterator[_Line]:
    require_modest_size(path)
    rows = [(number, fields) for number, text in numbered_lines(path) if (fields := _fields(text))]
    has_documents = _has_documents((fields for _, fields in rows), inventory)
    documents, warnings = dict[str, str](), defaultdict[str, list[str]](list)
    for number, fields in rows:
        where = f"{path}, line {number}"
        if has_documents:
            document, *fields = fields
            require(
                fields and not _is_sense(fields[0], inventory),
                f"{where}: the other lines give a document's id and an instance's. Give both.",
            )
            require(
                documents.setdefault(fields[0], document) == document,
                f"{where}: {fields[0]} stands after both {documents[fields[0]]} and {document}. "
                "Each line should hold an id that is unique in the file, and then its keys.",
            )
        weights: dict[str, float | None] = {}
        for field in " ".join(fields[1:]).split():
            key, weight, warning = _key_and_weight(field, inventory, where)
            require(
                weights.setdefault(key, weight) == weight,
                f"{where}: {key} has two weights. Keep one.",
            )
            if warning:
                warnings[warning].append(where)
        kept = {key: weight for key, weight in weights.items() if weight != 0}
        require(kept or not weights, f"{where}: every weight is 0. Raise one, or remove the line.")
        yield _Line(where, fields[0], kept)
    for warning, places in warnings.items():
        log.warning("%s: %s (%d in all)", places[0], warning, len(places))


def _has_documents(rows: Iterable[list[str]], inventory: Inventory) -> bool:
    """The first line that has a key tells whether a document's id stands before each instance's."""
    for first, *others in rows:
        are_senses = [_is_sense(field, inventory) for field in others]
        if any(are_senses):
            # In "add.v add.v.1", the second is an id, though it could be a synset's name.
            is_id = others[0].startswith(f"{first}.") or inventory.synset(others[0]) is None
            return are_senses[:2] == [False, True] and is_id
    return False


def _is_sense(field: str, inventory: Inventory) -> bool:
    unweighted = field.rpartition("/")[0]
    return any(
        inventory.term_id(text) or inventory.naming.looks_like_sense(inventory, text)
        for text in (field, unweighted)
    )


def _fields(line: str) -> list[str]:
    fields = []
    for quoted, bare in _FIELD.findall(line):
        if bare.startswith("!!"):
            break
        fields += [quoted or bare] if quoted or bare else []
    return fields


def _key_and_weight(
    field: str, inventory: Inventory, where: str
) -> tuple[str, float | None, str | None]:
    """With a warning, if the key is not written as it should be."""
    naming, (before, slash, after) = inventory.naming, field.rpartition("/")
    if term := inventory.term_id(field):
        return term, None, None
    if term := inventory.term_id(before):
        return term, _number(after, where), None
    is_whole_key = inventory.sense(naming.standard_id(field)[0]) is not None
    is_weighted = slash and not is_whole_key and naming.looks_like_sense(inventory, before)
    key, warning = naming.standard_id(before if is_weighted else field)
    if mistake := naming.mistaken_form(key):
        example = naming.examples(inventory)[0]
        raise WsdError(
            f"{where}: {key[:60]!r} is {mistake}. Each line should hold only an id and keys such "
            f"as {example}, or with weights, {example}/0.5."
        )
    return key, _number(after, where) if is_weighted else None, warning


def _number(text: str, where: str) -> float:
    try:
        weight = float(text)
    except ValueError:
        weight = math.nan
    require(0 <= weight < 1e300, f"{where}: {text[:60]!r} is no weight. Give a number, 0 or more.")
    return weight
