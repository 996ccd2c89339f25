"""Composing a config with OmegaConf alone.

Hydra keeps its state in globals, so the Python API cannot use it without disturbing a program
that has a Hydra of its own. This reads the part of Hydra's defaults lists that configs of systems
need: `- name`, `- name@setting`, `- /group@setting: name` and `- _self_`.
"""

import copy
import io
import posixpath
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from omegaconf import DictConfig, OmegaConf

from wsdbench.config.names import config_root
from wsdbench.errors import WsdError, require
from wsdbench.plumbing.files import reading

_LONGEST_CHAIN = 20  # of configs that include each other


def merged(choices: Mapping[str, str], config_dirs: Sequence[Path] = ()) -> DictConfig:
    root = {
        key: value
        for key, value in read_config(config_root() / "config.yaml").items()
        if key != "defaults"
    }
    groups = {group: included(f"{group}/{name}", config_dirs) for group, name in choices.items()}
    return OmegaConf.create(root | groups)


def included(name: str, config_dirs: Sequence[Path], depth: int = 0) -> dict[str, Any]:
    """The config with this name, such as `system/cla`, with all that its defaults list includes."""
    files = [root / f"{name.removesuffix('.yaml')}.yaml" for root in (config_root(), *config_dirs)]
    file = next(filter(Path.is_file, files), None)
    if file is None or depth > _LONGEST_CHAIN:
        problem = (
            "There is no config" if file is None else "Configs include each other without end, as"
        )
        raise WsdError(f"{problem} {name}.yaml. Check the defaults list that names it.")
    content = read_config(file)
    entries = content.pop("defaults", [])
    whole: dict[str, Any] = {}
    for entry in entries if "_self_" in entries else [*entries, "_self_"]:
        part = content
        if entry != "_self_":
            source, setting = _source_and_setting(entry, file)
            part = included(
                posixpath.join("/", posixpath.dirname(name), source)[1:], config_dirs, depth + 1
            )
            for key in reversed(setting.split(".") if setting else []):
                part = {key: part}
        whole = _overlaid(whole, part)
    return whole


def default_choices() -> dict[str, str]:
    entries = read_config(config_root() / "config.yaml")["defaults"]
    return {
        group: name for entry in entries if isinstance(entry, dict) for group, name in entry.items()
    }


def read_config(file: Path) -> dict[str, Any]:
    """One YAML file, with its references unresolved."""
    with reading(file):
        return copy.deepcopy(_parsed(file, file.read_text(encoding="utf-8-sig")))


@lru_cache(256)
def _parsed(file: Path, text: str) -> dict[str, Any]:
    stream = io.StringIO(text)
    stream.name = str(file)  # for the parser's messages
    content = OmegaConf.to_container(OmegaConf.load(stream))
    require(isinstance(content, dict), f"{file} must hold settings, each as name: value.")
    return cast(dict[str, Any], content)


def _source_and_setting(entry: Any, file: Path) -> tuple[str, str]:
    """The config that an entry of a defaults list names, and the setting that it goes under."""
    written, choice = next(iter(entry.items())) if isinstance(entry, dict) else (entry, "")
    require(
        isinstance(choice, str) and " " not in written,
        f"{file}: only the command line reads {entry!r} in a defaults list. Include a config by "
        "its name, as in `- fusion` or `- ppr@base`.",
    )
    source, has_setting, setting = written.partition("@")
    source = posixpath.join(source, choice) if choice else source
    setting = setting if has_setting else posixpath.dirname(source).strip("/").replace("/", ".")
    return source, "" if setting == "_here_" else setting


def _overlaid(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    return cast(dict[str, Any], OmegaConf.to_container(OmegaConf.merge(base, top))) if base else top
