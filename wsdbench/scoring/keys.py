"""Key files: an instance's id, then one or more sense keys, on each line."""

import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.files import numbered_lines
from wsdbench.resources.wordnet import load_wordnet

Keys: TypeAlias = Mapping[str, tuple[str, ...]]

_FIELD = re.compile(r'"([^"]*)"|([^\s,;"]+)')  # spreadsheets separate with , or ; and may quote
_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*:.*")
_LOOKALIKES = {
    "a synset offset": re.compile(r"(\w+[:-])?[nvasr]?\d{5,8}[-.]?[nvasr]?"),
    "a synset name": re.compile(r".+\.[nvasr]\.\d+"),
}

log = logging.getLogger(__name__)


def read_gold(path: Path) -> Keys:
    wordnet = load_wordnet()
    gold: dict[str, tuple[str, ...]] = {}
    for where, identifier, keys in _entries(path):
        require(keys, f"{where}: {identifier} has no sense key. Write one after it.")
        for key in keys:
            if not wordnet.sense(key):
                raise WsdError(f"{where}: WordNet 3.0 has no sense {key}. Use a 3.0 key.")
        gold[identifier] = tuple(dict.fromkeys([*gold.get(identifier, ()), *keys]))
    require(gold, f"{path} is empty. Each line should hold an id and its sense keys.")
    return gold


def read_answers(path: Path, prefix: str = "") -> Keys:
    """Answers, with `prefix` before each id. A key that WordNet lacks is kept, and is wrong."""
    wordnet = load_wordnet()
    answers: dict[str, tuple[str, ...]] = {}
    strangers = []
    for where, identifier, keys in _entries(path):
        strangers += [(where, key) for key in keys if not wordnet.sense(key)]
        if keys:
            earlier = answers.get(prefix + identifier, ())
            answers[prefix + identifier] = tuple(dict.fromkeys([*earlier, *keys]))
    require(answers, f"{path} has no answers. Each line should hold an id and a sense key.")
    for where, key in strangers[:10]:
        log.warning("%s: WordNet 3.0 has no sense %s, so it counts as wrong", where, key)
    if len(strangers) > 10:
        log.warning("%s has %d more such keys", path, len(strangers) - 10)
    return answers


def format_keys(keys: Keys) -> str:
    def field(identifier: str) -> str:
        return f'"{identifier}"' if re.search(r"[\s,;]", identifier) else identifier

    return "".join(f"{field(name)} {' '.join(own)}\n" for name, own in keys.items())


def _entries(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    for number, line in numbered_lines(path):
        fields = [quoted or bare for quoted, bare in _FIELD.findall(line) if quoted or bare]
        if not fields:
            continue
        where = f"{path}, line {number}"
        keys = " ".join(fields[1:]).lower().replace("’", "'").split()
        for key in keys:
            if not _KEY.fullmatch(key):
                kinds = [kind for kind, form in _LOOKALIKES.items() if form.fullmatch(key)]
                raise WsdError(
                    f"{where}: {key[:60]!r} is {f'{kinds[0]}, ' if kinds else ''}not a sense key. "
                    "Each line should hold only an id and keys such as bank%1:14:00::."
                )
        yield where, fields[0], keys
