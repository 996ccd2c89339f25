"""Senseval's lexical samples. Few are well-formed XML, so HTML's parser reads them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser
from pathlib import Path

from wsdbench.errors import WsdError, require
from wsdbench.inventory import Inventory
from wsdbench.plumbing.files import (
    open_text,
    opening_of,
    reading,
    require_modest_size,
    uncompressed,
)
from wsdbench.resources.glossary.building import index_of, inventory_of_terms
from wsdbench.storage.hashing import content_version
from wsdbench.task import CONTENT_POS, universal_pos

NO_SENSE = ("U", "P")  # the annotators could assign none; it is a part of a proper name
BEFORE, HEAD, AFTER = range(3)
_DECLARED = re.compile(r"\s*<\?xml[^>]*encoding=[\"'](iso-8859-\d+|windows-125\d|latin-?1)")


@dataclass
class Item:
    """An instance. `pieces` has its text `BEFORE` the `HEAD`, in it, and `AFTER` it."""

    where: str
    id: str
    lemma: str
    pos: str | None
    labels: list[str] = field(default_factory=list)
    pieces: tuple[list[str], ...] = field(default_factory=lambda: ([], [], []))
    is_tokenised: bool = False


def is_senseval(path: Path) -> bool:
    return "<lexelt" in opening_of(path)


def items_of(path: Path) -> Sequence[Item]:
    require_modest_size(path)
    return _items(path, content_version(path))


def inventory_of_labels(paths: Sequence[Path]) -> Inventory:
    """In alphabetical order, so that it tells a system nothing of the gold but which labels occur.
    A label such as `1` may mean one thing for each word, so those get their word before them."""
    found = {
        (item.lemma, name): (item.where, {"term": item.lemma, "sense": name, "pos": item.pos or ""})
        for path in paths
        for item in items_of(path)
        for name in item.labels
    }
    require(found, f"{paths[0]} has no <answer>, so it has no senses. Give a file that has some.")
    records = _with_shared_labels_apart([found[word] for word in sorted(found)])
    name = uncompressed(paths[0]).stem
    return inventory_of_terms(
        index_of(records, str(paths[0])), name, f"the labels of {paths[0].name}"
    )


def label_in(inventory: Inventory, item: Item, label: str) -> str:
    """As `inventory_of_labels` names it."""
    return inventory.term_id(f"{item.lemma}/{label}") or label


def _with_shared_labels_apart(
    records: Sequence[tuple[str, dict[str, str]]],
) -> Iterator[tuple[str, dict[str, str]]]:
    counts = Counter(cells["sense"] for _, cells in records)
    for where, cells in records:
        is_shared = counts[cells["sense"]] > 1
        yield where, cells | {"sense": f"{cells['term']}/" * is_shared + cells["sense"]}


@lru_cache(4)
def _items(path: Path, _version: str) -> Sequence[Item]:
    declared, parser = _DECLARED.match(opening_of(path)), _Parser(path)
    with reading(path), open_text(path, declared[1] if declared else "utf-8-sig") as stream:
        parser.feed(stream.read())
    parser.close()
    require(parser.items, f"{path} has no <instance>. Put one in a <lexelt> for each context.")
    if parser.is_in_instance:
        raise WsdError(
            f"{parser.items[-1].where}: the file ends in this <instance>. Get all of it."
        )
    return parser.items


class _Parser(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.items, self.is_in_instance = list[Item](), False
        self._path = path
        self._word: tuple[str, str | None] | None = None
        self._part: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        where, values = (
            f"{self._path}, line {self.getpos()[0]}",
            {k: (v or "").strip() for k, v in attrs},
        )
        if tag == "lexelt":
            require(values.get("item"), f'{where}: this <lexelt> has no item. Add item="WORD.n".')
            self._word = _word_of(values["item"], values.get("pos", ""))
        elif tag == "instance":
            if not self._word:
                raise WsdError(f"{where}: this <instance> is in no <lexelt>. Put it in its word's.")
            self.items.append(
                Item(where, values.get("id") or f"row{len(self.items) + 1}", *self._word)
            )
            self.is_in_instance, self._part = True, None
        elif not self.is_in_instance:
            require(
                tag not in ("answer", "context"), f"{where}: put this <{tag}> in an <instance>."
            )
        elif tag == "answer":
            labels = values.get("senseid", "").split()
            self.items[-1].labels += [label for label in labels if label not in NO_SENSE]
        elif tag == "context":
            self._part = BEFORE
        elif tag == "head" and self._part == BEFORE:  # of several, the first is the one labelled
            self._part = HEAD
        elif tag == "wf":
            self.items[-1].is_tokenised = True
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("context", "instance"):
            self._part, self.is_in_instance = None, self.is_in_instance and tag == "context"
        elif tag == "head" and self._part == HEAD:
            self._part = AFTER

    def handle_data(self, data: str) -> None:
        if self._part is not None:
            self.items[-1].pieces[self._part].append(data)


def _word_of(item: str, pos: str) -> tuple[str, str | None]:
    """Of `art.n`, `hard-a` or `art`."""
    if suffixed := re.fullmatch(r"(.+)[.-]([nvarjp])", item, re.IGNORECASE):
        item, pos = suffixed.groups()
    return item.lower(), universal_pos(pos) if universal_pos(pos) in CONTENT_POS else None
