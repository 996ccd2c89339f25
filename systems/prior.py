"""How likely each sense is before the context is read."""

from collections.abc import Sequence

from wsdbench.task import Sense


def sense_prior(senses: Sequence[Sense], alpha: float = 1.0) -> list[float]:
    """WordNet's counts, each raised by `alpha`, as probabilities."""
    total = sum(sense.count for sense in senses) + alpha * len(senses)
    return [(sense.count + alpha) / total if total else 1 / len(senses) for sense in senses]
