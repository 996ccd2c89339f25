"""One job, alone or in a sweep: run the configured system, and store what comes of it."""

import json
import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from omegaconf import DictConfig

from wsdbench.config.compose import compose, resolved
from wsdbench.config.loading import LoadedSystem, dataset_from, system_from
from wsdbench.config.names import OF_A_RUN
from wsdbench.config.overrides import prepare, require_referred_to, require_taken
from wsdbench.errors import require
from wsdbench.evaluation import Evaluation, entry_of, run
from wsdbench.report.folder import stem_of, store, store_answers
from wsdbench.report.results import Result
from wsdbench.resources.versions import version_of
from wsdbench.scoring.keys import format_keys
from wsdbench.task import Dataset

_KEEP_THE_DEFAULTS = ("system=", "dataset=", "data=", "gold=", "results_dir=", "coarse=")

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
    def __init__(self, overrides: Sequence[str], config_dirs: Sequence[Path]) -> None:
        self._overrides, self._config_dirs = overrides, config_dirs
        self.config = config = compose(overrides, config_dirs)
        require_referred_to(overrides, config)
        require(resolved(config, "results_dir"), "results_dir is empty. Give a folder.")
        self.results_dir = Path(str(config.results_dir))
        for name in ("backoff", "coarse", "whole"):
            value = resolved(config, name)
            require(isinstance(value, bool), f"{name} is {value!r}. Give true or false.")

    @staticmethod
    def typed(
        arguments: Sequence[str],
        config_dirs: Sequence[Path],
        command: str = "A single run",
        takes: Collection[str] = OF_A_RUN,
    ) -> "Job":
        """The job that these `name=value` arguments describe. `command` refuses any others."""
        require_taken(arguments, command, takes)
        return Job(prepare(arguments, config_dirs, sweep=False), config_dirs)

    def system(self) -> LoadedSystem:
        return system_from(self.config, self._defaults)

    def dataset(self) -> Dataset:
        return dataset_from(self.config, self._defaults)

    def answer(self) -> Answered:
        """It raises `PlainTextError` where the data is for `tag_text`."""
        dataset = self.dataset()
        self._warn_if_nothing_to_score(bool(dataset.gold))
        evaluation = run(self.system(), dataset, self.config.backoff, self.config.coarse)
        return Answered(evaluation, dataset.name, self.results_dir)

    def tag_text(self) -> Done:
        from wsdbench.text.known import KnownSenses
        from wsdbench.text.passages import from_file
        from wsdbench.text.tagging import tag_sources

        self._warn_if_nothing_to_score(False)
        source, loaded, backoff = Path(self.config.data), self.system(), self.config.backoff
        folder = f"{source.name.partition('.')[0]}-{version_of(source)[:8]}"
        stem = stem_of(self.results_dir, folder, entry_of(loaded, backoff)["name"])
        batches = tag_sources(loaded, [from_file(source)], KnownSenses(), backoff)
        lines = (f"{json.dumps(vars(word))}\n".encode() for _, words in batches for word in words)
        path = store_answers(stem.with_suffix(".jsonl"), lines, self.results_dir)
        return Done(path, self.results_dir)

    def _warn_if_nothing_to_score(self, has_gold: bool) -> None:
        if self.config.coarse and not has_gold:
            log.warning("There is no gold, so coarse=true has nothing to score")

    @cached_property
    def _defaults(self) -> DictConfig:
        if all(text.startswith(_KEEP_THE_DEFAULTS) for text in self._overrides):
            return self.config
        choices = self.config.hydra.runtime.choices
        return compose([f"{g}={choices[g]}" for g in ("system", "dataset")], self._config_dirs)
