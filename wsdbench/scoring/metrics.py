"""Precision, recall and F1 (Raganato et al. 2017), and their macro means (Maru et al. 2022)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from wsdbench.inventory import Inventory
from wsdbench.scoring.keys import Answers, Keys, weights_of

METRICS = ("precision", "recall", "f1", "macro_recall", "macro_f1", "lemma_accuracy")


@dataclass(frozen=True, slots=True)
class Judged:
    """One instance, marked. `answer` has each key's share, and `credit` the gold keys' share."""

    id: str
    gold: tuple[str, ...]
    answer: Mapping[str, float]
    credit: float
    lemma: str
    pos: str


def judge(gold: Keys, answers: Answers, inventory: Inventory) -> list[Judged]:
    """Every gold instance, in the order of the ids."""
    judged = []
    for identifier in sorted(gold):
        keys, weights = gold[identifier], weights_of(answers.get(identifier, ()))
        total = sum(weights.values())
        answer = {key: weight / total for key, weight in weights.items()}
        credit = sum(weight for key, weight in weights.items() if key in keys) / (total or 1.0)
        if (sense := inventory.sense(keys[0])) is None:
            raise inventory.no_such_sense(keys[0])
        judged.append(Judged(identifier, keys, answer, credit, sense.lemma, sense.pos))
    return judged


def scores_of(judged: Iterable[Judged]) -> dict[str, float]:
    """Each of `METRICS` in percent, for at least one instance."""
    by_lemma, by_key = defaultdict(list), defaultdict(list)
    false_positives: dict[str, float] = defaultdict(float)
    total, answered, credit = 0, 0, 0.0
    for item in judged:
        total, answered, credit = total + 1, answered + bool(item.answer), credit + item.credit
        by_lemma[item.lemma, item.pos].append(item.credit)
        for key in item.gold:
            by_key[key].append(item.credit)
        for key, share in item.answer.items():
            if key not in item.gold:
                false_positives[key] += share
    fractions = (
        credit / answered if answered else 0.0,
        credit / total,
        2 * credit / (answered + total),
        fmean([sum(credits) / len(credits) for credits in by_key.values()]),
        fmean(
            [
                2 * sum(credits) / (sum(credits) + false_positives[key] + len(credits))
                for key, credits in by_key.items()
            ]
        ),
        fmean([sum(credits) / len(credits) for credits in by_lemma.values()]),
    )
    return {name: round(100 * value, 6) for name, value in zip(METRICS, fractions, strict=True)}
