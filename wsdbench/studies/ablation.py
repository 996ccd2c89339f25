"""What each of a system's signals or switches earns, on the development data."""

from collections.abc import Iterator

from wsdbench.api import evaluate, load_dataset, load_system
from wsdbench.config.merging import merged
from wsdbench.declaration import LoadedSystem
from wsdbench.errors import require
from wsdbench.report.table import Table, percent
from wsdbench.studies.findings import BLUE, Findings, figure_with
from wsdbench.task import Dataset
from wsdbench.training.log_linear import LogLinear, sample_of

Variant = tuple[str, list[float]]


def study(system: str = "fusion", encoder: str = "mpnet") -> Findings:
    loaded = load_system(system, encoder=encoder)
    datasets = [(load_dataset(name), share) for name, share in merged({}).development.items()]
    names = [dataset.name for dataset, _ in datasets]
    if isinstance(loaded.system, LogLinear):
        variants = list(_by_signal(loaded, datasets))
        columns = [
            *(f"Accuracy, {name}" for name in names),
            *(f"100 × loss, {name}" for name in names),
        ]
        note = "On ambiguous instances. Each row has weights of its own, cross-validated by lemma."
    else:
        variants = list(_by_switch(loaded, encoder, [dataset for dataset, _ in datasets]))
        columns, note = [f"Lemma accuracy, {name}" for name in names], "Each row is a whole run."
    figure, axes = figure_with(1, len(names), (10, 1 + 0.3 * len(variants)), sharey=True)
    for at, panel in enumerate(axes[0]):
        changes = [values[at] - variants[0][1][at] for _, values in variants[1:]]
        panel.barh([name for name, _ in variants[1:]], changes, color=BLUE)
        panel.set(title=columns[at], xlabel="points against the whole system")
    axes[0, 0].invert_yaxis()
    table = Table(
        ["Variant", *columns], [[name, *map(percent, values)] for name, values in variants]
    )
    return Findings(note, [(f"Ablation of {system}", table)], figure)


def _by_signal(loaded: LoadedSystem, datasets: list[tuple[Dataset, float]]) -> Iterator[Variant]:
    sample = sample_of(loaded.system, datasets)
    left_out = {"all signals": list[str]()} | {f"without {name}": [name] for name in sample.names}
    left_out |= {
        f"only {name}": [other for other in sample.names if other != name] for name in sample.names
    }
    for label, names in left_out.items():
        measures = sample.without(names).cross_validated()
        parts = [sample.dataset == dataset.name for dataset, _ in datasets]
        yield label, [100 * float(measure[part].mean()) for measure in measures for part in parts]


def _by_switch(loaded: LoadedSystem, encoder: str, datasets: list[Dataset]) -> Iterator[Variant]:
    switches = [
        name for name, value in loaded.settings.items() if value is True and "." not in name
    ]
    require(switches, f"{loaded.name} has no switch that is on. Choose another system.")
    turned_off = {"all switches": list[str]()} | {f"without {name}": [name] for name in switches}
    if len(switches) > 2:
        turned_off |= {
            f"only {name}": [other for other in switches if other != name] for name in switches
        }
    for label, names in (turned_off | {"none": switches}).items():
        variant = load_system(
            loaded.name, config_dir=None, encoder=encoder, **dict.fromkeys(names, False)
        )
        yield label, [evaluate(variant, dataset).scores["lemma_accuracy"] for dataset in datasets]
