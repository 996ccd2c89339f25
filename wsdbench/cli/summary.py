"""A result, for the terminal."""

from wsdbench.report.board import label_of
from wsdbench.report.results import Result
from wsdbench.report.table import Table
from wsdbench.scoring.metrics import METRICS

_HEADINGS = [name.replace("_", " ").replace("f1", "F1") for name in METRICS]


def summary(result: Result) -> str:
    whole = {"instances": result.dataset["instances"]} | result.scores
    rows = [
        [name, f"{scores['instances']:,.0f}", *(f"{scores[metric]:.2f}" for metric in METRICS)]
        for name, scores in [("whole", whole), *result.by_part.items(), *result.by_pos.items()]
    ]
    facts = {
        "answered": result.answered,
        "backed off to the first sense": result.backoffs,
        "not in WordNet": result.not_in_wordnet or None,
        "answers skipped because the gold lacks their ids": result.extra_ids or None,
        "coarse F1": result.coarse_f1 and round(result.coarse_f1, 2),
        "seconds": result.seconds,
    }
    role = result.dataset["role"]
    caveat = f" ({role} data)" if role in ("development", "in-sample") else ""
    return "\n\n".join(
        [
            f"{label_of(result)} on {result.dataset['name']}{caveat}",
            Table(["", "instances", *_HEADINGS], rows).text(),
            "; ".join(f"{name}: {value:,}" for name, value in facts.items() if value is not None)
            + f"\nsignature: {result.signature}",
        ]
    )
