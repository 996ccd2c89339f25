"""From a system's scores to answers: ties and back-off, the same for every system."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wsdbench.errors import WsdError
from wsdbench.plumbing.arrays import Array
from wsdbench.task import Document, Instance, PruningSystem, Scores, Sense, System, instances_of


@dataclass(frozen=True, slots=True)
class Decision:
    """`scores` is None if the system had no opinion, or there was nothing to choose between."""

    instance: Instance
    sense: Sense | None
    scores: Array | None

    @property
    def backed_off(self) -> bool:
        return self.scores is None and len(self.instance.senses) > 1


def decide(
    system: System, documents: Sequence[Document], backoff: bool = True, winners_only: bool = False
) -> list[Decision]:
    """A decision for each instance, in order. The system sees only the ambiguous ones."""
    ambiguous = ambiguous_only(documents)
    expected = sum(len(document.instances) for document in ambiguous)
    if not expected:
        scores = []
    elif winners_only and isinstance(system, PruningSystem):
        scores = list(system.score_winners(ambiguous))
    else:
        scores = list(system.score(ambiguous))
    if len(scores) != expected:
        raise WsdError(
            f"{type(system).__name__}.score returned {len(scores)} items for {expected} instances. "
            "Return one for each instance, in order."
        )
    remaining = iter(scores)
    decisions = []
    for instance in instances_of(documents):
        row = _checked(next(remaining), instance) if len(instance.senses) > 1 else None
        if row is not None:
            sense = instance.senses[row.argmax()]  # the first of the best, in the inventory's order
        elif len(instance.senses) == 1 or (instance.senses and backoff):
            sense = instance.senses[0]
        else:
            sense = None
        decisions.append(Decision(instance, sense, row))
    return decisions


def ambiguous_only(documents: Sequence[Document]) -> list[Document]:
    return [
        replace(document, instances=tuple(i for i in document.instances if len(i.senses) > 1))
        for document in documents
    ]


def _checked(scores: Scores, instance: Instance) -> Array | None:
    if scores is None:
        return None
    try:
        values = np.asarray(scores, np.float64)
    except (TypeError, ValueError):
        values = np.empty(0)
    # A NaN anywhere is what argmax finds.
    if values.shape != (len(instance.senses),) or math.isnan(best := values.item(values.argmax())):
        raise WsdError(
            f"The system scored {instance.id} as {str(scores)[:80]}. Return a number for each of "
            f"its {len(instance.senses)} senses, none of them NaN, or None for no opinion."
        )
    return values if best > -np.inf else None
