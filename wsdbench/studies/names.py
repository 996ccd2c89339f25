"""How to choose among senses that have only a name, on the development rows of SciAD."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wsdbench.api import load_dataset, load_system
from wsdbench.plumbing.arrays import Array
from wsdbench.report.table import Table, percent
from wsdbench.studies.findings import BLUE, Findings, figure_with
from wsdbench.systems.fusion.terms import NAME_WEIGHTS
from wsdbench.task import Document
from wsdbench.training.log_linear import sample_of


@dataclass(frozen=True)
class _OfNames:
    fusion: Any

    def signals(self, documents: Sequence[Document]) -> Iterator[dict[str, Array]]:
        for observation in self.fusion.observe(documents):
            yield dict(zip(NAME_WEIGHTS, observation.of_names, strict=True))


def study() -> Findings:
    fusion = load_system("fusion_open", inventory="sciad").system
    sample = sample_of(_OfNames(fusion), [(load_dataset("sciad_dev"), 1)])
    left_out = {"all signals": list[str]()} | {f"without {name}": [name] for name in sample.names}
    left_out |= {f"only {name}": [*{*sample.names} - {name}] for name in sample.names}
    measures = {
        label: [100 * float(one.mean()) for one in sample.without(names).cross_validated()]
        for label, names in left_out.items()
    }
    rows = [[label, *map(percent, values)] for label, values in measures.items()]
    weights = [[name, f"{w:.3g}"] for name, w in zip(sample.names, sample.fit(), strict=True)]
    figure, ((panel,),) = figure_with(1, 1, (6, 3))
    panel.barh(list(measures), [accuracy for accuracy, _ in measures.values()], color=BLUE)
    panel.set(xlabel="accuracy, %")
    panel.invert_yaxis()
    note = (
        "fusion_open on sciad_dev. Each row has weights of its own, cross-validated by acronym. "
        "The signal named usual is the score that any other sense would get."
    )
    tables = [
        ("What each signal earns", Table(["Variant", "Accuracy", "100 × loss"], rows)),
        ("The weights", Table(["Signal", "Weight"], weights)),
    ]
    return Findings(note, tables, figure)
