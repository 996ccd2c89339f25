"""One job of a sweep, in whatever process and on whatever machine the launcher put it."""

import logging
import os
import traceback
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, chdir
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf

from wsdbench.cli.job import Answered, Done, Job
from wsdbench.cli.main import tune_collector
from wsdbench.cli.terminal import guarded_stderr
from wsdbench.config.typed_secrets import hide_typed, still_sealed, unsealed
from wsdbench.errors import PlainTextError, WsdError, require
from wsdbench.redaction import redacted

VARIABLES = ("WSDBENCH_CACHE", "WSDBENCH_MIRROR", "NLTK_DATA", "HF_HOME", "HF_ENDPOINT")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Worker:
    """`folder` is where the sweep was started, and `token` a file that was made there for it."""

    folder: Path
    token: Path
    config_dirs: Sequence[Path]
    environment: Mapping[str, str] = field(repr=False)

    def attempt(self, _: DictConfig) -> Done | Answered | str:
        """A failure is returned, since Hydra would stop at a raised one."""
        tune_collector()
        overrides = cast(list[str], OmegaConf.to_container(HydraConfig.get().overrides.task))
        name = still_sealed(" ".join(overrides))
        # A node that cannot see the sweep's folder keeps its own cache, and sends its results back.
        shares_folder = self.token.exists()
        for variable, value in self.environment.items():
            if shares_folder or variable not in VARIABLES:
                os.environ[variable] = value
        with guarded_stderr(), ExitStack() as stack:
            log.info("Running %s", name)
            try:
                # On such a node, a relative path must not find some other file of that name.
                folder = self.folder if shares_folder else stack.enter_context(TemporaryDirectory())
                stack.enter_context(chdir(folder))
                overrides = [unsealed(override, os.environ) for override in overrides]
                hide_typed(overrides)
                return self._perform(Job(overrides, self.config_dirs), shares_folder)
            except WsdError as error:
                return f"{name}: {error}"
            except Exception:
                return redacted(f"{name}: {traceback.format_exc().rstrip()}")

    def _perform(self, job: Job, shares_folder: bool) -> Done | Answered:
        require(
            shares_folder or not job.config.data,
            f"This node does not share {self.folder}, so it cannot read data=. "
            "Start the sweep in a folder that all the nodes share.",
        )
        try:
            answered = job.answer()
        except PlainTextError:
            return job.tag_text()
        return answered.store() if shares_folder else answered
