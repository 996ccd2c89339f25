"""Composing a config with Hydra, which the command line has to itself."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

import hydra
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException
from omegaconf import DictConfig

from wsdbench.cli.overrides import quoted
from wsdbench.config.configuration import bad_configuration


def composed(choices: Mapping[str, str], config_dirs: Sequence[Path]) -> DictConfig:
    folders = ",".join(quoted(f"file://{folder.resolve()}") for folder in config_dirs)
    overrides = [f"{group}={quoted(name)}" for group, name in choices.items()]
    with hydra_session():
        return hydra.compose("config", [*overrides, f"hydra.searchpath=[{folders}]"])


@contextmanager
def hydra_session() -> Iterator[None]:
    """Hydra, set up with our configs, and with its errors as one message."""
    is_open = GlobalHydra.instance().is_initialized()  # as it is in a sweep's jobs
    try:
        with (
            nullcontext()
            if is_open
            else hydra.initialize_config_module("wsdbench.conf", version_base="1.3")
        ):
            yield
    except HydraException as error:
        raise bad_configuration(str(error).strip().partition("\n")[0]) from None
