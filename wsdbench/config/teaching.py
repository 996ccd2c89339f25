"""From the settings `train` and `checkpoint` to what a system that learns is handed."""

import os
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from wsdbench.config.configuration import (
    Change,
    Configuration,
    Node,
    Request,
    changed_by,
    configure,
    literal,
    resolved,
    with_home,
)
from wsdbench.config.merging import merged
from wsdbench.config.names import options
from wsdbench.declaration import Declaration, learners_in, training_of
from wsdbench.errors import PlainTextError, WsdError, require
from wsdbench.evaluation import dataset_version
from wsdbench.language import Lexicon
from wsdbench.plumbing.files import XML, opening_of, uncompressed
from wsdbench.plumbing.tables import ANY_TABLE
from wsdbench.resources.semcor import Semcor
from wsdbench.resources.senseval import is_senseval
from wsdbench.storage.fingerprints import fingerprint
from wsdbench.storage.hashing import digest
from wsdbench.task import Dataset, instances_of
from wsdbench.training.checkpoint import Checkpoint, open_checkpoint
from wsdbench.training.labelled import Labelled, Source
from wsdbench.training.learner import Learner, Lessons, fitted_with


def with_saved_settings(setup: Configuration) -> Configuration:
    """A checkpoint's settings stand in for the usual ones, and the user's own still come last."""
    saved = list[Change]()
    for path, _ in learners_in(OmegaConf.to_container(setup.config.system)):
        learner = ".".join(["system", *path])
        node = OmegaConf.select(setup.config, learner)
        if "checkpoint" in node and (folder := resolved(node, "checkpoint")) is not None:
            card = open_checkpoint(Path(with_home(str(folder))), setup.choices["system"]).card
            saved += [Change(f"system.{name}", value) for name, value in card.changed.items()]
            saved += [Change(f"{learner}.weights", card.weights)] if card.weights else []
    typed = [change for change in setup.request.changes if change.action != "delete"]
    return changed_by([*saved, *typed], setup) if saved else setup


class Teaching:
    """It puts the objects into a system's config, and then checks the system that is built."""

    def __init__(
        self, setup: Configuration, lexicon: Lexicon, read: Callable[[Configuration], Dataset]
    ) -> None:
        self._setup, self._lexicon, self._read = setup, lexicon, read
        self.versions: dict[str, str] = {}

    def prepare(self, node: Node, about: Declaration) -> None:
        for _, learner in list(learners_in(node)):
            sources = tuple(dict.fromkeys(map(self._source, training_of(learner))))
            train = Labelled(sources, self._lexicon) if sources else None
            checkpoint = self._checkpoint(learner, about)
            learner |= {"train": train, "checkpoint": checkpoint}
            for name, given in (("train", train), ("checkpoint", checkpoint)):
                if given:
                    earlier = self.versions.get(name)
                    self.versions[name] = (
                        digest(earlier, given.version) if earlier else given.version
                    )
            is_taught = train or (checkpoint and checkpoint.card.trained_on)
            if is_taught and about["class"] in ("knowledge-based", "semi-supervised"):
                about["class"], about["uses"] = "supervised", [*about["uses"], "labelled text"]

    def lessons(self, node: Node, system: object) -> Lessons | None:
        learners = []
        for path, config in learners_in(node):
            learner = reduce(lambda whole, name: getattr(whole, name, None), path, system)
            if not isinstance(learner, Learner):
                raise WsdError(
                    f"{config['_target_']} has about.learns, so it needs the attributes train, "
                    "checkpoint and fitted_with, and a method learn()."
                )
            if learner.checkpoint:
                _require_fit(learner.checkpoint, fitted_with(learner, self._lexicon))
            learners.append(learner)
        return Lessons(tuple(learners)) if learners else None

    def _checkpoint(self, learner: Node, about: Declaration) -> Checkpoint | None:
        if learner.get("checkpoint") is None:
            return None
        folder = Path(with_home(str(learner["checkpoint"])))
        checkpoint = open_checkpoint(folder, self._setup.choices["system"])
        about["terms"] |= checkpoint.card.terms
        about["non_commercial"] |= checkpoint.card.non_commercial
        return checkpoint

    def _source(self, given: Any) -> Source:
        lexicon = self._lexicon
        if given == "semcor":  # it takes long to read, and is seldom needed twice
            semcor = Semcor(lexicon.inventory, lexicon.language)
            return Source("semcor", semcor.version, semcor.fingerprint, semcor.whole)
        dataset = given if isinstance(given, Dataset) else self._dataset(with_home(str(given)))
        require(
            dataset.inventory.fingerprint == lexicon.inventory.fingerprint,
            f"{dataset.name} has the senses of {dataset.inventory.title}, and the system those of "
            f"{lexicon.inventory.title}. Give both the same.",
        )
        require(
            dataset.gold,
            f"{given if isinstance(given, str) else dataset.name} has no labels to learn from. "
            "Give its rows a sense column, with a sense key or a synset's name in each.",
        )
        require(
            any(
                len(one.senses) > 1 and one.id in dataset.gold
                for one in instances_of(dataset.documents)
            ),
            f"{dataset.name} labels only words that have one sense. Label some that have more.",
        )
        version = dataset_version(dataset)
        tags = digest(
            [[(t.lemma, t.pos) for t in s] for d in dataset.documents for s in d.sentences]
        )
        return Source(dataset.name, version, fingerprint(version, tags), lambda: dataset)

    def _dataset(self, name: str) -> Dataset:
        folders, lexicon = self._setup.request.config_dirs, self._lexicon
        request = Request(
            folders, objects={"inventory": lexicon.inventory, "language": lexicon.language}
        )
        if name in options("dataset", folders):
            request.choose("dataset", name)
        else:
            request.changes += self._of_file(name)
        try:
            return self._read(configure(request, merged))
        except PlainTextError:
            raise WsdError(
                f"{name} is plain text, which has no labels. Give train= a table with the columns "
                "sentence, target and sense."
            ) from None

    def _of_file(self, name: str) -> list[Change]:
        require(
            os.path.isfile(name),  # noqa: PTH113  (it never raises)
            f"train={name} names no dataset and no file. Check the path; `wsdbench list` has the "
            "datasets. Write several as train=[a.csv,semcor].",
        )
        suffix = uncompressed(path := Path(name)).suffix.lower()
        require(
            suffix in (*ANY_TABLE, *XML),
            f"{name} is not a kind of file that has labels. Save it as .csv, .tsv, .xlsx, .jsonl "
            "or .xml.",
        )
        changes = [Change("data", literal(name)), Change("user_file.own_labels", False, "add")]
        if suffix not in XML:
            return [*changes, Change("numbering", resolved(self._setup.config, "numbering"))]
        stem = uncompressed(path).stem.removesuffix(".data")
        gold = path.with_name(f"{stem}.gold.key.txt")
        if is_senseval(path) or "surface_form" in opening_of(path):  # these hold their own
            return changes
        require(gold.is_file(), f"{name} has no labels beside it. Put its key file at {gold}.")
        return [*changes, Change("gold", literal(str(gold)))]


def _require_fit(checkpoint: Checkpoint, actual: dict[str, str]) -> None:
    for name, value in checkpoint.card.fitted_with.items():
        require(
            actual.get(name) == value,
            f"The checkpoint in {checkpoint.folder} was fitted with {name}={value}, and "
            f"this run has {actual.get(name)}. Give the {name} that it had, or fit it again.",
        )
