"""Scores on subsets of the instances, to show where a system fails."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from wsdbench.inventory import Inventory
from wsdbench.resources.csi import coarse_classes
from wsdbench.scoring.metrics import Judged, scores_of
from wsdbench.task import CONTENT_POS, Dataset

Subsets: TypeAlias = dict[str, dict[str, float]]
"""For each subset, its scores and its number of `instances`."""

POLYSEMY = {"1": 1, "2-3": 3, "4-6": 6, "7-12": 12, "13+": math.inf}
RANKS = ("first", "other")


def breakdowns_of(judged: Sequence[Judged], dataset: Dataset) -> dict[str, Subsets]:
    inventory = dataset.inventory

    def polysemy(item: Judged) -> str:
        count = len(inventory.senses(item.lemma, item.pos))
        return next(name for name, most in POLYSEMY.items() if count <= most)

    def rank(item: Judged) -> str:
        return RANKS[inventory.senses(item.lemma, item.pos)[0].key not in item.gold]

    parts = {
        name: [item for item in judged if item.id in part.ids]
        for name, part in dataset.parts.items()
    }
    breakdowns = {
        "by_part": _scored(parts),
        "by_pos": _split(judged, lambda item: item.pos, CONTENT_POS),
        "by_polysemy": _split(judged, polysemy, list(POLYSEMY)),
        "by_sense_rank": _split(judged, rank, RANKS),
    }
    if dataset.lexical_sample:
        breakdowns["by_lemma"] = _split(judged, lambda item: item.lemma, ())
    return breakdowns


def coarse_f1(judged: Sequence[Judged], inventory: Inventory) -> float:
    """F1 when an answer is also right if it shares one of CSI's classes with a gold sense."""
    masks = coarse_classes(inventory)

    def classes(key: str) -> int:
        sense = inventory.sense(key)
        return int(masks[sense.synset]) if sense else 0

    credit = sum(
        any(key == gold or classes(key) & classes(gold) for gold in item.gold) * share
        for item in judged
        for key, share in item.answer.items()
    )
    return round(200 * credit / (len(judged) + sum(bool(item.answer) for item in judged)), 6)


def _split(
    judged: Sequence[Judged], subset_of: Callable[[Judged], str], order: Sequence[str]
) -> Subsets:
    subsets = defaultdict(list)
    for item in judged:
        subsets[subset_of(item)].append(item)
    return _scored({name: subsets[name] for name in order or sorted(subsets)})


def _scored(subsets: Mapping[str, Sequence[Judged]]) -> Subsets:
    return {
        name: {"instances": len(items)} | scores_of(items)
        for name, items in subsets.items()
        if items
    }
