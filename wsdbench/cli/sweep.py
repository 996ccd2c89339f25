"""A sweep, through Hydra's sweeper and launchers. A job that fails does not stop the others."""

import logging
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.hydra import Hydra
from omegaconf import DictConfig, open_dict

from wsdbench.cli.job import Answered, Done
from wsdbench.cli.launchers import launcher_of, launcher_settings
from wsdbench.cli.summary import sweep_summary
from wsdbench.cli.worker import VARIABLES, Worker
from wsdbench.config.compose import explained, search_path
from wsdbench.config.names import OF_A_RUN
from wsdbench.config.overrides import prepare, quoted, require_taken
from wsdbench.config.typed_secrets import sealed
from wsdbench.errors import WsdError, require
from wsdbench.report.leaderboard import rebuild
from wsdbench.report.table import printable

log = logging.getLogger(__name__)


class _LauncherConfigs(ConfigLoaderImpl):
    """Hydra writes its configs to disk. A system's may hold a secret, so each job makes its own."""

    def load_configuration(self, *arguments: Any, **options: Any) -> DictConfig:
        config = super().load_configuration(*arguments, **options)
        with open_dict(config):
            for key in set(config) - {"hydra"}:
                del config[key]
        return config


def sweep(arguments: Sequence[str], config_dirs: Sequence[Path]) -> None:
    require_taken(arguments, "A sweep", [*OF_A_RUN, "whole", "hydra"])
    config_dirs = [folder.resolve() for folder in config_dirs]
    overrides, secrets = sealed(prepare(arguments, config_dirs, sweep=True))
    os.environ.update(secrets)
    # Ray's workers may not have our environment. Only Ray passes a job on without writing it down.
    variables = [*VARIABLES, *secrets] if launcher_of(overrides) == "ray" else []
    environment = {name: os.environ[name] for name in variables if name in os.environ}

    # Launchers pass jobs through this folder, so it must be where a cluster's nodes can see it.
    try:
        scratch = Path(tempfile.mkdtemp(prefix=".sweep-", dir=".")).resolve()
        (token := scratch / "driver").touch()
    except OSError as error:
        raise WsdError(
            f"Cannot write in this folder: {error.strerror}. Run from another."
        ) from error
    hydra = Hydra("wsdbench", _LauncherConfigs(search_path(config_dirs)))
    worker = Worker(Path.cwd(), token, config_dirs, environment)
    try:
        with explained(overrides, config_dirs), launcher_settings(overrides) as safe:
            settings = [f"hydra.sweep.dir={quoted(str(scratch))}", *safe, *overrides]
            batches = hydra.multirun("config", worker.attempt, settings, False)
    except (WsdError, KeyboardInterrupt):  # after any other error, its logs are needed
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    shutil.rmtree(scratch, ignore_errors=True)
    outcomes = [_stored(job.return_value) for batch in batches for job in batch]
    whole = any(override.lstrip("+").lower() == "whole=true" for override in overrides)
    _report([outcome for outcome in outcomes if isinstance(outcome, Done)], whole)
    failures = [outcome for outcome in outcomes if isinstance(outcome, str)]
    require(
        not failures, "\n".join([f"{len(failures)} of {len(outcomes)} jobs failed.", *failures])
    )


def _stored(outcome: Done | Answered | str) -> Done | str:
    try:
        return outcome.store() if isinstance(outcome, Answered) else outcome
    except WsdError as error:
        return str(error)


def _report(finished: Sequence[Done], whole: bool) -> None:
    if results := [done.result for done in finished if done.result]:
        print(sweep_summary(results, whole))
    for done in finished:
        if not done.result:
            print(printable(f"Wrote the answers to {done.path}"))
    for folder in dict.fromkeys(done.results_dir for done in finished if done.result):
        log.info("Wrote %s", rebuild(folder)[0])
