"""One job, alone or in a sweep: run the configured system, and store what comes of it."""

import logging
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wsdbench.api import default_tagger
from wsdbench.cli.composing import composed
from wsdbench.cli.overrides import quoted, request_of, require_taken
from wsdbench.config.configuration import configure, resolved
from wsdbench.config.loading import dataset_from, lexicon_from, system_from
from wsdbench.config.names import OF_A_RUN, OF_A_SYSTEM
from wsdbench.declaration import LoadedSystem
from wsdbench.errors import require
from wsdbench.evaluation import Evaluation, record_of, run
from wsdbench.report.folder import stem_of, store, store_answers
from wsdbench.report.records import Result
from wsdbench.scoring.keys import format_keys
from wsdbench.storage.hashing import content_version
from wsdbench.task import Dataset
from wsdbench.text.formats.reading import format_of, records_of
from wsdbench.text.formats.record import Record
from wsdbench.text.formats.writing import as_json
from wsdbench.text.streaming import Tagged, tag_sources
from wsdbench.text.wishes import Wishes

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Done:
    """Where a job's output is. Without gold there is no result."""

    path: Path
    results_dir: Path
    result: Result | None = None


@dataclass(frozen=True)
class Answered:
    """A job's output on a dataset, which is yet to be stored."""

    evaluation: Evaluation
    dataset: str
    results_dir: Path

    def store(self) -> Done:
        answers, result, folder = self.evaluation.answers, self.evaluation.result, self.results_dir
        if result:
            return Done(store(result, answers, folder), folder, result)
        path = stem_of(folder, self.dataset, self.evaluation.name).with_suffix(".key")
        return Done(store_answers(path, [format_keys(answers).encode()], folder), folder)


class Job:
    def __init__(
        self,
        arguments: Sequence[str],
        config_dirs: Sequence[Path],
        command: str = "A single run",
        takes: Collection[str] = OF_A_RUN,
    ) -> None:
        """The job that these `name=value` arguments describe. `command` refuses any others."""
        require_taken(arguments, command, takes)
        self.setup = configure(request_of(arguments, config_dirs), composed)
        require(self.setting("results_dir"), "results_dir is empty. Give a folder.")
        self.results_dir = Path(str(self.setting("results_dir")))
        for name in ("backoff", "coarse", "whole"):
            value = self.setting(name)
            require(isinstance(value, bool), f"{name} is {value!r}. Give true or false.")

    def setting(self, name: str) -> Any:
        return resolved(self.setup.config, name)

    def system(self, to_fit: bool = False) -> LoadedSystem:
        return system_from(self.setup, to_fit)

    def dataset(self) -> Dataset:
        return dataset_from(self.setup)

    def answer(self) -> Answered:
        """It raises `PlainTextError` where the data is for `tag_text`."""
        dataset = self.dataset()
        self._warn_if_nothing_to_score(bool(dataset.gold))
        if dataset.inventory.fingerprint != lexicon_from(self.setup).inventory.fingerprint:
            self.setup.request.objects["inventory"] = dataset.inventory  # the file's own labels
        evaluation = run(self.system(), dataset, self.setting("backoff"), self.setting("coarse"))
        return Answered(evaluation, dataset.name, self.results_dir)

    def tag_text(self) -> Done:
        self._warn_if_nothing_to_score(False)
        source, loaded, backoff = Path(self.setting("data")), self.system(), self.setting("backoff")
        folder = f"{source.name.partition('.')[0]}-{content_version(source)[:8]}"
        stem = stem_of(self.results_dir, folder, record_of(loaded, backoff)["name"])
        lines = (text.encode() for text in as_json(self.tagged(loaded), with_files=False))
        path = store_answers(stem.with_suffix(".jsonl"), lines, self.results_dir)
        return Done(path, self.results_dir)

    def tagged(self, loaded: LoadedSystem) -> Iterator[Tagged[Record]]:
        source = Path(self.setting("data"))
        kind = self.setting("format") or format_of(source) or "text"
        wishes = Wishes(loaded, backoff=self.setting("backoff"))
        return tag_sources(loaded, records_of(source, kind, loaded.lexicon), wishes)

    def _warn_if_nothing_to_score(self, has_gold: bool) -> None:
        if self.setting("coarse") and not has_gold:
            log.warning("There is no gold, so coarse=true has nothing to score")


def tagger_of(
    arguments: Namespace, verb: str, takes: Sequence[str] = ()
) -> tuple[LoadedSystem, Job]:
    """The system that the options of `add_tagger` describe, and its job."""
    chosen = {name: vars(arguments)[name] for name in ("system", "language", "inventory")}
    chosen["train"] = arguments.train and f"[{','.join(map(quoted, arguments.train))}]"
    require(len(arguments.glossary or ()) < 2, "Give one --glossary, with all your terms in it.")
    chosen["glossary"] = arguments.glossary and quoted(arguments.glossary[0])
    typed = {text.partition("=")[0].replace("system.train", "train") for text in arguments.set}
    for name, value in chosen.items():
        require(not (value and name in typed), f"Give --{name} or --set {name}=, not both.")
    jobs = []

    def load(system: str) -> LoadedSystem:
        options = [f"{k}={v}" for k, v in (chosen | {"system": system}).items() if v]
        names = [*OF_A_SYSTEM, *takes]
        jobs.append(Job([*options, *arguments.set], arguments.config_dirs, verb, names))
        return jobs[-1].system()

    return load(arguments.system) if arguments.system else default_tagger(load), jobs[-1]
