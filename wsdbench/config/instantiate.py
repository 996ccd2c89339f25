"""Calling a config's `_target_`s.

Hydra's own `instantiate` neither checks the settings' types nor tells which resources it made.
"""

import inspect
import math
from collections.abc import Sequence
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from wsdbench.config.compose import Node
from wsdbench.config.names import GROUPS
from wsdbench.errors import WsdError, require

_KINDS = {bool: "true or false", int: "a whole number", float: "a number"}


def instantiate(node: Node, path: str, versions: dict[str, str]) -> Any:
    """Build `node`, and note in `versions` the version of each resource that goes into it."""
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
            arguments[name] = instantiate(value, f"{path}.{name}", versions)
        elif name not in ("_target_", "about"):
            arguments[name] = value
            if name in signature.parameters:
                _check(f"{path}.{name}", value, signature.parameters[name].annotation)
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise WsdError(f"{node['_target_']} does not fit its config: {error}.") from error
    made = target(**arguments)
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
    elif {get_origin(own) for own in kinds} & {Sequence, list}:
        fits = isinstance(value, list) or (value is None and NoneType in kinds)
        require(fits, f"{name} is {value!r}. Give a list, such as [{value}].")
    elif (
        annotation not in (str, inspect.Parameter.empty)
        and isinstance(value, str)
        and (group := name.rpartition(".")[2]) in GROUPS
    ):
        raise WsdError(f"{name} is not set by name. Write {group}={value} instead.")
