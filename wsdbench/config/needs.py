"""What a system needs, and whether this run can give it that."""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from itertools import chain
from typing import TYPE_CHECKING, Any

from wsdbench.declaration import about_of, configs_in, learners_in, switched_on, training_of
from wsdbench.errors import UnmetNeedError, unknown

if TYPE_CHECKING:  # `list` needs no NumPy
    from wsdbench.language import Lexicon

WHEN_UNDECLARED = ("english", "wordnet")
_OF_THE_INVENTORY = {
    "counts": "sense counts",
    "definitions": "definitions",
    "examples": "usage examples",
    "relations": "relations between its synsets",
    "hierarchy": "one tree of hypernyms over its nouns",
}
_EXTRAS = ("torch",)
NEEDS = (*WHEN_UNDECLARED, "wordnet links", *_OF_THE_INVENTORY, "checkpoint", "endpoint", *_EXTRAS)


def needs_of(node: Mapping[str, Any]) -> list[str]:
    """Those of a system's config, and those of the configs inside it."""
    declared = node.get("about", {}).get("needs", list(WHEN_UNDECLARED))
    inner = (about_of(config).get("needs") for _, config in configs_in(node))
    of_training = ["wordnet"] if _is_trained_on_semcor(node) else []
    return list(dict.fromkeys(chain(switched_on(declared), *map(switched_on, inner), of_training)))


def _is_trained_on_semcor(node: Mapping[str, Any]) -> bool:
    return any("semcor" in training_of(learner) for _, learner in learners_in(node))


def require_met(
    system: str, needs: Iterable[str], lexicon: "Lexicon", settings: Mapping[str, Any]
) -> None:
    for need in map(str.lower, needs):
        if need not in NEEDS:
            raise unknown("need named", need, NEEDS)
        if lack := _lack(need, lexicon, settings):
            raise UnmetNeedError(f"{system} needs {lack}")


def _lack(need: str, lexicon: "Lexicon", settings: Mapping[str, Any]) -> str | None:
    """What is wanting, and the remedy."""
    inventory, language = lexicon.inventory, lexicon.language
    if need == "english" and language.code != "en":
        return f"English, and the language is {language.name}. Choose another system."
    if need == "wordnet" and inventory.id != "wordnet":
        instead = ", or give train=FILE" if _is_trained_on_semcor(settings) else ""
        return (
            f"WordNet 3.0, and the inventory is {inventory.title}. Choose another system{instead}."
        )
    if need == "wordnet links" and inventory.source.id != "wordnet":
        return (
            f"WordNet 3.0, or an inventory that is linked to it, and {inventory.title} is not. "
            "Choose another system."
        )
    if need in _OF_THE_INVENTORY and not inventory.has(need):
        return (
            f"an inventory with {_OF_THE_INVENTORY[need]}, which {inventory.title} lacks. "
            "Choose another system."
        )
    if need == "checkpoint" and not settings.get(need):
        return "a checkpoint. Make one with `wsdbench fit`, and add system.checkpoint=FOLDER."
    if need == "endpoint" and not settings.get("base_url"):
        return "its endpoint. Add system.base_url=..."
    if need in _EXTRAS and not find_spec(need):
        return f"the `{need}` extra. In the checkout, run: pip install '.[{need}]'"
    return None
