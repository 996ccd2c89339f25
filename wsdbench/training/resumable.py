"""Training a PyTorch module, with its progress kept in the cache."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save

from wsdbench.plumbing.files import write_bytes
from wsdbench.plumbing.progress import progress
from wsdbench.storage.fingerprints import Library, fingerprint
from wsdbench.storage.location import ReadOnlyCacheError, cache_root, writing
from wsdbench.storage.sharing import share

SECONDS_BETWEEN_SAVES = 60


def take_steps(
    name: str,
    module: Any,
    optimiser: Any,
    step: Callable[[int], None],
    count: int,
    *dependencies: object,
) -> None:
    """Call `step` with each number below `count`, or with those that an earlier run did not reach.
    All that a step changes must be in the module's state or the optimiser's."""
    key = fingerprint(step, count, Library("torch"), *dependencies)
    path = cache_root() / f"{name}-{key}.safetensors"
    first, saved_at = _restore(path, module, optimiser), time.monotonic()
    for number in progress(range(first, count), f"Training {name}"):
        torch.manual_seed(number)  # so that an interruption changes nothing
        step(number)
        if number + 1 == count or time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
            _save(path, module, optimiser, number + 1)
            saved_at = time.monotonic()


def _save(path: Path, module: Any, optimiser: Any, steps: int) -> None:
    tensors = {f"module {name}": tensor for name, tensor in module.state_dict().items()}
    for number, state in optimiser.state_dict()["state"].items():
        tensors |= {f"{number} {name}": tensor for name, tensor in state.items()}
    content = save({"steps taken": torch.tensor(steps)} | tensors)
    with suppress(ReadOnlyCacheError), writing(path):
        write_bytes(path, [content])
        share(path)


def _restore(path: Path, module: Any, optimiser: Any) -> int:
    """Gives the number of steps that were taken."""
    try:
        tensors = load(path.read_bytes())
    except (OSError, SafetensorError):
        return 0
    owners = dict[str, dict[str, Any]]()
    for full_name, tensor in tensors.items():
        owner, name = full_name.split(" ")
        owners.setdefault(owner, {})[name] = tensor
    module.load_state_dict(owners["module"])
    state = {int(owner): own for owner, own in owners.items() if owner.isdigit()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return int(owners["steps"]["taken"])
