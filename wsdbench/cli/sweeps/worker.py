"""One job of a sweep, in whatever process and on whatever machine the launcher put it."""

import logging
import os
import traceback
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, chdir
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from omegaconf import DictConfig

from wsdbench.cli.job import Answered, Done, Job
from wsdbench.cli.process import tune_process
from wsdbench.cli.terminal import guarded_stderr
from wsdbench.cli.typed_secrets import still_sealed, unsealed
from wsdbench.config.names import SETTINGS
from wsdbench.errors import PlainTextError, UnmetNeedError, WsdError, require
from wsdbench.plumbing.redaction import redacted

VARIABLES = ("WSDBENCH_CACHE", "WSDBENCH_MIRROR", "NLTK_DATA", "HF_HOME", "HF_ENDPOINT")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failed:
    job: str
    reason: str
    lacks_a_need: bool = False


@dataclass(frozen=True)
class Worker:
    """`runs` has each job's arguments, with their secrets sealed. `folder` is where the sweep was
    started, and `token` a file that was made there for it."""

    runs: Sequence[Sequence[str]]
    folder: Path
    token: Path
    config_dirs: Sequence[Path]
    environment: Mapping[str, str] = field(repr=False)

    def attempt(self, config: DictConfig) -> Done | Answered | Failed:
        """A failure is returned, since Hydra would stop at a raised one."""
        tune_process()
        arguments = self.runs[config.job]
        name = still_sealed(" ".join(arguments))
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
                job = Job(list(map(unsealed, arguments)), self.config_dirs, takes=SETTINGS)
                return self._perform(job, shares_folder)
            except WsdError as error:
                return Failed(name, str(error), isinstance(error, UnmetNeedError))
            except Exception:
                return Failed(name, redacted(traceback.format_exc().rstrip()))

    def _perform(self, job: Job, shares_folder: bool) -> Done | Answered:
        require(
            shares_folder or not job.setting("data"),
            f"This node does not share {self.folder}, so it cannot read data=. "
            "Start the sweep in a folder that all the nodes share.",
        )
        try:
            answered = job.answer()
        except PlainTextError:
            return job.tag_text()
        return answered.store() if shares_folder else answered
