"""What each of CLA's three components adds, alone and on top of the others (Barros 2018)."""

from itertools import product

import numpy as np

from wsdbench.api import evaluate, load_dataset, load_system
from wsdbench.plumbing.progress import progress
from wsdbench.report.table import Table, percent
from wsdbench.studies.findings import BLUE, ORANGE, Findings, development_note, figure_with

COMPONENTS = ("frequency", "extended", "examples")


def study(dataset: str = "all", vectors: str = "spacy") -> Findings:
    data, f1 = load_dataset(dataset), {}
    for switches in progress(list(product((False, True), repeat=3)), "Ablating"):
        frequency, extended, examples = switches
        system = load_system(
            "cla",
            vectors=vectors,
            frequency=frequency,
            extended=extended,
            examples="concat" if examples else "none",
        )
        result = evaluate(system, data).scored()
        subsets = {"whole": result.scores, **result.by_part, **result.by_pos}
        f1[switches] = np.array([scores["f1"] for scores in subsets.values()])
    scores = [
        [
            " + ".join(name for name, on in zip(COMPONENTS, switches, strict=True) if on) or "none",
            *map(percent, values),
        ]
        for switches, values in f1.items()
    ]
    figure, axes = figure_with(1, 3, (13, 3.5), sharey=True)
    gains, places = [], np.arange(len(subsets))
    for at, name in enumerate(COMPONENTS):
        only = tuple(other == at for other in range(3))
        alone = f1[only] - f1[False, False, False]
        last = f1[True, True, True] - f1[tuple(not on for on in only)]
        for label, values, shift, colour in (
            ("alone", alone, -0.2, BLUE),
            ("with the others", last, 0.2, ORANGE),
        ):
            gains.append([f"{name}, {label}", *(f"{value:+.1f}" for value in values)])
            axes[0, at].bar(places + shift, values, 0.4, label=label, color=colour)
        axes[0, at].set_title(name)
        axes[0, at].set_xticks(places, list(subsets), rotation=60)
    axes[0, 0].set_ylabel("F1 points gained")
    axes[0, -1].legend()
    tables = [
        ("F1", Table(["Components", *subsets], scores)),
        ("Points gained", Table(["Component", *subsets], gains)),
    ]
    note = f"On {data.name}, with the default window and alpha throughout.{development_note(data)}"
    return Findings(note, tables, figure)
