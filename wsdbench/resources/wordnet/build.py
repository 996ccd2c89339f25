"""Parse WordNet's database files (see its `wndb` and `senseidx` manual pages) into arrays."""

import re
from collections import defaultdict
from importlib.resources.abc import Traversable

import numpy as np

from wsdbench.arrays import Array, starts_of
from wsdbench.errors import require
from wsdbench.progress import progress
from wsdbench.resources.packed import Rows, Strings
from wsdbench.task import CONTENT_POS, lemma_of, pos_of

FILES = dict(zip(CONTENT_POS, ("noun", "verb", "adj", "adv"), strict=True))
POS_OF_LETTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
POINTERS = {
    "hypernym": ("@", "@i"),
    "hyponym": ("~", "~i"),
    "holonym": ("#m", "#s", "#p"),
    "meronym": ("%m", "%s", "%p"),
    "antonym": ("!",),
    "attribute": ("=",),
    "derivation": ("+",),
    "domain": (";c", ";r", ";u"),
    "domain_member": ("-c", "-r", "-u"),
    "entailment": ("*",),
    "cause": (">",),
    "also_see": ("^",),
    "verb_group": ("$",),
    "similar": ("&",),
    "participle": ("<",),
    "pertainym": ("\\",),
}
RELATIONS = tuple(POINTERS)
_RELATION_OF = {mark: kind for kind, marks in enumerate(POINTERS.values()) for mark in marks}
_EXAMPLE = re.compile(r'"([^"]*)"')
_POSITION_MARK = re.compile(r"\((a|p|ip)\)$")


def build_index(folder: Traversable) -> dict[str, Array]:
    def lines(name: str) -> list[str]:
        text = (folder / name).read_text(encoding="utf-8")
        return [line for line in text.splitlines() if line and not line.startswith(" ")]

    with (folder / "data.adv").open(encoding="utf-8") as stream:
        require("WordNet 3.0" in stream.read(4000), f"{folder} is not WordNet 3.0. Replace it.")
    records = [line for name in FILES.values() for line in lines(f"data.{name}")]
    row_of = {
        (POS_OF_LETTER[record[12]], int(record[:8])): row for row, record in enumerate(records)
    }
    irregular = [
        f"{pos} {line.strip()}" for pos, name in FILES.items() for line in lines(f"{name}.exc")
    ]
    return (
        _synsets(records, row_of)
        | _senses(lines("index.sense"), row_of)
        | Strings.pack("irregular", irregular)
    )


def _synsets(records: list[str], row_of: dict[tuple[str, int], int]) -> dict[str, Array]:
    lemmas, definitions, examples, targets, relations = [], [], [], [], []
    for record in progress(records, "Indexing WordNet"):
        head, _, gloss = record.partition("|")
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        lemmas.append(" ".join(_POSITION_MARK.sub("", word) for word in fields[4:end:2]))
        pointers = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        targets.append([row_of[POS_OF_LETTER[fields[i + 2]], int(fields[i + 1])] for i in pointers])
        relations += [_RELATION_OF[fields[i]] for i in pointers]
        definitions.append(_EXAMPLE.sub("", gloss).strip().strip("; "))
        examples.append("\n".join(filter(None, _EXAMPLE.findall(gloss))))
    return {
        "offsets": np.array([int(record[:8]) for record in records], np.int32),
        "letters": np.array([record[12] for record in records], "S1"),
        "relations": np.array(relations, np.uint8),
        **Rows.pack("pointers", targets),
        **Strings.pack("lemmas", lemmas),
        **Strings.pack("definitions", definitions),
        **Strings.pack("examples", examples),
    }


def _senses(lines: list[str], row_of: dict[tuple[str, int], int]) -> dict[str, Array]:
    by_word = defaultdict(list)
    for key, offset, number, count in map(str.split, lines):
        pos = pos_of(key)
        by_word[f"{lemma_of(key)} {pos}"].append(
            (int(number), key, row_of[pos, int(offset)], int(count))
        )
    senses = [sense for word in by_word.values() for sense in sorted(word)]
    return {
        **Strings.pack("words", list(by_word), searchable=True),
        **Strings.pack("keys", [key for _, key, _, _ in senses]),
        "word_synsets": np.array([synset for _, _, synset, _ in senses], np.int32),
        "word_synsets_starts": starts_of(map(len, by_word.values())),
        "counts": np.array([count for _, _, _, count in senses], np.int32),
    }
