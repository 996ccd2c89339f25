"""From what the user asks for to a config. Each interface brings its own way to compose one."""

import copy
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeAlias

from omegaconf import DictConfig, ListConfig, OmegaConf, open_dict
from omegaconf.errors import GrammarParseError, OmegaConfBaseException
from yaml import YAMLError

from wsdbench.config.merging import default_choices, read_config
from wsdbench.config.names import OF_A_LEXICON, RESOURCES, SETTINGS, WORDNET_BY_NAME, options
from wsdbench.declaration import learners_in
from wsdbench.errors import UnmetNeedError, WsdError, require, unknown

Node: TypeAlias = dict[str, Any]
Compose: TypeAlias = Callable[[Mapping[str, str], Sequence[Path]], DictConfig]
"""From a choice for each group, and the user's folders of configs, to the root config."""

MISSING = "???"
# The choice that a path in place of a name stands for, and its setting that takes the path.
_FOR_A_PATH = {
    "inventory": ("file", "path"),
    "vectors": ("file", "path"),
    "corpus": ("text", "path"),
    "encoder": ("custom", "model"),
}
_NOT_FOR_USERS = ("_target_", "about", "user_file", "development")


@dataclass(frozen=True)
class Change:
    """To one setting, by its dotted name. `add` is for a setting that the config may lack."""

    name: str
    value: Any = field(default=None, repr=False)
    action: Literal["set", "add", "delete"] = "set"


@dataclass
class Request:
    """`objects` go to the system as they are, by their dotted names."""

    config_dirs: Sequence[Path] = ()
    choices: dict[str, str] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    objects: Node = field(default_factory=dict, repr=False)

    def choose(self, group: str, name_or_path: str) -> None:
        names, is_file = options(group, self.config_dirs), os.path.exists(name_or_path)  # noqa: PTH110
        if name_or_path in names:
            self.choices[group] = name_or_path
        elif group == "inventory" and not is_file and re.fullmatch(WORDNET_BY_NAME, name_or_path):
            self.choices[group] = "wn"
            self.changes.append(Change("inventory.name", name_or_path))
        elif group in _FOR_A_PATH and (is_file or "/" in name_or_path or "." in name_or_path):
            self.choices[group], setting = _FOR_A_PATH[group]
            self.changes.append(Change(f"{group}.{setting}", literal(with_home(name_or_path))))
        else:
            require(not (group == "dataset" and is_file), f"Give a file as data={name_or_path}.")
            raise unknown(group, name_or_path, names)

    def changes_a_setting_of(self, group: str) -> bool:
        return any(change.name.startswith(f"{group}.") for change in self.changes)


@dataclass(frozen=True)
class Configuration:
    """`defaults` is the config of the same system and dataset with nothing changed, and
    `default_choices` are its choices."""

    request: Request
    config: DictConfig = field(repr=False)
    choices: Mapping[str, str]
    defaults: DictConfig = field(repr=False)
    default_choices: Mapping[str, str]


def configure(request: Request, compose: Compose) -> Configuration:
    folders, asked = request.config_dirs, request.choices
    usual = default_choices() | {
        group: asked[group] for group in ("system", "dataset") if group in asked
    }
    with explained():
        if not any(change.name == "data" for change in request.changes):
            # A dataset names its language and its inventory.
            about = read_config(options("dataset", folders)[usual["dataset"]]).get("about") or {}
            usual |= {group: about[group] for group in OF_A_LEXICON if group in about}
        defaults, choices = compose(usual, folders), usual | asked
        config = copy.deepcopy(defaults) if choices == usual else compose(choices, folders)
        request = _aimed_at_the_learner(request, config, choices["system"])
        for change in request.changes:
            _apply(change, config, choices)
        _drop_usual_training(request, config)
    _require_read(request.changes, config)
    return Configuration(request, config, choices, defaults, usual)


def changed_by(changes: Sequence[Change], setup: Configuration) -> Configuration:
    config = copy.deepcopy(setup.config)
    with explained():
        for change in changes:
            _apply(change, config, setup.choices)
    return replace(setup, config=config)


def with_home(path: str) -> str:
    return str(Path(path).expanduser()) if path.startswith("~/") else path


def literal(text: str) -> str:
    """Text that OmegaConf will not take for a reference to another setting."""
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text)


def resolved(parent: Any, key: Any, lenient: bool = False, path: str = "") -> Any:
    """One part of a config as plain data. If `lenient`, what cannot be resolved is `MISSING`."""
    name = f"{path}.{key}" if path and key not in RESOURCES else str(key)
    try:
        with explained():
            is_missing = OmegaConf.is_config(parent) and OmegaConf.is_missing(parent, key)
            require(not is_missing, f"The setting {name} needs a value. Add {name}=...")
            node = parent[key]
    except WsdError:
        if lenient:
            return MISSING
        raise
    if isinstance(node, DictConfig | dict):
        return {inner: resolved(node, inner, lenient, name) for inner in node}
    if isinstance(node, ListConfig | list):
        return [resolved(node, at, lenient, name) for at in range(len(node))]
    return node


