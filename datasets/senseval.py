"""A lexical sample in Senseval's XML, with its gold inside it or in a key file."""

import logging
from collections.abc import Sequence
from pathlib import Path

from wsdbench.errors import WsdError, require
from wsdbench.language import Lexicon, lexicon_of
from wsdbench.plumbing.files import uncompressed
from wsdbench.plumbing.tables import BETWEEN_ITEMS, BadRows
from wsdbench.resources.senseval import Item, inventory_of_labels, is_senseval, items_of, label_in
from wsdbench.scoring.keys import read_gold
from wsdbench.task import MAX_SENTENCE_TOKENS, Dataset

from .lexical_sample import Row, dataset_of
from .targets import tokenised

log = logging.getLogger(__name__)


def read(
    path: Path, gold: Path | None, lexicon: Lexicon, training: Sequence[str] | None
) -> Dataset:
    """Labels that are not the inventory's form one of their own, with those of the `training`
    files. If that is None, they may not."""
    items, inventory = items_of(path), lexicon.inventory
    labels = {label_in(inventory, item, label) for item in items for label in item.labels}
    if labels and not gold and all(inventory.synset(label) is None for label in labels):
        if training is None:
            raise WsdError(
                f"{inventory.title} has none of the labels of {path}. To make them the senses, "
                f"add inventory={path}"
            )
        others = [file for file in map(Path, training) if file.is_file() and is_senseval(file)]
        lexicon = lexicon_of(inventory_of_labels([*others, path]), lexicon.language)
        log.info("%s has none of the labels of %s, so they are its senses", inventory.title, path)
    keys, ids = read_gold(gold, lexicon.inventory) if gold else {}, {item.id for item in items}
    if strangers := sorted(keys.keys() - ids):
        raise WsdError(f"{gold} has ids that {path} lacks, such as {strangers[0]}. Give its own.")
    rows, bad = [], BadRows()
    for number, item in enumerate(items):
        names = [label_in(lexicon.inventory, item, label) for label in item.labels]
        senses = BETWEEN_ITEMS.join(keys.get(item.id, ()) if gold else names)
        with bad.noting(number, item.where):
            place = _words_and_position(item, lexicon)
            rows.append(Row(number, item.where, item.id, *place, item.lemma, item.pos, senses))
    return dataset_of(uncompressed(path).stem, rows, bad, lexicon)


def _words_and_position(item: Item, lexicon: Lexicon) -> tuple[list[str], int]:
    before, head, after = map("".join, item.pieces)
    require(head.strip(), "this instance has no <head>. Mark its word with one, in its <context>.")
    left, right = (
        text.split() if item.is_tokenised else tokenised(text, lexicon.language)
        for text in (before, after)
    )
    require(
        len(left) + len(right) < MAX_SENTENCE_TOKENS,
        f"a context may have at most {MAX_SENTENCE_TOKENS} tokens. Shorten it.",
    )
    return [*left, " ".join(head.split()), *right], len(left)
