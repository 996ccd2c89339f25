"""Making `name=value` arguments mean what the user typed, in Hydra's grammar."""

import re
from collections.abc import Collection, Sequence
from glob import glob
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, OmegaConf

from wsdbench.config.names import GROUPS, SETTINGS, options
from wsdbench.config.typed_secrets import hide_typed, is_typed_secret
from wsdbench.errors import require, unknown
from wsdbench.redaction import passwords_in

_PATH_SETTING = re.compile(r"data|gold|results_dir|.+\.(path|model|spaces)")
_IN_HYDRAS_GRAMMAR = re.compile(r"^['\"{\[]|^[\w.-]*$|\$\{")
# The choice that a path given in place of a name stands for, and its setting that takes the path.
_OWN = {"vectors": ("file", "path"), "corpus": ("text", "path"), "encoder": ("custom", "model")}


def prepare(arguments: Sequence[str], config_dirs: Sequence[Path], sweep: bool) -> list[str]:
    hide_typed(arguments)
    overrides = []
    for argument in arguments:
        name, _, value = argument.partition("=")
        require(value or name.startswith("~"), f"Write {argument!r} as name=value; see --help.")
        if _PATH_SETTING.fullmatch(name) and value != "null":
            overrides.append(f"{name}={_paths(value, sweep)}")
        elif name in GROUPS:
            overrides += _choice(name, value, list(options(name, config_dirs)), sweep)
        elif name.lstrip("+").startswith("hydra") or _IN_HYDRAS_GRAMMAR.search(value):
            overrides.append(argument)
        elif is_typed_secret(name, value):
            require(
                not (sweep and "," in value),
                f"{name} is named as a secret, so results do not tell its values apart. Give one "
                "value, in quotation marks if it holds a comma; or rename the setting.",
            )
            overrides.append(f"{name}={quoted(value)}")
        elif any(passwords_in(value)):
            urls = re.split(r",(?=[\w+]+://)", value) if sweep else [value]
            overrides.append(f"{name}={','.join(map(quoted, urls))}")
        else:
            overrides.append(argument)
    names = {argument.partition("=")[0] for argument in arguments}
    require(not {"data", "dataset"} <= names, "Give data= or dataset=, not both.")
    return overrides


def require_taken(arguments: Sequence[str], command: str, takes: Collection[str]) -> None:
    """Refuse a setting that this command would not read."""
    for argument in arguments:
        name = _first_name(argument)
        is_for_sweeps = name in ("hydra", "whole") and "results_dir" in takes
        require(
            name in takes or name not in SETTINGS,
            f"{command} has no use for {argument.partition('=')[0]}=. "
            + ("Add -m for a sweep." if is_for_sweeps else f"It takes: {', '.join(takes)}."),
        )


def require_referred_to(overrides: Sequence[str], config: DictConfig) -> None:
    """Hydra lets `+name=value` add any setting, though nothing reads it."""
    for override in overrides:
        name = _first_name(override)
        if name not in SETTINGS and name not in config.hydra.runtime.choices:
            require(
                re.search(rf"\$\{{\.*{re.escape(name)}\b", OmegaConf.to_yaml(config)),
                f"Nothing reads the setting {name}. Remove it, or write +system.{name}=...",
            )


def _first_name(argument: str) -> str:
    return re.split(r"[./@=]", argument.lstrip("+~"))[0]


def quoted(text: str) -> str:
    """Text that neither Hydra's grammar nor OmegaConf's interpolation will interpret."""
    text = re.sub(r"(\\*)\$\{", r"\1\1\\${", text)
    return "'" + re.sub(r"(\\*)('|\Z)", lambda m: m[1] * 2 + ("\\'" if m[2] else ""), text) + "'"


def _choice(group: str, value: str, names: list[str], sweep: bool) -> list[str]:
    if value.startswith("glob("):
        from hydra.core.override_parser.overrides_parser import OverridesParser
        from hydra.errors import HydraException

        try:
            pattern: Any = OverridesParser.create().parse_override(f"{group}={value}").value()
            matches = pattern.filter(names)
        except HydraException:
            matches = []
        require(matches, f"{group}={value} matches nothing. Choose from: {', '.join(names)}.")
        return [f"{group}={value}"]
    strangers = [name for name in value.split(",") if name not in names]
    if not strangers:
        require(sweep or "," not in value, f"{group}={value} is a sweep. Add -m to run it.")
        return [f"{group}={value}"]
    if group in _OWN and (_exists(value) or "/" in value or "." in value):
        choice, setting = _OWN[group]
        return [f"{group}={choice}", f"{group}.{setting}={_paths(value, sweep)}"]
    require(not (group == "dataset" and _exists(value)), f"Give a file as data={value}.")
    raise unknown(group, strangers[0], names)


def _paths(value: str, sweep: bool) -> str:
    """A path as typed. In a sweep, what is not itself a path may be a list or a pattern."""
    if not _exists(value) and len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return value  # quoted for Hydra already
    patterns = value.split(",") if sweep and not _exists(value) else [value]
    paths = []
    for pattern in patterns:
        path = str(Path(pattern).expanduser()) if pattern.startswith("~/") else pattern
        matches = sorted(glob(path)) if sweep and not _exists(path) else []  # noqa: PTH207
        paths += matches or [path]
    return ",".join(map(quoted, paths))


def _exists(value: str) -> bool:
    try:
        return Path(value).exists()
    except OSError:  # too long to be a path
        return False
