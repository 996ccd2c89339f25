"""How likely each sense is before the context is read."""

from collections.abc import Sequence

from wsdbench.task import Sense


def sense_prior(senses: Sequence[Sense], alpha: float = 1.0) -> list[float]:
    """WordNet's counts, each raised by `alpha`, as probabilities."""
    counts = [sense.count + alpha for sense in senses]
    total = sum(counts)
    return [count / total for count in counts] if total else [1 / len(senses)] * len(senses)
