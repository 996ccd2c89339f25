"""The Python API. It runs the same code as the command line."""

from collections.abc import Mapping
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from wsdbench.config.compose import compose
from wsdbench.config.loading import LoadedSystem, dataset_from, system_from
from wsdbench.config.names import RESOURCES, options
from wsdbench.config.overrides import prepare, quoted
from wsdbench.config.plugins import code_version, is_plugin
from wsdbench.errors import require, unknown
from wsdbench.evaluation import Evaluation, run
from wsdbench.task import Dataset, System
from wsdbench.text.given import Text
from wsdbench.text.known import KnownSenses
from wsdbench.text.tagging import Word, tag

DEFAULT_TAGGER = "fusion_open"


def load_system(
    name: str, *, config_dir: str | PathLike[str] | None = None, **settings: Any
) -> LoadedSystem:
    """A system by name, with any of its settings changed: `load_system("cla", window=1)`.

    `vectors`, `corpus` and `encoder` take a name or a path, as on the command line. An object,
    such as a graph, is handed to the system as it is.
    """
    folders = [Path(config_dir)] if config_dir else []
    if name not in options("system", folders):
        raise unknown("system", name, options("system", folders))
    overrides, objects = _as_overrides("system", settings)
    defaults = compose([f"system={name}"], folders)
    changes = prepare([f"system={name}", *overrides], folders, sweep=False)
    config = compose(changes, folders) if overrides else defaults
    return system_from(config, defaults, objects)


def load_dataset(
    name_or_path: str | PathLike[str], gold: str | PathLike[str] | None = None, **settings: Any
) -> Dataset:
    """A dataset by name, or your own XML file (with its `gold` key file) or CSV or TSV table."""
    name = fspath(name_or_path)
    is_file = name not in options("dataset") and (Path(name).suffix or Path(name).exists())
    chosen = [f"data={quoted(name)}"] if is_file else prepare([f"dataset={name}"], [], sweep=False)
    chosen += [f"gold={quoted(fspath(gold))}"] if gold else []
    for setting in ("format", "numbering"):
        value = settings.pop(setting, None)
        chosen += [] if value is None else [f"{setting}={quoted(str(value))}"]
    overrides, objects = _as_overrides("dataset", settings)
    require(not objects, "A dataset's settings must be text, numbers or lists of them.")
    defaults = compose(chosen)
    return dataset_from(compose([*chosen, *overrides]) if overrides else defaults, defaults)


def evaluate(
    system: str | LoadedSystem | System,
    dataset: str | PathLike[str] | Dataset,
    backoff: bool = True,
) -> Evaluation:
    """Run a system on a dataset and score it. Nothing is written."""
    data = dataset if isinstance(dataset, Dataset) else load_dataset(dataset)
    return run(_loaded(system), data, backoff)


def disambiguate(
    text: Text,
    system: str | LoadedSystem | System = DEFAULT_TAGGER,
    known: Mapping[int, str] | Mapping[str, str] | None = None,
) -> list[Word]:
    """The sense of each content word of `text`.

    `text` is a string, a list of tokens, or a list of such lists; a token is a string, a
    `(text, part of speech)` tuple or a `Token`. `known` gives senses to keep, by word or offset.
    """
    senses = KnownSenses(known)
    words = tag(_loaded(system), text, senses)
    senses.report_unused()
    return words


def _loaded(system: str | LoadedSystem | System) -> LoadedSystem:
    if isinstance(system, str):
        return _by_name(system)
    if isinstance(system, LoadedSystem):
        return system
    require(
        hasattr(system, "score") and not isinstance(system, type),
        f"{system!r} is no system. Give an object with a method score(documents).",
    )
    code = {"code": code_version(type(system))} if is_plugin(type(system)) else {}
    return LoadedSystem(type(system).__name__, system, {}, resources=code)


_by_name = cache(load_system)


def _as_overrides(group: str, settings: Mapping[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The settings that Hydra can hold, as overrides, and the others."""

    def is_plain(value: Any) -> bool:
        if isinstance(value, list | tuple):
            return all(map(is_plain, value))
        return isinstance(value, str | PathLike | int | float | None)

    def written(value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{','.join(map(written, value))}]"
        if isinstance(value, str | PathLike):
            return quoted(fspath(value))
        return "null" if value is None else str(value)

    overrides, objects = list[str](), dict[str, Any]()
    for name, value in settings.items():
        is_resource = group == "system" and name.partition(".")[0] in RESOURCES
        if isinstance(value, dict):
            inner = _as_overrides(group, {f"{name}.{k}": v for k, v in value.items()})
            overrides += inner[0]
            objects |= inner[1]
        elif is_resource and name in RESOURCES and isinstance(value, str | PathLike):
            overrides.append(f"{name}={fspath(value)}")
        elif is_plain(value):
            overrides.append(f"{'' if is_resource else f'{group}.'}{name}={written(value)}")
        else:
            objects[name] = value
    return overrides, objects
