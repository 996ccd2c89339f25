"""`name=value` arguments: in Hydra's grammar, but with paths and secrets as they are typed."""

import os
import re
from collections.abc import Collection, Sequence
from glob import glob
from itertools import product
from pathlib import Path
from typing import Any, Literal, cast

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.errors import HydraException

from wsdbench.cli.typed_secrets import hide_typed, is_typed_secret
from wsdbench.config.configuration import Change, Request, bad_configuration, literal, with_home
from wsdbench.config.names import GROUPS, SETTINGS, options
from wsdbench.errors import require
from wsdbench.plumbing.redaction import passwords_in

_PATH_SETTING = re.compile(r"data|gold|glossary|results_dir|.+\.(path|model)")
_NAME_OR_PATH_SETTING = re.compile(r"(.+\.)?(train|checkpoint)")
_IN_HYDRAS_GRAMMAR = re.compile(r"^['\"{\[]|^[\w.-]*$|\$\{")


def request_of(arguments: Sequence[str], config_dirs: Sequence[Path]) -> Request:
    """What one run's arguments ask for."""
    hide_typed(arguments)
    request, names = Request(config_dirs), {_split(argument)[0] for argument in arguments}
    for argument in arguments:
        written, value = _split(argument)
        name = written.lstrip("+~")
        if written in GROUPS:
            is_list = value.startswith("glob(") or ("," in value and not _exists(value))
            require(not is_list, f"{argument} is a sweep. Add -m to run it.")
            request.choose(name, value)
        elif name not in GROUPS and any(
            (folder / name.partition("@")[0]).is_dir() for folder in config_dirs
        ):
            request.choices[written] = value  # a group of the user's own, which Hydra composes
        elif written.startswith("~"):
            request.changes.append(Change(name, action="delete"))
        else:
            action: Literal["add", "set"] = "add" if written.startswith("+") else "set"
            name = "system.train" if written == "train" else name
            request.changes.append(Change(name, _value_of(name, value), action))
    require(not {"data", "dataset"} <= names, "Give data= or dataset=, not both.")
    return request


def runs_of(arguments: Sequence[str], config_dirs: Sequence[Path]) -> list[list[str]]:
    """The arguments of each run of a sweep."""
    hide_typed(arguments)
    return list(
        map(list, product(*(_alternatives(argument, config_dirs) for argument in arguments)))
    )


def require_taken(arguments: Sequence[str], command: str, takes: Collection[str]) -> None:
    """Refuse a setting that this command would not read."""
    names = list(map(first_name, arguments))
    takes = [*takes, "numbering"] if "train" in names else takes  # it may be a table
    for argument, name in zip(arguments, names, strict=True):
        is_for_sweeps = name in ("hydra", "whole") and "results_dir" in takes
        require(
            name in takes or name not in SETTINGS,
            f"{command} has no use for {argument.partition('=')[0]}=. "
            + ("Add -m for a sweep." if is_for_sweeps else f"It takes: {', '.join(takes)}."),
        )


def first_name(argument: str) -> str:
    return re.split(r"[./@=]", argument.lstrip("+~"))[0]


def quoted(text: str) -> str:
    """Text that neither Hydra's grammar nor OmegaConf's will interpret."""
    escaped = re.sub(r"(\\*)('|\Z)", lambda m: m[1] * 2 + ("\\'" if m[2] else ""), literal(text))
    return f"'{escaped}'"


def _split(argument: str) -> tuple[str, str]:
    name, _, value = argument.partition("=")
    require(value or name.startswith("~"), f"Write {argument!r} as name=value; see --help.")
    return name, value


def _value_of(name: str, value: str) -> Any:
    if _is_path(name, value):
        return literal(with_home(value))
    if _is_secret_text(name, value):
        return value
    override = _parsed(name, value)
    require(not override.is_sweep_override(), f"{name}={value} is a sweep. Add -m to run it.")
    return override.value()


def _alternatives(argument: str, config_dirs: Sequence[Path]) -> list[str]:
    written, value = _split(argument)
    name = written.lstrip("+")
    if written.startswith("~") or ((name in GROUPS or _is_path(name, value)) and _exists(value)):
        return [argument]
    if name in GROUPS and value.startswith("glob("):
        names = list(options(name, config_dirs))
        values = cast(Any, _parsed(name, value).value()).filter(names)
        require(values, f"{argument} matches nothing. Choose from: {', '.join(names)}.")
    elif name in GROUPS or _is_path(name, value):
        # What is not itself a path may be a list, or a pattern.
        patterns = map(with_home, value.split(","))
        is_name = options(name, config_dirs).__contains__ if name in GROUPS else _exists
        values = [v for p in patterns for v in ([p] if is_name(p) else sorted(glob(p)) or [p])]  # noqa: PTH207
    elif _is_secret_text(name, value):
        require(
            "," not in value or not is_typed_secret(name, value),
            f"{name} is named as a secret, so results do not tell its values apart. Give one "
            "value, in quotation marks if it holds a comma; or rename the setting.",
        )
        values = re.split(r",(?=[\w+]+://)", value)
    else:
        override = _parsed(name, value)
        values = list(override.sweep_string_iterator()) if override.is_sweep_override() else [value]
    return [f"{written}={alternative}" for alternative in values]


def _parsed(name: str, value: str) -> Override:
    try:
        return OverridesParser.create().parse_override(f"{name}={value}")
    except HydraException:
        raise bad_configuration(
            f"cannot read {name}={value}. Put text with unusual characters in quotation marks, "
            f"as in \"{name}='TEXT'\""
        ) from None


def _is_path(name: str, value: str) -> bool:
    is_quoted = len(value) > 1 and value[0] == value[-1] in "'\"" and not _exists(value)
    if _NAME_OR_PATH_SETTING.fullmatch(name):
        return _exists(value) or not _IN_HYDRAS_GRAMMAR.search(value)
    return bool(_PATH_SETTING.fullmatch(name)) and value != "null" and not is_quoted


def _is_secret_text(name: str, value: str) -> bool:
    holds_secret = is_typed_secret(name, value) or any(passwords_in(value))
    return holds_secret and not _IN_HYDRAS_GRAMMAR.search(value)


def _exists(value: str) -> bool:
    return os.path.exists(value)  # noqa: PTH110  (unlike Path's, it takes what is too long to be a path)
