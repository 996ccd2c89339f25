"""From a loaded system to its checkpoint."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wsdbench import __version__
from wsdbench.declaration import LoadedSystem
from wsdbench.errors import WsdError, require
from wsdbench.task import Dataset
from wsdbench.training.checkpoint import SENTENCES, Card, save_checkpoint, unsaved_checkpoint
from wsdbench.training.learner import Learner, fitted_with
from wsdbench.training.log_linear import LogLinear, require_fittable, sample_of


def fit(
    loaded: LoadedSystem,
    folder: Path,
    development: Callable[[], Sequence[tuple[Dataset, float]]],
    version_of: Callable[[Dataset], str],
) -> tuple[Path, Card]:
    """With nothing to train on, a log-linear system's weights are fitted on `development`."""
    learner, about = _learner_of(loaded), loaded.about
    sources = learner.train.sources if learner.train else ()
    card = Card(
        system=loaded.name,
        made_by=f"wsdbench {__version__}",
        settings=loaded.settings,
        changed={k: v for k, v in loaded.changed.items() if _goes_with_it(k, v)},
        trained_on=getattr(learner, "tuned_on", {}) | {one.name: one.version for one in sources},
        developed_on=getattr(learner, "developed_on", {}),
        fitted_with=fitted_with(learner, loaded.lexicon),
        terms=about["terms"] if about else {},
        non_commercial=bool(about and about["non_commercial"]),
    )
    datasets = development() if isinstance(learner, LogLinear) and not learner.train else []
    if datasets:
        require_fittable(learner, datasets)
    parts = dict(learner.learn())
    if learner.train:
        parts[SENTENCES] = {"hashes": learner.train.sentences}
    if datasets:
        # The weights are of signals that come from the new parts.
        untyped: Any = learner
        sample = sample_of(replace(untyped, checkpoint=unsaved_checkpoint(card, parts)), datasets)
        weights = zip(sample.names, sample.fit(), strict=True)
        card.weights = {name: float(f"{weight:.3g}") + 0 for name, weight in weights}
        card.developed_on = {dataset.name: version_of(dataset) for dataset, _ in datasets}
    return save_checkpoint(folder, card, parts), card


def _goes_with_it(setting: str, value: object) -> bool:
    """A number or a switch of the system's own. What a card says must never name code or a file."""
    is_of_a_resource = {*setting.split(".")} & {"encoder", "vectors", "corpus"}
    return isinstance(value, int | float) and not is_of_a_resource


def _learner_of(loaded: LoadedSystem) -> Learner:
    if not loaded.lessons or len(loaded.lessons.learners) > 1:
        count = "several parts that learn" if loaded.lessons else "nothing to fit"
        raise WsdError(f"{loaded.name} has {count}. Choose another system, such as ims or fusion.")
    (learner,) = loaded.lessons.learners
    require(not learner.checkpoint, "fit starts afresh. Leave out system.checkpoint.")
    return learner
