"""Composing configs with a loader of our own, which leaves a host program's Hydra alone."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeAlias

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.utils import create_config_search_path
from hydra.core.config_search_path import ConfigSearchPath, SearchPathQuery
from hydra.core.config_store import ConfigStore
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import GrammarParseError, OmegaConfBaseException
from yaml import YAMLError

from wsdbench.config.names import GROUPS, options
from wsdbench.errors import WsdError

_NOT_FOR_USERS = ("_target_", "about", "hydra", "own_data", "development")

Node: TypeAlias = dict[str, Any]


def search_path(config_dirs: Sequence[Path]) -> ConfigSearchPath:
    path = create_config_search_path("pkg://wsdbench.conf")
    for folder in config_dirs:
        path.prepend("user", f"file://{folder.resolve()}", SearchPathQuery("schema"))
        if str(folder.resolve()) not in sys.path:  # a user's classes sit beside their configs
            sys.path.append(str(folder.resolve()))
    return path


def config_dirs_of(config: DictConfig) -> list[Path]:
    sources = config.hydra.runtime.config_sources
    return [Path(source.path) for source in sources if source.provider == "user"]


def compose(overrides: Sequence[str], config_dirs: Sequence[Path] = ()) -> DictConfig:
    with explained(overrides, config_dirs), _without_host_schemas():
        loader = ConfigLoaderImpl(search_path(config_dirs))
        return loader.load_configuration("config", list(overrides), RunMode.RUN)


@contextmanager
def _without_host_schemas() -> Iterator[None]:
    """Hydra would check our files against any class that a host stored under the same name."""
    store = ConfigStore.instance()
    everything, store.repo = store.repo, {"hydra": store.repo["hydra"]}
    try:
        yield
    finally:
        store.repo = everything


def resolved(config: DictConfig, key: str) -> Any:
    """One part of a config as plain data."""
    with explained():
        if not OmegaConf.is_config(part := config[key]):
            return part
        return OmegaConf.to_container(part, resolve=True, throw_on_missing=True)


@contextmanager
def explained(overrides: Sequence[str] = (), config_dirs: Sequence[Path] = ()) -> Iterator[None]:
    """Turn Hydra's errors into one message. They may quote a secret, so they are not chained."""
    try:
        yield
    except (HydraException, OmegaConfBaseException, YAMLError) as error:
        text = str(error).strip()
        if missing := re.match(r"Could not override '([^']+)'\.\s+To append", text):
            raise _unknown_setting(missing[1], overrides, config_dirs) from None
        if needed := re.search(r"[Mm]issing mandatory value: (\S+)", text):
            group = re.search(r"full_key: (?:\S+\.)?(vectors|corpus|encoder)\b", text)
            name = f"{group[1]}.{needed[1]}" if group and "." not in needed[1] else needed[1]
            raise WsdError(f"The setting {name} needs a value. Add {name}=...") from None
        if isinstance(error, GrammarParseError):
            raise WsdError(
                f"The setting {error.full_key or 'that you gave'} has a ${{ that begins no "
                "reference. Close it, or write \\${ for the characters themselves."
            ) from None
        lines = text.splitlines() if isinstance(error, YAMLError) else text.splitlines()[:1]
        cause = " ".join(map(str.strip, lines)).rstrip(".")
        raise WsdError(f"Bad configuration: {cause}. See --help for examples.") from None


def _unknown_setting(name: str, overrides: Sequence[str], config_dirs: Sequence[Path]) -> WsdError:
    parent, _, last = name.rpartition(".")
    group = name.partition(".")[0]
    typed = dict(text.partition("=")[::2] for text in overrides)
    picked = typed.get(group, "") if parent and group in GROUPS else ""
    # In a sweep, the choice to name is one that lacks the setting.
    for choice in options(group, config_dirs) if "(" in picked else picked.split(","):
        chosen = [f"{group}={choice}"] if choice else []
        config = compose(chosen, config_dirs)
        node = OmegaConf.select(config, parent) if parent else config
        keys = list(map(str, node)) if isinstance(node, DictConfig) else []
        if last not in keys:
            break
    known = [key for key in keys if key not in _NOT_FOR_USERS]
    inner = [] if parent else [f"system.{key}" for key in config.system if key == last]
    nearest = inner or get_close_matches(last, known, n=1)
    return WsdError(
        f"There is no setting {name!r}{f' with {chosen[0]}' if chosen else ''}. "
        + (f"Did you mean {name.removesuffix(last) + nearest[0]!r}? " if nearest else "")
        + f"The settings{f' of {parent}' if parent else ''} are: {', '.join(known) or 'none'}."
    )
