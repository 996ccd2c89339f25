"""Two systems against each other, lemma by lemma, with confusion matrices."""

from collections import defaultdict

import numpy as np

from wsdbench.api import evaluate, load_dataset
from wsdbench.errors import require
from wsdbench.report.table import Table, percent
from wsdbench.scoring.metrics import Judged, judge, scores_of
from wsdbench.studies.findings import Findings, development_note, figure_with

MOST_LEMMAS, MOST_DRAWN, PER_ROW = 50, 12, 3


def study(a: str = "nb", b: str = "glofin", dataset: str = "koeling12") -> Findings:
    data = load_dataset(dataset)
    marked: dict[tuple[str, str], tuple[list[Judged], list[Judged]]] = defaultdict(lambda: ([], []))
    for side, name in enumerate((a, b)):
        for item in judge(data.gold, evaluate(name, data).answers, data.inventory):
            marked[item.lemma, item.pos][side].append(item)
    require(marked, f"{data.name} has no gold to compare against. Choose another dataset.")
    words = sorted(marked, key=lambda word: (-len(marked[word][0]), word))[:MOST_LEMMAS]
    recalls = np.array([[scores_of(items)["recall"] for items in marked[word]] for word in words])
    rows = [
        [
            word[0],
            str(len(data.inventory.senses(*word))),
            str(len(marked[word][0])),
            *map(percent, pair),
            f"{pair[0] - pair[1]:+.1f}",
        ]
        for word, pair in zip(words, recalls, strict=True)
    ]
    means = recalls.mean(axis=0)
    rows.append(["mean", "", "", *map(percent, means), f"{means[0] - means[1]:+.1f}"])

    drawn = words[:MOST_DRAWN]
    height = -(-len(drawn) // PER_ROW)
    figure, axes = figure_with(height, 2 * PER_ROW, (17, 3 * height))
    for unused in axes.flat[2 * len(drawn) :]:
        unused.set_axis_off()
    sides = (
        (word, name, items)
        for word in drawn
        for name, items in zip((a, b), marked[word], strict=True)
    )
    for (word, name, items), panel in zip(sides, axes.flat, strict=False):
        number = {sense.key: at for at, sense in enumerate(data.inventory.senses(*word))}
        counts = np.zeros((len(number), len(number)), int)
        for item in items:
            for key in set(item.answer) & set(number):
                counts[number[key if item.credit else item.gold[0]], number[key]] += 1
        edge = len(number) + 0.5
        panel.imshow(counts, cmap="Blues", extent=(0.5, edge, edge, 0.5))
        for gold, answer in zip(*counts.nonzero(), strict=True):
            colour = "white" if counts[gold, answer] > counts.max() / 2 else "black"
            panel.text(
                answer + 1,
                gold + 1,
                counts[gold, answer],
                ha="center",
                va="center",
                size=7,
                color=colour,
            )
        ticks = range(1, len(number) + 1, 1 + len(number) // 15)
        panel.set(title=f"{word[0]}: {name}", xticks=ticks, yticks=ticks)
    figure.supxlabel("answered sense")
    figure.supylabel("gold sense")
    table = Table(["Lemma", "Senses", "Instances", a, b, "Difference"], rows)
    note = f"Accuracy on the commonest lemmas of {data.name}.{development_note(data)}"
    return Findings(note, [("By lemma", table)], figure)
