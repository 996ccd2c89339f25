"""`wsdbench fit system=NAME`."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

import yaml

from wsdbench.api import load_dataset
from wsdbench.cli.arguments import add_settings
from wsdbench.cli.job import Job
from wsdbench.config.names import OF_A_SYSTEM
from wsdbench.plumbing.files import free_place, write_text
from wsdbench.training.log_linear import require_fittable, sample_of

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("fitted"), help="the folder for what is fitted"
    )
    add_settings(parser, "the system and its settings, as for a run")


def main(arguments: Namespace) -> None:
    takes = [*OF_A_SYSTEM, "development"]
    job = Job(arguments.overrides, arguments.config_dirs, "fit", takes)
    loaded = job.system()
    datasets = [(load_dataset(name), share) for name, share in job.setting("development").items()]
    require_fittable(system := loaded.system, datasets)
    settings: dict[str, object] = {}
    # The weights are of signals that come from the space, so the space is fitted first.
    if hasattr(system, "with_fitted_spaces"):
        system, settings["spaces"] = system.with_fitted_spaces(arguments.out), str(arguments.out)
    sample = sample_of(system, datasets)
    weights = {n: float(f"{w:.3g}") + 0 for n, w in zip(sample.names, sample.fit(), strict=True)}
    text = yaml.safe_dump({"weights": weights} | settings, sort_keys=False, allow_unicode=True)
    path = free_place(arguments.out / f"{loaded.name}.yaml", _is_fitted)
    write_text(path, text)
    print(text, end="")
    log.info("Wrote %s", path)


def _is_fitted(path: Path) -> bool:
    """Whether a file holds what `fit` writes and no more, unlike a system's own config."""
    try:
        return set(yaml.safe_load(path.read_bytes())) - {"spaces"} == {"weights"}
    except (yaml.YAMLError, TypeError):
        return False
