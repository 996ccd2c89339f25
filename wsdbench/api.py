"""The Python API. It loads, runs and scores with the same code as the command line."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from wsdbench.config.configuration import Change, Request, configure, explained, literal
from wsdbench.config.loading import dataset_from, lexicon_from, system_from, undeclared_system
from wsdbench.config.merging import default_choices, included, merged
from wsdbench.config.names import OF_A_LEXICON, RESOURCES, options
from wsdbench.declaration import LoadedSystem
from wsdbench.errors import UnmetNeedError, require
from wsdbench.evaluation import Evaluation, run
from wsdbench.language import Lexicon, lexicon_of
from wsdbench.plumbing.once import once
from wsdbench.task import Dataset, System

DEFAULT_TAGGER = "fusion_semcor_open"
UNTUNED_TAGGER = "fusion_open"  # for the inventories and encoders that SemCor has not tuned


def default_tagger(load: Callable[[str], LoadedSystem]) -> LoadedSystem:
    """The best system that uses nothing non-commercial, of those that `load` can load."""
    try:
        return load(DEFAULT_TAGGER)
    except UnmetNeedError:
        return load(UNTUNED_TAGGER)


def load_system(
    name: str, *, config_dir: str | PathLike[str] | None = None, **settings: Any
) -> LoadedSystem:
    """A system by name, with any of its settings changed: `load_system("cla", window=1)`.

    `inventory`, `language`, `vectors`, `corpus` and `encoder` take a name or a path, as on the
    command line. An object, such as an inventory or a graph, is handed to the system as it is.
    """
    request = Request([Path(config_dir)] if config_dir else [])
    request.choose("system", name)
    with explained():
        node = included(f"system/{name}", request.config_dirs)
    # A user's system may have a plain setting of its own with such a name.
    groups = [group for group in RESOURCES if node.get(group, f"${{{group}}}") == f"${{{group}}}"]
    _add_settings(settings, "system", groups, request)
    return system_from(configure(request, merged))


def load_dataset(
    name_or_path: str | PathLike[str], gold: str | PathLike[str] | None = None, **settings: Any
) -> Dataset:
    """A dataset by name, or your own XML file (with its `gold` key file) or table."""
    name, request = fspath(name_or_path), Request()
    of_file = {"gold": gold} | {key: settings.pop(key, None) for key in ("format", "numbering")}
    if name not in options("dataset") and (Path(name).suffix or Path(name).exists()):
        of_file["data"] = name
    else:
        request.choose("dataset", name)
    request.changes += [Change(key, _for_config(value)) for key, value in of_file.items() if value]
    _add_settings(settings, "dataset", OF_A_LEXICON, request)
    require(
        set(request.objects) <= set(OF_A_LEXICON),
        "A dataset's settings must be text, numbers or lists of them.",
    )
    return dataset_from(configure(request, merged))


def evaluate(
    system: str | LoadedSystem | System,
    dataset: str | PathLike[str] | Dataset,
    backoff: bool = True,
) -> Evaluation:
    """Run a system on a dataset and score it. Nothing is written."""
    data = dataset if isinstance(dataset, Dataset) else load_dataset(dataset)
    return run(loaded_system(system, lexicon_of(data.inventory, data.language)), data, backoff)


def default_lexicon() -> Lexicon:
    """The inventory and the language that hold where nothing names others."""
    return lexicon_from(configure(Request(), merged))


def loaded_system(
    system: str | LoadedSystem | System, lexicon: Lexicon | None = None
) -> LoadedSystem:
    """A name or a bare object gets the `lexicon` of its data, or else the default one."""
    if isinstance(system, LoadedSystem):
        return system
    if isinstance(system, str):
        return _by_name(system, None if lexicon is None or _is_default(lexicon) else lexicon)
    require(
        hasattr(system, "score") and not isinstance(system, type),
        f"{system!r} is no system. Give an object with a method score(documents).",
    )
    return undeclared_system(system, lexicon or default_lexicon())


def _is_default(lexicon: Lexicon) -> bool:
    # The name comes first, so that the default inventory is not loaded for nothing.
    return lexicon.inventory.id == default_choices()["inventory"] and lexicon is default_lexicon()


@once
def _by_name(name: str, lexicon: Lexicon | None) -> LoadedSystem:
    if lexicon is None:
        return load_system(name)
    return load_system(name, inventory=lexicon.inventory, language=lexicon.language)


def _add_settings(
    settings: Mapping[str, Any], owner: str, groups: Sequence[str], request: Request
) -> None:
    """Add keyword arguments. Those that name none of `groups` are settings of the `owner`."""
    for name, value in settings.items():
        if name in groups and isinstance(value, str | PathLike):
            request.choose(name, fspath(value))
        elif _is_plain(value):
            full_name = (
                name if name.partition(".")[0] in (*groups, "glossary") else f"{owner}.{name}"
            )
            request.changes.append(Change(full_name, _for_config(value)))
        elif isinstance(value, dict):
            _add_settings({f"{name}.{k}": v for k, v in value.items()}, owner, groups, request)
        else:
            request.objects[name] = value


def _is_plain(value: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str | PathLike | int | float | None)


def _for_config(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _for_config(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_for_config, value))
    if isinstance(value, str | PathLike):
        return literal(str(fspath(value)))
    return float(value) if isinstance(value, float) else value  # NumPy's floats are floats too
