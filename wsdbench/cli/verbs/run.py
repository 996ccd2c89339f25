"""A run, with no verb: `wsdbench system=cla dataset=se2`."""

import logging
from argparse import Namespace

import yaml
from omegaconf import OmegaConf

from wsdbench.cli.job import Job
from wsdbench.cli.summary import summary
from wsdbench.config.names import SETTINGS
from wsdbench.config.settings import shown
from wsdbench.errors import PlainTextError
from wsdbench.plumbing.redaction import printable
from wsdbench.report.leaderboard import rebuild

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    if arguments.cfg:
        _show_settings(arguments)
    elif arguments.multirun:
        from wsdbench.cli.sweeps.driver import sweep

        sweep(arguments.overrides, arguments.config_dirs)
    else:
        _run(Job(arguments.overrides, arguments.config_dirs))


def _run(job: Job) -> None:
    try:
        done = job.answer().store()
    except PlainTextError:
        done = job.tag_text()
    if done.result:
        print(summary(done.result))
        log.info("Wrote %s and %s", done.path, rebuild(done.results_dir)[0])
    else:
        print(printable(f"There is no gold to score against. Wrote the answers to {done.path}"))


def _show_settings(arguments: Namespace) -> None:
    config = Job(arguments.overrides, arguments.config_dirs, takes=SETTINGS).setup.config
    plain = [str(name) for name, value in config.items_ex(False) if not OmegaConf.is_config(value)]
    settings = {name: shown(config, name) for name in ("system", "dataset", *plain)}
    print(yaml.safe_dump(settings, sort_keys=False, allow_unicode=True), end="")
