"""`wsdbench fit system=NAME`."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

import yaml

from wsdbench.api import load_dataset
from wsdbench.cli.arguments import add_settings
from wsdbench.cli.job import Job
from wsdbench.config.names import OF_A_SYSTEM
from wsdbench.errors import require
from wsdbench.evaluation import dataset_version
from wsdbench.task import Dataset
from wsdbench.training.fitting import fit

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("fitted"), help="the folder for the checkpoint"
    )
    add_settings(parser, "the system, its settings and train=, as for a run")


def main(arguments: Namespace) -> None:
    job = Job(arguments.overrides, arguments.config_dirs, "fit", [*OF_A_SYSTEM, "development"])
    require(not arguments.out.is_file(), f"{arguments.out} is a file. Give --out a folder.")

    def development() -> list[tuple[Dataset, float]]:
        return [(load_dataset(name), share) for name, share in job.setting("development").items()]

    path, card = fit(job.system(to_fit=True), arguments.out, development, dataset_version)
    if card.weights:
        print(yaml.safe_dump({"weights": card.weights}, sort_keys=False), end="")
    log.info("Wrote %s. To use it, add system.checkpoint=%s", path, arguments.out)
