"""The terms of a system, which follow from those of the resources that its config names."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from wsdbench.declaration import UNKNOWN, about_of, configs_in, switched_on


class Terms(NamedTuple):
    """`licences` has each resource's, by its title."""

    licences: dict[str, str]
    non_commercial: bool


def terms_of(node: Mapping[str, Any], resource_names: Collection[str]) -> Terms:
    """Of a system's config and all the configs inside it. A user's class, and a setting with one of
    `resource_names`, have unknown terms unless they declare some."""
    licences, non_commercial = dict[str, str](), False
    for setting, config in configs_in(node):
        about = about_of(config)
        used = [name for name in switched_on(about.get("uses")) if name.lower() in _table()]
        for name in [*switched_on(about.get("terms")), *used]:
            entry = _table().get(name.lower())
            # The name of what we do not know may be a path on the user's machine.
            licences[entry["title"] if entry else setting] = entry["licence"] if entry else UNKNOWN
            non_commercial |= bool(entry and not entry["commercial"])
        is_ours = str(config.get("_target_")).startswith("wsdbench.")
        if about.get("non_commercial"):
            licences[setting], non_commercial = "non-commercial", True
        elif "terms" not in about and "non_commercial" in about:
            licences.setdefault(setting, "open, as declared")
        elif "terms" not in about and (setting in resource_names or not is_ours):
            licences[setting] = UNKNOWN
    return Terms(licences, non_commercial)


@cache
def _table() -> dict[str, dict[str, Any]]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    return {name.lower(): entry for name, entry in yaml.safe_load(text).items()}
