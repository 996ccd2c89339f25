"""Calling a config's `_target_`s.

Hydra's own `instantiate` neither checks the settings' types nor tells which resources it made.
"""

import inspect
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from wsdbench.config.compose import Node
from wsdbench.config.names import GROUPS
from wsdbench.config.plugins import code_version, file_hashes, is_plugin, require_unshadowed
from wsdbench.errors import WsdError, require
from wsdbench.resources.cache import digest

_KINDS = {bool: "true or false", int: "a whole number", float: "a number"}


@dataclass
class Ingredients:
    """What went into a system: each resource's version, and what each part says that it uses."""

    versions: dict[str, str] = field(default_factory=dict)
    uses: list[str] = field(default_factory=list)


def instantiate(
    node: Node, path: str, ingredients: Ingredients, config_dirs: Sequence[Path] = ()
) -> Any:
    """Build `node`, and note what goes into it."""
    require("_target_" in node, f"The config of this {path} has no _target_. Name its class there.")
    try:
        target = resolve_name(node["_target_"])
    except (ImportError, AttributeError, ValueError) as error:
        raise WsdError(
            f"Cannot import {node['_target_']} ({error}). Put its file in the config folder, "
            "under a name that no other module has, or install its package."
        ) from error
    signature = inspect.signature(target)
    arguments = {}
    for name, value in node.items():
        if isinstance(value, dict) and "_target_" in value:
            arguments[name] = instantiate(value, f"{path}.{name}", ingredients, config_dirs)
        elif name not in ("_target_", "about"):
            arguments[name] = value
            if name in signature.parameters:
                _check(f"{path}.{name}", value, signature.parameters[name].annotation)
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise WsdError(f"{node['_target_']} does not fit its config: {error}.") from error
    versions = ingredients.versions
    if is_plugin(target):
        require_unshadowed(node["_target_"], target, config_dirs)
        versions["code"] = digest(versions.get("code"), code_version(target))
        if files := list(file_hashes("", arguments)):
            versions["files"] = digest(versions.get("files"), files)
    made = target(**arguments)
    ingredients.uses += [] if is_plugin(target) else getattr(made, "uses", [])
    if isinstance(version := getattr(made, "version", None), str):
        versions[path.rpartition(".")[2].replace("system", "fitted")] = version
    return made


def _check(name: str, value: Any, annotation: Any) -> None:
    kinds = get_args(annotation) if get_origin(annotation) is UnionType else [annotation]
    if get_origin(annotation) is Literal:
        choices = get_args(annotation)
        require(value in choices, f"{name} is {value!r}. Choose from: {', '.join(choices)}.")
    elif annotation in (bool, int, float):
        fits = type(value) is annotation or (annotation is float and type(value) is int)
        require(fits and math.isfinite(value), f"{name} is {value!r}. Give {_KINDS[annotation]}.")
    elif annotation == str | None or annotation is str:
        is_text = not isinstance(value, list | dict)
        require(is_text, f"{name} is {value!r}. Give one name or path.")
    elif {get_origin(own) for own in kinds} & {Sequence, list}:
        fits = isinstance(value, list) or (value is None and NoneType in kinds)
        require(fits, f"{name} is {value!r}. Give a list, such as [{value}].")
    elif (
        annotation is not inspect.Parameter.empty
        and isinstance(value, str)
        and (group := name.rpartition(".")[2]) in GROUPS
    ):
        raise WsdError(f"{name} is not set by name. Write {group}={value} instead.")
