"""The grid of Barros (2018) over window and alpha, for each combination of components."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from wsdbench.api import evaluate, load_dataset, load_system
from wsdbench.harness import ambiguous_only
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.progress import progress
from wsdbench.report.table import Table, percent
from wsdbench.studies.findings import Findings, figure_with
from wsdbench.task import Dataset, Document, Scores, instances_of

WINDOWS, ALPHAS = range(9), range(1, 9)
GLOSSES = list(product(("none", "replace", "concat"), (True, False)))  # examples, extended
NOTE = (
    "F1 on {dataset}. Neither set of vectors is the thesis's: it used larger GloVe and skip-gram "
    "sets. Of equal settings, the smallest window and alpha are shown."
)


@dataclass(frozen=True)
class _Weighed:
    """CLA over distances that are already known: they depend on neither alpha nor frequency."""

    cla: Any
    distances: Sequence[Array]

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        pairs = zip(instances_of(documents), self.distances, strict=True)
        return [self.cla.weigh(instance.senses, row) for instance, row in pairs]


def study(dataset: str = "se7", vectors: str = "spacy,nltk") -> Findings:
    data, names = load_dataset(dataset), vectors.split(",")
    figure, axes = figure_with(
        len(names), len(GLOSSES), (15, 3 * len(names)), sharex=True, sharey=True
    )
    cells = list(product(enumerate(names), enumerate(GLOSSES)))
    grids = [_grid(data, name, *gloss) for (_, name), (_, gloss) in progress(cells, "Tuning")]
    low, high = min(grid[:, 1:].min() for grid in grids), max(grid.max() for grid in grids)
    rows = []
    for ((row, name), (column, (examples, extended))), grid in zip(cells, grids, strict=True):
        window, alpha = np.unravel_index(grid[:, 1:].argmax(), grid[:, 1:].shape)
        setting = [name, examples, "yes" if extended else "no"]
        rows.append([*setting, "yes", str(window), str(ALPHAS[alpha]), percent(grid[:, 1:].max())])
        rows.append([*setting, "no", str(grid[:, 0].argmax()), "", percent(grid[:, 0].max())])
        image = axes[row, column].imshow(
            grid[:, 1:], vmin=low, vmax=high, origin="lower", extent=(0.5, 8.5, -0.5, 8.5)
        )
        axes[row, column].set_title(f"{name}: {examples}{', extended' if extended else ''}")
    figure.supxlabel("alpha")
    figure.supylabel("window")
    figure.colorbar(image, ax=axes, label="F1 with frequency")
    header = ["Vectors", "Examples", "Extended", "Frequency", "Window", "Alpha", "F1"]
    return Findings(
        NOTE.format(dataset=data.name), [("Best settings", Table(header, rows))], figure
    )


def _grid(data: Dataset, vectors: str, examples: str, extended: bool) -> Array:
    """F1 for each window: first without frequency, then for each alpha."""
    cla: Any = load_system("cla", vectors=vectors, examples=examples, extended=extended).system
    variants = [replace(cla, frequency=False), *(replace(cla, alpha=alpha) for alpha in ALPHAS)]
    grid = []
    for window in WINDOWS:
        distances = list(replace(cla, window=window).distances(ambiguous_only(data.documents)))
        grid.append(
            [evaluate(_Weighed(variant, distances), data).scores["f1"] for variant in variants]
        )
    return np.array(grid)
