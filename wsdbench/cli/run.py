"""A run, with no verb: `wsdbench system=cla dataset=se2`."""

import logging
from argparse import Namespace

from omegaconf import OmegaConf

from wsdbench.cli.job import Job, perform
from wsdbench.cli.summary import summary
from wsdbench.config.compose import resolved
from wsdbench.config.overrides import prepare
from wsdbench.report.leaderboard import rebuild

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    if arguments.multirun and not arguments.cfg:
        from wsdbench.cli.sweep import sweep

        overrides = prepare(arguments.overrides, arguments.config_dirs, sweep=True)
        return sweep(overrides, arguments.config_dirs)
    job = Job.typed(arguments.overrides, arguments.config_dirs)
    if arguments.cfg:
        settings = {group: resolved(job.config, group) for group in ("system", "dataset")}
        plain = {k: v for k, v in job.config.items_ex(False) if not OmegaConf.is_config(v)}
        return print(OmegaConf.to_yaml(settings | plain), end="")
    done = perform(job)
    if done.result:
        print(summary(done.result))
        log.info("Wrote %s and %s", done.path, rebuild(done.results_dir)[0])
    else:
        print(f"There is no gold to score against. Wrote the answers to {done.path}")
    return None
