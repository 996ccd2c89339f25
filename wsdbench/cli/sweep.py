"""A sweep, through Hydra's sweeper and launchers. A job that fails does not stop the others."""

import logging
import shutil
import tempfile
import traceback
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hydra._internal.hydra import Hydra
from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig

from wsdbench.cli.job import Done, Job, perform
from wsdbench.cli.launchers import launcher_settings
from wsdbench.cli.main import set_up_process
from wsdbench.config.compose import config_loader, explained
from wsdbench.config.overrides import quoted
from wsdbench.errors import WsdError, require
from wsdbench.report.board import label_of
from wsdbench.report.leaderboard import rebuild
from wsdbench.report.table import Table, percent

log = logging.getLogger(__name__)


def sweep(overrides: Sequence[str], config_dirs: Sequence[Path]) -> None:
    config_dirs = [folder.resolve() for folder in config_dirs]
    hydra = Hydra("wsdbench", config_loader(config_dirs))

    # Launchers pass jobs through this folder, so it must be where a cluster's nodes can see it.
    try:
        scratch = Path(tempfile.mkdtemp(prefix=".sweep-", dir=".")).resolve()
    except OSError as error:
        raise WsdError(
            f"Cannot write in this folder: {error.strerror}. Run from another."
        ) from error
    try:
        with explained(overrides, config_dirs), launcher_settings(overrides) as safe:
            settings = [f"hydra.sweep.dir={quoted(str(scratch))}", *safe, *overrides]
            batches = hydra.multirun("config", partial(_attempt, config_dirs), settings, False)
    except (WsdError, KeyboardInterrupt):  # after any other error, its logs are needed
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    shutil.rmtree(scratch, ignore_errors=True)
    outcomes = [job.return_value for batch in batches for job in batch]
    _report([own for own in outcomes if isinstance(own, Done)])
    failures = [own for own in outcomes if isinstance(own, str)]
    require(
        not failures, "\n".join([f"{len(failures)} of {len(outcomes)} jobs failed.", *failures])
    )


def _attempt(config_dirs: Sequence[Path], config: DictConfig) -> Done | str:
    """Run in a launcher's worker. A failure is returned: Hydra would stop at a raised one."""
    set_up_process()
    config_loader(config_dirs)  # a fresh worker needs the user's classes on its path
    runtime = HydraConfig.get()
    overrides = list(runtime.overrides.task)
    log.info("Running %s", name := " ".join(overrides))
    try:
        return perform(Job(config, runtime.runtime.choices, overrides, config_dirs))
    except WsdError as error:
        return f"{name}: {error}"
    except Exception:
        return f"{name}: {traceback.format_exc().rstrip()}"


def _report(finished: Sequence[Done]) -> None:
    header = ["dataset", "system", "F1", "macro recall", "lemma accuracy", "back-offs", "seconds"]
    results = sorted(
        (done.result for done in finished if done.result),
        key=lambda result: (result.dataset["name"], -result.scores["f1"]),
    )
    rows = [
        [result.dataset["name"], label_of(result)]
        + [percent(result.scores[name]) for name in ("f1", "macro_recall", "lemma_accuracy")]
        + [f"{result.backoffs:,}", f"{result.seconds:.2f}"]
        for result in results
    ]
    if rows:
        print(Table(header, rows).text())
    for done in finished:
        if not done.result:
            print(f"Wrote the answers to {done.path}")
    for folder in dict.fromkeys(done.results_dir for done in finished if done.result):
        log.info("Wrote %s", rebuild(folder)[0])
