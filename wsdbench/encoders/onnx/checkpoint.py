"""A checkpoint's tensors, under BERT's names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from wsdbench.errors import WsdError
from wsdbench.plumbing.arrays import Array

WORDS = "embeddings.word_embeddings.weight"
POSITIONS = "embeddings.position_embeddings.weight"
# MPNet's names for BERT's tensors, and the names in old checkpoints.
_RENAMED = {
    r"attn\.q\b": "self.query",
    r"attn\.k\b": "self.key",
    r"attn\.v\b": "self.value",
    r"attn\.o\b": "output.dense",
    r"attention\.LayerNorm": "attention.output.LayerNorm",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
}


def read_tensors(weights: Path) -> dict[str, Array]:
    import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16)

    with _opened(weights) as (file, stored_names):
        return {
            name: file.get_tensor(stored).astype(np.float32, copy=False)
            for name, stored in stored_names.items()
        }


def position_count(weights: Path) -> int:
    with _opened(weights) as (file, stored_names):
        return int(file.get_slice(stored_names[POSITIONS]).get_shape()[0])


@contextmanager
def _opened(weights: Path) -> Iterator[tuple[Any, dict[str, str]]]:
    """The file, and the name there of each of the encoder's tensors."""
    try:
        with safe_open(weights, "np") as file:
            names = list(file.keys())
            # A model with a head holds its encoder under a prefix, such as `bert.`.
            prefixes = [name.removesuffix(WORDS) for name in names if name.endswith(WORDS)]
            if len(prefixes) != 1 or prefixes[0] + POSITIONS not in names:
                raise WsdError(
                    f"{weights} does not hold one encoder with BERT's names for its tensors, such "
                    f"as {WORDS}. Choose another encoder."
                )
            inner = (name for name in names if name.startswith(prefixes[0]))
            yield file, {_renamed(name.removeprefix(prefixes[0])): name for name in inner}
    except (SafetensorError, OSError, TypeError) as error:
        raise WsdError(f"Cannot read {weights} ({error}). Get the whole file again.") from error


def _renamed(name: str) -> str:
    for pattern, replacement in _RENAMED.items():
        name = re.sub(pattern, replacement, name)
    return name
