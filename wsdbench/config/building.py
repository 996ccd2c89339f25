"""Calling a config's `_target_`s.

Hydra's own `instantiate` neither checks the settings' types nor tells which resources it made.
"""

import inspect
import math
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from wsdbench.config.configuration import Node
from wsdbench.config.names import GROUPS
from wsdbench.config.plugins import file_hashes, require_unshadowed
from wsdbench.errors import WsdError, require
from wsdbench.storage.hashing import digest
from wsdbench.storage.plugin_code import code_version, is_plugin

_KINDS = {bool: "true or false", int: "a whole number", float: "a number"}


class Builder:
    """It notes the `versions` of the resources that it makes, and what each part `uses`."""

    def __init__(
        self, config_dirs: Sequence[Path], given: Mapping[str, tuple[Node, Any]] | None = None
    ) -> None:
        """`given` has some groups' configs, each with the object that stands for it anywhere."""
        self._config_dirs, self._given = config_dirs, given or {}
        self.versions: dict[str, str] = {}
        self.uses: list[str] = []
        self.handed_out: set[str] = set()
        # A user's classes sit beside their configs.
        sys.path += [
            path for folder in config_dirs if (path := str(folder.resolve())) not in sys.path
        ]

    def build(self, node: Node, path: str) -> Any:
        target = _target_of(node, path)
        signature, arguments = inspect.signature(target), {}
        for name, value in node.items():
            if isinstance(value, dict) and "_target_" in value:
                arguments[name] = self._part(value, f"{path}.{name}")
            elif name not in ("_target_", "about"):
                arguments[name] = value
                if name in signature.parameters:
                    _check(f"{path}.{name}", value, signature.parameters[name].annotation)
        try:
            signature.bind(**arguments)
        except TypeError as error:
            raise WsdError(f"{node['_target_']} does not fit its config: {error}.") from error
        if is_plugin(target):
            require_unshadowed(node["_target_"], target, self._config_dirs)
            self.versions["code"] = digest(self.versions.get("code"), code_version(target))
            if files := list(file_hashes("", arguments)):
                self.versions["files"] = digest(self.versions.get("files"), files)
        made = target(**arguments)
        self.uses += [] if is_plugin(target) else getattr(made, "uses", [])
        self._note_version(path.rpartition(".")[2].replace("system", "fitted"), made)
        return made

    def _part(self, node: Node, path: str) -> Any:
        for group, (config, made) in self._given.items():
            if node == config:
                self.handed_out.add(group)
                self._note_version(group, made)
                return made
        return self.build(node, path)

    def _note_version(self, name: str, made: object) -> None:
        if isinstance(version := getattr(made, "version", None), str):
            self.versions[name] = version


def _target_of(node: Node, path: str) -> Any:
    require("_target_" in node, f"The config of this {path} has no _target_. Name its class there.")
    try:
        return resolve_name(node["_target_"])
    except (ImportError, AttributeError, ValueError) as error:
        raise WsdError(
            f"Cannot import {node['_target_']} ({error}). Put its file in the config folder, "
            "under a name that no other module has, or install its package."
        ) from error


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
    elif {get_origin(kind) for kind in kinds} & {Sequence, list}:
        fits = isinstance(value, list) or (value is None and NoneType in kinds)
        require(fits, f"{name} is {value!r}. Give a list, such as [{value}].")
    elif (
        annotation is not inspect.Parameter.empty
        and isinstance(value, str)
        and (group := name.rpartition(".")[2]) in GROUPS
    ):
        raise WsdError(f"{name} is not set by name. Write {group}={value} instead.")
