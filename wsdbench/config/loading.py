"""Systems and datasets from their configs, with the names under which results are stored."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from omegaconf import DictConfig, OmegaConf

from wsdbench.config.compose import Node, config_dirs_of, resolved
from wsdbench.config.instantiate import Ingredients, instantiate
from wsdbench.config.names import CLASSES, OF_A_FILE, RESOURCES
from wsdbench.config.settings import hide_from_messages, recorded, shown
from wsdbench.errors import WsdError, require, unknown
from wsdbench.redaction import is_secret, redacted
from wsdbench.resources.cache import digest
from wsdbench.task import Dataset, System

_ABOUT = ("class", "paper", "uses", "non_commercial", "transductive", "reads_domain")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LoadedSystem:
    """A system, and all that a result records about it."""

    name: str
    system: System = field(repr=False)  # it may hold a secret
    about: Node = field(repr=False)
    settings: Node = field(default_factory=dict, repr=False)
    changed: Node = field(default_factory=dict)
    resources: Mapping[str, str] = field(default_factory=dict, repr=False)
    hidden_changes: str = field(default="", repr=False)  # a hash of what `changed` leaves out

    @property
    def learns_from_input(self) -> bool:
        """A system that comes with no declaration may."""
        return bool(self.about.get("transductive", True))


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
        "paper": redacted(str(about.get("paper") or "")),
        "uses": [str(name) for name, is_used in uses.items() if is_used],
        "non_commercial": bool(non_commercial),
        "transductive": bool(about.get("transductive")),
        "reads_domain": bool(about.get("reads_domain")),
    }


def system_from(
    config: DictConfig, defaults: DictConfig, objects: Node | None = None
) -> LoadedSystem:
    """`defaults` is the config with no setting changed. `objects` are further arguments, by their
    dotted names."""
    hide_from_messages(OmegaConf.to_container(config))
    _require_same_shape(shown(config, "system"), shown(defaults, "system"), "system")
    choices, node, objects = config.hydra.runtime.choices, resolved(config, "system"), objects or {}
    hide_from_messages([node, objects])
    about, ingredients = declaration(node.get("about", {})), Ingredients()
    for name, value in objects.items():
        _put(value, node, name.split("."))
    system = instantiate(node, "system", ingredients, config_dirs_of(config))
    require(hasattr(system, "score"), f"{node['_target_']} needs a method score(documents).")
    about["uses"] = list(dict.fromkeys([*about["uses"], *ingredients.uses]))
    about["non_commercial"] |= "SyntagNet" in ingredients.uses

    usual, resources = defaults.hydra.runtime.choices, ingredients.versions
    exchanged = {group: choices[group] for group in RESOURCES if choices[group] != usual[group]}
    for group in RESOURCES:
        if group not in resources and shown(config, group) != shown(defaults, group):
            log.warning("%s uses no %s, so %s= changes nothing", choices["system"], group, group)
    record = recorded(config, defaults, exchanged)
    resources |= {"environment": digest(record.from_environment)} if record.from_environment else {}
    changed = record.changed | {name: "custom" for name in objects if not is_secret(name)}
    hidden = digest(record.hidden_changes) if record.hidden_changes else ""
    return LoadedSystem(
        choices["system"], system, about, record.settings, changed, resources, hidden
    )


def dataset_from(config: DictConfig, defaults: DictConfig) -> Dataset:
    """The chosen dataset, or the user's own file if there is one."""
    name, node = config.hydra.runtime.choices["dataset"], resolved(config, "dataset")
    is_changed = node != shown(defaults, "dataset")
    if config.data:
        require(
            not is_changed, "The settings of a dataset do not apply to your own file. Remove them."
        )
        dataset = cast(Dataset, instantiate(resolved(config, "own_data"), "data", Ingredients()))
        return replace(dataset, name=f"{dataset.name}-{dataset_version(dataset)[:8]}")
    for setting in OF_A_FILE:
        require(not config[setting], f"{setting}= needs data=, the file that it belongs to.")
    dataset = cast(Dataset, instantiate(node, "dataset", Ingredients()))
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


def _require_same_shape(node: Node, usual: Node, path: str) -> None:
    """Refuse a plain value where one of our own systems needs a group of settings."""
    is_ours = str(node.get("_target_", "wsdbench.")).startswith("wsdbench.")
    for name, value in node.items():
        if isinstance(group := usual.get(name), dict) and isinstance(value, dict):
            _require_same_shape(value, group, f"{path}.{name}")
        elif isinstance(group, dict) and is_ours and name != "about":
            inner = [f"{path}.{name}.{key}" for key in group if key not in ("_target_", "about")]
            remedy = f"Its settings are: {', '.join(inner)}." if inner else "Leave it out."
            remedy = f"Write {name}={value} instead." if name in RESOURCES else remedy
            raise WsdError(f"{path}.{name} is not set by a name, a path or a number. {remedy}")


def _put(value: Any, node: Node, names: list[str]) -> None:
    for name in names[:-1]:
        require(
            isinstance(node.get(name), dict),
            f"There is no setting {'.'.join(names)!r}. See `wsdbench system=NAME --cfg`.",
        )
        node = node[name]
    node[names[-1]] = value