@contextmanager
def explained() -> Iterator[None]:
    """Turn OmegaConf's errors into one message. They may quote a secret, so none is chained."""
    try:
        yield
    except GrammarParseError as error:
        raise WsdError(
            f"The setting {error.full_key or 'that you gave'} has a ${{ that begins no reference. "
            "Close it, or write \\${ for the characters themselves."
        ) from None
    except OmegaConfBaseException as error:
        raise bad_configuration(str(error).strip().partition("\n")[0]) from None
    except YAMLError as error:
        raise bad_configuration(" ".join(str(error).split())) from None


def bad_configuration(cause: str) -> WsdError:
    return WsdError(f"Bad configuration: {cause.rstrip('.')}. See --help for examples.")


def _learners_in(config: DictConfig) -> list[str]:
    return [".".join(path) for path, _ in learners_in(OmegaConf.to_container(config.system))]


def _aimed_at_the_learner(request: Request, config: DictConfig, system: str) -> Request:
    """`train` and `checkpoint` go to the part of a system that learns, wherever that is."""
    names = [
        change.name.removeprefix("system.") for change in request.changes if change.action == "set"
    ]
    astray = {*names, *request.objects} & {"train", "checkpoint"} - set(config.system)
    if not astray:
        return request
    if not (learners := _learners_in(config)):
        raise UnmetNeedError(
            f"{system} learns from no labelled data. Leave out {min(astray)}=, or choose a system "
            "such as fusion_open or ims."
        )
    moved = {f"system.{name}": f"system.{learners[0]}.{name}" for name in astray}
    changes = [replace(one, name=moved.get(one.name, one.name)) for one in request.changes]
    objects = {f"{learners[0]}.{k}" if k in astray else k: v for k, v in request.objects.items()}
    return replace(request, changes=changes, objects=objects)


def _drop_usual_training(request: Request, config: DictConfig) -> None:
    """A checkpoint, or data given as an object, stands in for what the config names."""
    changed = {change.name for change in request.changes}
    for learner in (f"system.{path}".rstrip(".") for path in _learners_in(config)):
        train = f"{learner}.train"
        is_saved = OmegaConf.select(config, f"{learner}.checkpoint") and train not in changed
        if is_saved or train.removeprefix("system.") in request.objects:
            OmegaConf.update(config, train, None, force_add=True)


def _apply(change: Change, config: DictConfig, choices: Mapping[str, str]) -> None:
    parent_name, _, key = change.name.rpartition(".")
    parent = (
        OmegaConf.select(config, parent_name, throw_on_missing=False) if parent_name else config
    )
    is_there = isinstance(parent, DictConfig) and key in parent.keys()  # noqa: SIM118  (`in` skips ???)
    if not (is_there or isinstance(parent, ListConfig) or change.action == "add"):
        raise _unknown_setting(change.name, parent, config, choices)
    if change.action == "delete":
        with open_dict(config):
            del parent[key]
    elif isinstance(change.value, dict) and is_there and _is_group(parent, key):
        for inner, value in change.value.items():
            _apply(Change(f"{change.name}.{inner}", value, change.action), config, choices)
    else:
        OmegaConf.update(config, change.name, change.value, merge=False, force_add=True)


def _is_group(parent: DictConfig, key: str) -> bool:
    return isinstance(OmegaConf.select(parent, key, throw_on_resolution_failure=False), DictConfig)


def _unknown_setting(
    name: str, parent: Any, config: DictConfig, choices: Mapping[str, str]
) -> WsdError:
    parent_name, _, key = name.rpartition(".")
    group = name.partition(".")[0]
    known = (
        [str(k) for k in parent if k not in _NOT_FOR_USERS]
        if isinstance(parent, DictConfig)
        else []
    )
    of_system = [f"system.{key}"] if not parent_name and key in config.system else []
    nearest = of_system or get_close_matches(key, known, n=1)
    chosen = f" with {group}={choices[group]}" if group in choices else ""
    hint = f"Did you mean {name.removesuffix(key) + nearest[0]!r}? " if nearest else ""
    whose, listed = f" of {parent_name}" if parent_name else "", ", ".join(known) or "none"
    return WsdError(
        f"There is no setting {name!r}{chosen}. {hint}The settings{whose} are: {listed}."
    )


def _require_read(changes: Sequence[Change], config: DictConfig) -> None:
    """A setting that was added beside ours is of use only if another refers to it."""
    for name in {change.name.partition(".")[0] for change in changes} - set(SETTINGS):
        require(
            re.search(rf"\$\{{\.*{re.escape(name)}\b", OmegaConf.to_yaml(config)),
            f"Nothing reads the setting {name}. Remove it, or write +system.{name}=...",
        )
