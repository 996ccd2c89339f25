"""One system on one dataset: its answers, and the result that scoring them gives."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from wsdbench import __version__
from wsdbench.config.loading import LoadedSystem, dataset_version
from wsdbench.errors import WsdError
from wsdbench.harness import decide
from wsdbench.report.results import Result, pack
from wsdbench.resources.cache import BuildClock, digest
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.scoring.breakdowns import breakdowns_of, coarse_f1
from wsdbench.scoring.keys import Answers, Keys
from wsdbench.scoring.metrics import Judged, judge, scores_of
from wsdbench.scoring.significance import UNANSWERED
from wsdbench.task import Dataset, lemma_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Evaluation:
    """`name` is the system's, with a suffix if a setting was changed. No gold means no result."""

    name: str
    answers: Keys = field(repr=False)
    result: Result | None

    @property
    def scores(self) -> dict[str, float]:
        return self.scored().scores

    def scored(self) -> Result:
        if self.result is None:
            raise WsdError(
                "This dataset has no gold, so there are answers but no scores. Give it some."
            )
        return self.result


def run(
    loaded: LoadedSystem, dataset: Dataset, backoff: bool = True, coarse: bool = False
) -> Evaluation:
    start, building = time.perf_counter(), BuildClock.seconds
    decisions = decide(loaded.system, dataset.documents, backoff, winners_only=True)
    seconds = time.perf_counter() - start - (BuildClock.seconds - building)

    answers = {choice.instance.id: (choice.sense.key,) for choice in decisions if choice.sense}
    if lacking := [choice.instance for choice in decisions if not choice.instance.senses]:
        shown = ", ".join(f"{i.id} ({i.token.lemma}, {i.token.pos})" for i in lacking[:10])
        log.warning("Not in WordNet, so not answered (%d): %s", len(lacking), shown)
    entry = entry_of(loaded, backoff)
    if not dataset.gold:
        return Evaluation(entry["name"], answers, None)
    result = replace(
        score(entry, dataset, answers, coarse),
        origin="run",
        backoffs=sum(choice.backed_off for choice in decisions),
        not_in_wordnet=len(lacking),
        extra_ids=None,
        seconds=round(seconds, 3),
    )
    return Evaluation(entry["name"], answers, result)


def entry_of(loaded: LoadedSystem, backoff: bool) -> dict[str, Any]:
    """What a result says about its system."""
    changed = loaded.changed | ({} if backoff else {"backoff": False})
    resources = {"wordnet": load_wordnet().version, **loaded.resources}
    # Two files of one name must not share a row.
    touched = {part for name in changed for part in name.split(".")}
    exchanged = {name: version for name, version in resources.items() if name in touched}
    exchanged |= {"hidden": loaded.hidden_changes} if loaded.hidden_changes else {}
    suffix = f"-{digest(changed, exchanged)[:8]}" if changed else ""
    return {
        "name": loaded.name + suffix,
        **loaded.about,
        "settings": loaded.settings | {"backoff": backoff},
        "changed": changed,
        "resources": resources,
    }


def outside_entry(name: str, about: dict[str, Any]) -> dict[str, Any]:
    """What a result says about a system that ran elsewhere."""
    return {"name": name, **about, "settings": {}, "changed": {}, "resources": {}}


def score(
    system: dict[str, Any], dataset: Dataset, answers: Answers, coarse: bool = False
) -> Result:
    """The one scorer, for our answers and anyone's."""
    extra = [name for name in answers if name not in dataset.gold]
    if extra and len(extra) == len(answers):
        raise WsdError(
            f"No answer's id is in the gold: the answers have {extra[0]}, the gold has "
            f"{next(iter(dataset.gold))}. Score against the dataset that was answered."
        )
    wordnet, judged = load_wordnet(), judge(dataset.gold, answers)
    _require_same_words(judged, dataset.name)
    described = describe(dataset)
    system = system | {"answers": digest([item.answer for item in judged])}
    breakdowns: dict[str, Any] = breakdowns_of(judged, dataset, wordnet)
    return Result(
        origin="re-scored",
        signature=_signature(system, described),
        system=system,
        dataset=described,
        scores=scores_of(judged),
        **breakdowns,
        coarse_f1=coarse_f1(judged, wordnet) if coarse else None,
        answered=len(answers) - len(extra),
        extra_ids=len(extra),
        outcomes=pack(np.array([item.credit if item.answer else UNANSWERED for item in judged])),
    )


def _require_same_words(judged: Sequence[Judged], dataset: str) -> None:
    """Datasets reuse each other's ids, so answers to one would earn a score on another."""
    answered = [item for item in judged if item.answer]
    strange = [
        item
        for item in answered
        if {*map(lemma_of, item.answer)}.isdisjoint(map(lemma_of, item.gold))
    ]
    if 2 * len(strange) > len(answered):
        item = strange[0]
        raise WsdError(
            f"The answers are for other words than those of {dataset}: {len(strange):,} of "
            f"{len(answered):,} are, such as {lemma_of(next(iter(item.answer)))} for {item.id}, "
            f"which is {item.lemma}. Score against the dataset that was answered."
        )


def describe(dataset: Dataset) -> dict[str, Any]:
    """What a result says about its dataset."""
    ids = sorted(dataset.gold)
    parts = {
        name: {
            "role": part.role,
            "domain": part.domain,
            "members": pack(np.array([name in part.ids for name in ids])),
        }
        for name, part in dataset.parts.items()
        if not part.ids.isdisjoint(ids)
    }
    return {
        "name": dataset.name,
        "version": dataset_version(dataset),
        "instances": len(ids),
        "role": dataset.role,
        "lexical_sample": dataset.lexical_sample,
        "parts": parts,
    }


def _signature(system: dict[str, Any], dataset: dict[str, Any]) -> str:
    fields = [f"wsdbench:{__version__}", f"system:{system['name']}"]
    fields += [f"settings:{digest(system['settings'])[:8]}"] if system["settings"] else []
    fields += [f"{name}={value}" for name, value in system["changed"].items()]
    fields += [f"data:{dataset['name']}@{dataset['version'][:8]}"]
    fields += [f"{name}:{version[:8]}" for name, version in system["resources"].items()]
    # Where the settings do not tell all, as of a system that ran elsewhere, the answers must.
    is_told = (
        system["settings"] and "class" in system and "custom" not in system["changed"].values()
    )
    fields += [] if is_told else [f"answers:{system['answers'][:8]}"]
    return "|".join(fields)
