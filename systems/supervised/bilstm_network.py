"""Two bidirectional LSTM layers, attention over the sentence, and two outputs: the sense, and its
lexicographers' file."""

import copy
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.training.resumable import take_steps

BATCH = 2048  # tokens
RATE, DROPOUT = 2e-3, 0.4
INPUT_LENGTH = 6  # of a word's vector, which is about that of GloVe's

log = logging.getLogger(__name__)


class Sentence(NamedTuple):
    """The last four have an item for each instance. `outputs` has -1 for a sense with none."""

    length: int
    inputs: Callable[[], Array]
    positions: Sequence[int]
    outputs: Sequence[Sequence[int]]
    gold: Sequence[int] = ()
    files: Sequence[int] = ()


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, units: int, files: int, senses: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, units, 2, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.attention = nn.Linear(2 * units, 1, bias=False)
        self.files = nn.Linear(4 * units, files)
        self.senses = nn.Parameter(torch.zeros(senses, 4 * units))
        self.biases = nn.Parameter(torch.zeros(senses))

    @staticmethod
    def from_arrays(arrays: Arrays) -> "Network":
        gates, width = arrays["lstm.weight_ih_l0"].shape
        network = Network(width, gates // 4, len(arrays["files.bias"]), len(arrays["biases"]))
        network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        return network

    def forward(self, batch: Sequence[Sentence]) -> tuple[Any, Any]:
        """For each instance: its senses' scores, padded with minus infinity, and its files'."""
        inputs = INPUT_LENGTH * torch.from_numpy(np.stack([one.inputs() for one in batch]))
        with torch.autocast("cpu", enabled=self.training and _has_bfloat16()):
            states = self.lstm(functional.dropout(inputs, DROPOUT / 2, self.training))[0].float()
        whole = (self.attention(states.tanh()).softmax(dim=1) * states).sum(dim=1)
        owners = [at for at, one in enumerate(batch) for _ in one.positions]
        own = states[owners, [position for one in batch for position in one.positions]]
        features = functional.dropout(torch.cat([own, whole[owners]], 1), DROPOUT, self.training)

        outputs = [torch.tensor(row) for one in batch for row in one.outputs]
        padded = nn.utils.rnn.pad_sequence(outputs, batch_first=True, padding_value=-1)
        rows, columns = (padded >= 0).nonzero(as_tuple=True)
        senses = padded[rows, columns]
        found = (features[rows] * functional.embedding(senses, self.senses)).sum(1)
        scores = torch.full(padded.shape, -torch.inf)
        return scores.index_put((rows, columns), found + self.biases[senses]), self.files(features)

    def scores(self, sentences: Sequence[Sentence]) -> list[list[Array]]:
        """Of each instance of each sentence."""
        found = dict[int, list[Array]]()
        self.eval()
        for numbers in _batches(sentences, range(len(sentences))):
            with torch.inference_mode():
                rows = iter(self([sentences[number] for number in numbers])[0].numpy())
            found |= {n: [next(rows)[: len(o)] for o in sentences[n].outputs] for n in numbers}
        return [found[number] for number in range(len(sentences))]

    def loss(self, batch: Sequence[Sentence]) -> Any:
        self.train()
        scores, files = self(batch)
        gold = torch.tensor([place for one in batch for place in one.gold])
        has_choice = scores.isfinite().sum(1) > 1
        of_senses = functional.cross_entropy(scores[has_choice], gold[has_choice], reduction="sum")
        gold_files = torch.tensor([file for one in batch for file in one.files])
        return (of_senses + functional.cross_entropy(files, gold_files, reduction="sum")) / BATCH


def train(
    sizes: tuple[int, int, int],
    counts: Sequence[int],
    sentences: Sequence[Sentence],
    epochs: int,
    accuracy: Callable[[Network], float],
    dependencies: Sequence[object],
) -> Arrays:
    """The weights after the epoch with the best `accuracy`, or the last of those."""
    torch.manual_seed(0)
    network, random = Network(*sizes, len(counts)), np.random.default_rng(0)
    network.biases.data += torch.tensor(counts).log()
    state = nn.ModuleDict({"current": network, "best": copy.deepcopy(network)})
    state.register_buffer("record", torch.tensor(-1.0))
    optimiser = torch.optim.Adam(network.parameters(), RATE, fused=True)
    batches = list[list[int]]()
    for _ in range(epochs):
        epoch = _batches(sentences, random.permutation(len(sentences)).tolist())
        batches += [epoch[at] for at in random.permutation(len(epoch))]

    def step(number: int) -> None:
        optimiser.param_groups[0]["lr"] = RATE * min(1, 2 - 2 * number / len(batches))
        optimiser.zero_grad()
        network.loss([sentences[at] for at in batches[number]]).backward()
        optimiser.step()
        if (number + 1) % len(epoch) == 0 and (score := accuracy(network)) >= state.record:
            log.info("Keeping epoch %d", (number + 1) // len(epoch))
            state.record.fill_(score)
            state["best"].load_state_dict(network.state_dict())

    take_steps("bilstm", state, optimiser, step, len(batches), *dependencies)
    return {name: tensor.half().numpy() for name, tensor in state["best"].state_dict().items()}


def _batches(sentences: Sequence[Sentence], order: Iterable[int]) -> list[list[int]]:
    """Each has sentences of one length, so that nothing is padded."""
    by_length = defaultdict(list)
    for number in order:
        by_length[sentences[number].length].append(number)
    counts = {n: min(len(some), -(-n * len(some) // BATCH)) for n, some in by_length.items()}
    return [some[at :: counts[n]] for n, some in by_length.items() for at in range(counts[n])]


def _has_bfloat16() -> bool:
    """With it, products are several times as fast. Imitating it would be far slower."""
    can_tell = hasattr(torch.cpu, "get_capabilities")  # older versions cannot
    return can_tell and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
