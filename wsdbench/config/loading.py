"""Systems and datasets from their configs, with the names under which results are stored."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from wsdbench.config.about import declaration_of
from wsdbench.config.building import Builder
from wsdbench.config.configuration import Configuration, Node, resolved, with_home
from wsdbench.config.names import OF_A_FILE, OF_A_LEXICON, RESOURCES
from wsdbench.config.needs import WHEN_UNDECLARED, needs_of, require_met
from wsdbench.config.settings import hide_from_messages, recorded, shown
from wsdbench.config.teaching import Teaching, with_saved_settings
from wsdbench.declaration import UNKNOWN, LoadedSystem
from wsdbench.errors import WsdError, require
from wsdbench.evaluation import named_by_content
from wsdbench.inventory import Inventory
from wsdbench.inventory.carrying import carried
from wsdbench.language import Language, Lexicon, lexicon_of
from wsdbench.plumbing.redaction import is_secret
from wsdbench.resources.glossary import with_glossary
from wsdbench.storage.hashing import digest
from wsdbench.storage.plugin_code import code_version, is_plugin
from wsdbench.task import Dataset, System

log = logging.getLogger(__name__)


def lexicon_from(setup: Configuration) -> Lexicon:
    """The chosen inventory and language."""
    given, builder = setup.request.objects, Builder(setup.request.config_dirs)
    inventory, language = (
        given.get(group) or builder.build(resolved(setup.config, group), group)
        for group in OF_A_LEXICON
    )
    require(isinstance(inventory, Inventory), "An inventory's config must make an `Inventory`.")
    require(isinstance(language, Language), "A language's config must make a `Language`.")
    if glossary := resolved(setup.config, "glossary"):
        require(isinstance(glossary, str), "glossary= takes one file. Put all your terms in it.")
        inventory = with_glossary(inventory, Path(with_home(glossary)))
    return lexicon_of(inventory, language)


def system_from(setup: Configuration, to_fit: bool = False) -> LoadedSystem:
    """A system that is loaded `to_fit` may lack what fitting will give it."""
    setup = with_saved_settings(setup)
    config, objects, name = setup.config, setup.request.objects, setup.choices["system"]
    hide_from_messages(OmegaConf.to_container(config))
    _require_same_shape(shown(config, "system"), shown(setup.defaults, "system"), "system")
    node = resolved(config, "system")
    hide_from_messages([node, objects])
    resource_nodes = {group: resolved(config, group) for group in OF_A_LEXICON}
    about = declaration_of(node, resource_nodes)
    about["terms"] |= {name: UNKNOWN for name in objects if not is_secret(name)}
    lexicon = lexicon_from(setup)
    needs = [need for need in needs_of(node) if not (to_fit and need == "checkpoint")]
    require_met(name, needs, lexicon, node | objects)

    builder = _builder(setup, lexicon)
    for setting, value in objects.items():
        if setting not in RESOURCES:
            _put(value, node, setting.split("."))
    teaching = Teaching(setup, lexicon, dataset_from)
    teaching.prepare(node, about)
    system = builder.build(node, "system")
    require(hasattr(system, "score"), f"{node['_target_']} needs a method score(documents).")
    if not to_fit and hasattr(system, "require_fitted"):
        system.require_fitted()
    about["uses"] = list(dict.fromkeys([*about["uses"], *builder.uses]))

    resources = versions_of(lexicon) | builder.versions | teaching.versions
    for group in set(RESOURCES) - {*resources, *builder.handed_out}:
        is_changed = setup.request.changes_a_setting_of(group)
        if is_changed or group in objects or setup.choices[group] != setup.default_choices[group]:
            log.warning("%s uses no %s, so %s= changes nothing", name, group, group)
    record = recorded(setup)
    if record.changed.get("inventory") in ("file", "wn"):
        record.changed["inventory"] = lexicon.inventory.id
    if glossary := resolved(config, "glossary"):
        record.changed["glossary"], about["terms"]["glossary"] = Path(glossary).name, UNKNOWN
        resources["glossary"] = lexicon.inventory.version
    resources |= {"environment": digest(record.from_environment)} if record.from_environment else {}
    hidden = digest(record.hidden_changes) if record.hidden_changes else ""
    lessons = teaching.lessons(node, system)
    return LoadedSystem(
        name, system, lexicon, about, record.settings, record.changed, resources, hidden, lessons
    )


def undeclared_system(system: System, lexicon: Lexicon) -> LoadedSystem:
    """An object with no config. It may have its `needs` as an attribute."""
    kind = type(system)
    require_met(kind.__name__, getattr(system, "needs", WHEN_UNDECLARED), lexicon, vars(kind))
    code = {"code": code_version(kind)} if is_plugin(kind) else {}
    return LoadedSystem(kind.__name__, system, lexicon, resources=versions_of(lexicon) | code)


def versions_of(lexicon: Lexicon) -> dict[str, str]:
    return {"inventory": lexicon.inventory.version, "language": lexicon.language.version}


def dataset_from(setup: Configuration) -> Dataset:
    """The chosen dataset, or the user's own file if there is one."""
    config, name, lexicon = setup.config, setup.choices["dataset"], lexicon_from(setup)
    is_changed = setup.request.changes_a_setting_of("dataset")
    if resolved(config, "data"):
        require(
            not is_changed, "The settings of a dataset do not apply to your own file. Remove them."
        )
        return named_by_content(
            _builder(setup, lexicon).build(resolved(config, "user_file"), "data")
        )
    is_trained = any(change.name.endswith(".train") for change in setup.request.changes)
    for setting in (name for name in OF_A_FILE if name != "numbering" or not is_trained):
        require(
            not resolved(config, setting), f"{setting}= needs data=, the file that it belongs to."
        )
    node, inventory = resolved(config, "dataset"), lexicon.inventory
    if is_carried := inventory.id != inventory.source.id == node.get("about", {}).get("inventory"):
        lexicon = lexicon_of(inventory.source, lexicon.language)
    for group, actual in (("inventory", lexicon.inventory.id), ("language", lexicon.language.code)):
        named = node.get("about", {}).get(group, actual)
        require(
            named == actual
            or (group not in setup.request.objects and named == setup.choices[group]),
            f"The {group} of {name} is {named}. Leave out {group}=, or give a file as data=.",
        )
    dataset: Dataset = replace(_builder(setup, lexicon).build(node, "dataset"), name=name)
    dataset = carried(dataset, inventory) if is_carried else dataset
    is_changed = is_changed and node != resolved(setup.defaults, "dataset", lenient=True)
    return named_by_content(dataset) if is_changed else dataset


def _builder(setup: Configuration, lexicon: Lexicon) -> Builder:
    given = {group: value for group, value in setup.request.objects.items() if group in RESOURCES}
    given |= {"inventory": lexicon.inventory, "language": lexicon.language}
    return Builder(
        setup.request.config_dirs,
        {
            group: (resolved(setup.config, group, lenient=True), value)
            for group, value in given.items()
        },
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
