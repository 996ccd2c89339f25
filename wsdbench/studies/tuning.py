"""The designs of `fusion_semcor`'s tuning, and its weights, on development data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wsdbench.api import default_lexicon, load_dataset, load_system
from wsdbench.config.needs import require_met
from wsdbench.plumbing.arrays import Array
from wsdbench.report.table import Table, percent
from wsdbench.resources.semcor import Semcor
from wsdbench.studies.findings import BLUE, Findings, figure_with
from wsdbench.systems.fusion.tuning.material import HELD_OUT, teachable
from wsdbench.systems.fusion.tuning.tuning import part_of_tuning
from wsdbench.task import Dataset
from wsdbench.training.checkpoint import Card, unsaved_checkpoint
from wsdbench.training.log_linear import Sample, sample_of

SHARES = {"se7": 0.5, "koeling_dev": 0.25, "semcor": 0.25}  # of the say in the weights
OF_SYNTAGNET = ("graph", "collocates")
SHIPS = "two epochs, which ships"
DESIGNS: dict[str, dict[str, Any]] = {
    SHIPS: {"epochs": 2},
    "one epoch": {"epochs": 1},
    "that, with the change alone": {"epochs": 1, "examples": False},
    "that, with the examples alone": {"epochs": 1, "change": False},
    "that, with a third of the tie": {"epochs": 1, "tie": 0.1},
    "that, with only the space's layers": {"epochs": 1, "layers": ()},
}


def study() -> Findings:
    lexicon = default_lexicon()
    require_met("This study", ["torch"], lexicon, {})
    semcor = Semcor(lexicon.inventory, lexicon.language).whole()
    held_out = _held_out(semcor)
    datasets = [(held_out if n == "semcor" else load_dataset(n), s) for n, s in SHARES.items()]
    rows, weights = [], {}
    for name, system in _systems():
        sample, is_unseen = _as_on_new_text(sample_of(system, datasets), held_out, semcor)
        samples = sample, sample.without(OF_SYNTAGNET)
        fitted = Sample.joined(samples).fit()
        weights[name] = dict(zip(sample.names, fitted.tolist(), strict=True))
        parts = [*(sample.dataset == one for one in SHARES), is_unseen]
        rows.append((name, [_measures(one, fitted, parts) for one in samples]))

    columns = ["Design", "se7", "koeling_dev", "SemCor", "Unseen senses", "100 × loss"]
    tables = [
        (title, Table(columns, [[name, *map(percent, both[at])] for name, both in rows]))
        for at, title in enumerate(["With SyntagNet", "Without SyntagNet"])
    ]
    chosen = [[signal, f"{weight:.3g}"] for signal, weight in weights[SHIPS].items()]
    tables.append(("The weights of what ships", Table(["Signal", "Weight"], chosen)))
    figure, ((panel,),) = figure_with(1, 1, (6, 3))
    panel.barh([name for name, _ in rows], [both[0][-1] for _, both in rows], color=BLUE)
    panel.set(xlabel="100 × loss, with SyntagNet")
    panel.invert_yaxis()
    note = (
        f"Accuracy on ambiguous instances. SemCor is {len(held_out.gold):,} of them, without the "
        "verb be, from a twelfth of its documents that no design saw. WordNet's counts are taken "
        f"less those of the instance's document. {is_unseen.sum():,} of them have an unseen sense: "
        "one that is not the first, and has no example elsewhere. Each design has one set of "
        "weights, fitted on all three sets, both with SyntagNet and without."
    )
    return Findings(note, tables, figure)


def _systems() -> Iterator[tuple[str, Any]]:
    from wsdbench.systems.fusion.tuning.fitting import Design, fit_tuning

    yield "no tuning", load_system("fusion").system
    # They share a memory, so that the text is encoded once for each choice of layers.
    untyped: Any = load_system("fusion_semcor", ppr={"steps": 3}).system  # as far as fusion walks
    system = untyped.for_one_batch()
    (fitted,) = system.fitted_spaces
    nothing: dict[str, Any] = {"settings": {}, "trained_on": {}, "fitted_with": {}, "terms": {}}
    card = Card(system="", made_by="", non_commercial=False, **nothing)
    for name, changes in DESIGNS.items():
        design = Design(**changes)
        parts = {part_of_tuning(fitted.encoder): fit_tuning(fitted, design, with_held_out=False)}
        yield name, replace(system, checkpoint=unsaved_checkpoint(card, parts))


def _held_out(semcor: Dataset) -> Dataset:
    """A tenth of SemCor's labels are of *be*, which would drown out the rest."""
    documents = [teachable(one, semcor) for one in semcor.documents[HELD_OUT]]
    documents = [
        replace(one, instances=tuple(i for i in one.instances if i.word != "be VERB"))
        for one in documents
    ]
    gold = {i.id: semcor.gold[i.id] for one in documents for i in one.instances}
    return replace(semcor, documents=tuple(documents), gold=gold, role="development")


def _as_on_new_text(sample: Sample, held_out: Dataset, semcor: Dataset) -> tuple[Sample, Array]:
    """With counts and an order that owe nothing to each document; and which senses are unseen."""
    seen = {keys[0] for name, keys in semcor.gold.items() if name not in held_out.gold}
    values, is_unseen = sample.values.copy(), np.zeros(len(sample.dataset), bool)
    places = iter(np.flatnonzero(sample.dataset == held_out.name).tolist())
    columns = [sample.names.index(name) for name in ("count", "order")]
    for document in held_out.documents:
        own = Counter(held_out.gold[one.id][0] for one in document.instances)
        for instance in document.instances:
            at, gold = next(places), held_out.gold[instance.id][0]
            counts = np.array([max(one.count - own[one.key], 0) for one in instance.senses])
            order = np.argsort(-counts, kind="stable").argsort()
            rows = slice(*sample.starts[at : at + 2])
            values[rows, columns] = np.c_[np.log1p(counts), -np.log1p(order)]
            is_unseen[at] = gold not in seen and instance.senses[order.argmin()].key != gold
    return replace(sample, values=values), is_unseen


def _measures(sample: Sample, weights: Array, parts: Sequence[Array]) -> list[float]:
    is_right, losses = sample.outcomes(sample.values @ weights)
    return [*(100 * is_right[part].mean() for part in parts), 100 * losses @ sample.importance]
