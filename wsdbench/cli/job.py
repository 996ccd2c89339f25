"""One job, alone or in a sweep: run the configured system, and store what comes of it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from omegaconf import DictConfig

from wsdbench.config.compose import compose
from wsdbench.config.loading import LoadedSystem, dataset_from, system_from
from wsdbench.config.overrides import prepare
from wsdbench.errors import PlainTextError, require
from wsdbench.evaluation import entry_of, run
from wsdbench.files import write_bytes, write_text
from wsdbench.report.results import Result, stem_of, store
from wsdbench.resources.cache import sha256
from wsdbench.scoring.keys import format_keys
from wsdbench.task import Dataset

_NOT_SETTINGS = ("system=", "dataset=", "data=", "gold=", "results_dir=", "coarse=", "backoff=")


@dataclass(frozen=True)
class Job:
    config: DictConfig
    choices: Mapping[str, str]
    overrides: Sequence[str]
    config_dirs: Sequence[Path]

    @staticmethod
    def typed(arguments: Sequence[str], config_dirs: Sequence[Path]) -> "Job":
        """The job that these `name=value` arguments describe."""
        overrides = prepare(arguments, config_dirs, sweep=False)
        config = compose(overrides, config_dirs)
        return Job(config, config.hydra.runtime.choices, overrides, config_dirs)

    def system(self) -> LoadedSystem:
        return system_from(self.choices, self.config, self._defaults())

    def dataset(self) -> Dataset:
        return dataset_from(self.choices["dataset"], self.config, self._defaults())

    def _defaults(self) -> DictConfig:
        if all(text.startswith(_NOT_SETTINGS) for text in self.overrides):
            return self.config
        return compose([f"{g}={self.choices[g]}" for g in ("system", "dataset")], self.config_dirs)


@dataclass(frozen=True)
class Done:
    """Where a job's output is. Without gold there is no result."""

    path: Path
    results_dir: Path
    result: Result | None = None


def perform(job: Job) -> Done:
    require(job.config.results_dir, "results_dir is empty. Give a folder.")
    config, results_dir = job.config, Path(job.config.results_dir)
    for name in ("backoff", "coarse"):
        require(isinstance(config[name], bool), f"{name} is {config[name]!r}. Give true or false.")
    try:
        dataset = job.dataset()
    except PlainTextError:
        return Done(_tag_text(job, Path(config.data), results_dir), results_dir)
    evaluation = run(job.system(), dataset, config.backoff, config.coarse)
    if evaluation.result:
        return Done(
            store(evaluation.result, evaluation.answers, results_dir),
            results_dir,
            evaluation.result,
        )
    path = stem_of(results_dir, dataset.name, evaluation.name).with_suffix(".key")
    write_text(path, format_keys(evaluation.answers))
    return Done(path, results_dir)


def _tag_text(job: Job, source: Path, results_dir: Path) -> Path:
    from wsdbench.text.known import KnownSenses
    from wsdbench.text.tagging import tag_file

    folder = f"{source.name.partition('.')[0]}-{sha256(source)[:8]}"
    loaded, backoff = job.system(), job.config.backoff
    path = stem_of(results_dir, folder, entry_of(loaded, backoff)["name"]).with_suffix(".jsonl")
    words = tag_file(loaded.system, source, KnownSenses(), backoff)
    write_bytes(path, (f"{json.dumps(vars(word))}\n".encode() for word in words))
    return path
