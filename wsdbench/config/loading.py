"""Systems and datasets from their configs, with the names under which results are stored."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from omegaconf import DictConfig

from wsdbench.config.compose import Node, resolved
from wsdbench.config.instantiate import instantiate
from wsdbench.config.names import CLASSES, GROUPS
from wsdbench.errors import require, unknown
from wsdbench.resources.cache import digest
from wsdbench.task import Dataset, System

_ABOUT = ("class", "paper", "uses", "non_commercial", "transductive", "reads_domain")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LoadedSystem:
    """A system, and all that a result records about it."""

    name: str
    system: System
    about: Node = field(repr=False)
    settings: Node = field(default_factory=dict, repr=False)
    changed: Node = field(default_factory=dict)
    resources: Mapping[str, str] = field(default_factory=dict, repr=False)


def declaration(about: Node) -> Node:
    """A config's `about`, complete. `uses` is a list, or a map from each thing to a switch."""
    require(
        isinstance(about, dict) and about.get("class") in CLASSES,
        f"A system's config must give about.class, one of: {', '.join(CLASSES)}.",
    )
    for name in set(about) - set(_ABOUT):
        raise unknown("key of `about` named", str(name), _ABOUT)
    uses = about.get("uses") or []
    if not isinstance(uses, dict):
        uses = dict.fromkeys([uses] if isinstance(uses, str) else uses, True)
    # The flag speaks of the defaults, and a setting can switch this resource on or off.
    non_commercial = uses.get("SyntagNet", about.get("non_commercial"))
    return {
        "class": about["class"],
        "paper": str(about.get("paper") or ""),
        "uses": [str(name) for name, is_used in uses.items() if is_used],
        "non_commercial": bool(non_commercial),
        "transductive": bool(about.get("transductive")),
        "reads_domain": bool(about.get("reads_domain")),
    }


def system_from(
    choices: Mapping[str, str],
    config: DictConfig,
    defaults: DictConfig,
    objects: Node | None = None,
) -> LoadedSystem:
    """`defaults` is the config with no setting changed; `objects` are further arguments."""
    node, resources = resolved(config, "system"), dict[str, str]()
    about = declaration(node.get("about", {}))
    system = instantiate(node | (objects or {}), "system", resources)
    require(hasattr(system, "score"), f"{node['_target_']} needs a method score(documents).")
    # A job that changes nothing is its own `defaults`, from which a sweep has taken `hydra` out.
    usual = choices if defaults is config else defaults.hydra.runtime.choices
    exchanged = {group: choices[group] for group in GROUPS[2:] if choices[group] != usual[group]}
    for group in exchanged:
        if group not in resources:
            log.warning("%s uses no %s, so %s= changes nothing", choices["system"], group, group)
    settings = dict(_flattened(node))
    changed = _changes(settings, dict(_flattened(resolved(defaults, "system"))))
    changed = _abbreviated(changed, exchanged)
    changed |= dict.fromkeys(objects or {}, "custom")
    return LoadedSystem(choices["system"], system, about, settings, changed, resources)


def dataset_from(name: str, config: DictConfig, defaults: DictConfig) -> Dataset:
    """The chosen dataset, or the user's own file if there is one."""
    require(config.data or not config.gold, "gold= needs data=, the file that it belongs to.")
    if config.data:
        dataset = cast(Dataset, instantiate(resolved(config, "own_data"), "data", {}))
        return replace(dataset, name=f"{dataset.name}-{dataset_version(dataset)[:8]}")
    node = resolved(config, "dataset")
    dataset = cast(Dataset, instantiate(node, "dataset", {}))
    is_changed = node != resolved(defaults, "dataset")
    return replace(dataset, name=f"{name}-{dataset_version(dataset)[:8]}" if is_changed else name)


def dataset_version(dataset: Dataset) -> str:
    """A hash of the content, which is the same however the files were saved."""
    ours = dataset.lexical_sample  # its tags come from our tagger, and are not the data's own
    return digest(
        [
            (
                document.domain,
                [
                    " ".join(t.text if ours else f"{t.text} {t.lemma} {t.pos}" for t in sentence)
                    for sentence in document.sentences
                ],
                [(i.id, i.token.lemma, i.token.pos, i.position) for i in document.instances],
            )
            for document in dataset.documents
        ],
        {name: sorted(keys) for name, keys in dataset.gold.items()},
    )


def _flattened(node: Node, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in node.items():
        if name == "about":
            continue
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif name == "_target_":
            yield prefix.rstrip(".") or name, value.rpartition(".")[2]
        elif name == "path" or (name == "model" and Path(str(value)).is_dir()):
            # A result may be published, and the resource's hash tells files apart.
            yield prefix + name, Path(str(value)).name
        else:
            yield prefix + name, value


def _changes(settings: Node, defaults: Node) -> Node:
    """A deleted setting counts too, unless it went with a resource that was exchanged."""
    changed = {k: v for k, v in settings.items() if k not in defaults or defaults[k] != v}
    exchanged = tuple(f"{name}." for name in changed)
    deleted = [name for name in defaults if name not in settings and not name.startswith(exchanged)]
    return changed | dict.fromkeys(deleted, "deleted")


def _abbreviated(changed: Node, exchanged: Mapping[str, str]) -> Node:
    """A resource that was exchanged, in one word. Its hash covers its settings."""
    for group, choice in exchanged.items():
        if own := [name for name in changed if group in name.split(".")]:
            named = [changed[n] for n in own if re.search(rf"{group}\.(path|name|model)$", n)]
            changed = {name: value for name, value in changed.items() if name not in own}
            changed[group] = named[0] if named else choice
    return changed
