"""Fitting a tuning, with PyTorch, so that it does not learn that unlabelled senses are wrong.

Three things see to that. A use never sees the examples or the counts of its own document, so its
sense often has none, as on new text. The counts are added to the scores, so that the network need
not learn them. And the change to a vector is paid for by its size.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn import Parameter, ParameterDict, functional

from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.ragged import joined_ranges, row_of_each_value, starts_of
from wsdbench.plumbing.string_table import StringTable
from wsdbench.resources.semcor import Semcor
from wsdbench.scoring.overlap import labelled_sentences, sentence_hashes
from wsdbench.training.resumable import take_steps

from ...shared.normalising import unit
from ..space_fitting import FittedSpace
from .material import FURTHER_LAYERS, LEAST_EXAMPLES, Material, material_of, sense_vectors
from .tuning import HALF, place_or_last

RANK = 128
COSINE, LEARNED, COUNT = 24, 8.5, 0.8  # the other signals' weights while it learns
COMMON = 30  # a word with more uses than this is weighed down
BATCH = 576
FIRST_GATES = ((0.5, -0.7, 0.0), (0.1, 0.0, 0.0))  # in tens, as they are learned
LEVELS = 64  # of a stored direction's coordinates, to each unit


@dataclass(frozen=True)
class Design:
    """The defaults are what ships. `wsdbench study tuning` compares others."""

    layers: tuple[int, ...] = FURTHER_LAYERS  # or some of them
    change: bool = True
    examples: bool = True
    tie: float = 0.3  # the price of a change's squared length
    epochs: int = 2


def fit_tuning(fitted: FittedSpace, design: Design, with_held_out: bool = True) -> Arrays:
    """The network never sees the held-out documents. Their examples may be added afterwards."""
    inventory = fitted.lexicon.inventory
    semcor = Semcor(inventory, fitted.lexicon.language)
    dataset = semcor.whole()
    material = material_of(fitted, dataset, semcor.fingerprint, design.layers)
    trainer = _Trainer(fitted, material, design)
    dependencies = semcor, fitted.encoder, fitted.version, fitted.use_table, repr(design)
    steps = len(trainer.batches)
    take_steps("tuning", trainer.learned, trainer.optimiser, trainer.step, steps, *dependencies)

    learned = {name: value.numpy(force=True) for name, value in trainer.learned.items()}
    rows = np.flatnonzero(with_held_out | ~material.is_held_out)
    senses, place, counts = np.unique(material.gold[rows], return_inverse=True, return_counts=True)
    sums = _sums(material.features, rows, place) @ learned["narrowing"]
    return {
        "layers": np.array(material.layers),
        "centres": material.centres,
        "spreads": material.spreads,
        **{name: learned[name].astype(np.float16) for name in ("down", "up", "narrowing")},
        "gates": 10 * learned["gates"],
        **StringTable.pack("senses", [inventory.sense_ids[sense] for sense in senses.tolist()]),
        "directions": np.rint(LEVELS * unit(sums)).astype(np.int8),
        "lengths": np.linalg.norm(sums, axis=1).astype(np.float16),
        "counts": counts.astype(np.int32),
        "semcor": np.array(semcor.version),
        "sentences": np.unique(sentence_hashes(one for one, _ in labelled_sentences(dataset))),
    }


class _OtherDocuments:
    """The examples of each group of senses, less those of any one document."""

    def __init__(self, material: Material, rows: Array, group_of: Array) -> None:
        self._group_of, self._size = group_of, int(group_of.max()) + 1
        groups = group_of[material.gold[rows]].astype(np.int64)
        self._whole = self._tally(material, rows, groups)
        self._own = self._tally(material, rows, material.document[rows] * self._size + groups)

    def of(self, senses: Array, documents: Array) -> tuple[Array, Any]:
        """Their number; and where that is not 0, their sum."""
        groups = self._group_of[senses]
        whole = place_or_last(groups, self._whole[0])
        own = place_or_last(documents * self._size + groups, self._own[0])
        counts = self._whole[1][whole] - self._own[1][own]
        return counts, self._whole[2][whole[counts > 0]] - self._own[2][own[counts > 0]]

    @staticmethod
    def _tally(material: Material, rows: Array, keys: Array) -> tuple[Array, Array, Any]:
        """The keys, each one's count, and its sum. The last count and sum are of no key."""
        distinct, place, counts = np.unique(keys, return_inverse=True, return_counts=True)
        sums = _sums(material.features, rows, place)
        return distinct, np.r_[counts, 0], functional.pad(torch.from_numpy(sums), (0, 0, 0, 1))


class _Trainer:
    def __init__(self, fitted: FittedSpace, material: Material, design: Design) -> None:
        self._material, self._design = material, design
        inventory, space = fitted.lexicon.inventory, fitted.load()
        rows, self._starts = np.flatnonzero(~material.is_held_out), inventory.word_synsets.starts
        groupings = np.arange(self._starts[-1]), inventory.word_synsets.values
        self._pools = [_OtherDocuments(material, rows, group_of) for group_of in groupings]
        uses = np.bincount(material.word[rows], minlength=len(inventory.words))
        self._importance = np.sqrt(COMMON / uses.clip(COMMON), dtype=np.float32)
        rows = rows[uses[material.word[rows]] >= LEAST_EXAMPLES]
        words = np.unique(material.word[rows])
        self._senses = joined_ranges(self._starts[words], np.diff(self._starts)[words])
        self._vectors = torch.from_numpy(sense_vectors(fitted, words))
        self._mapped = self._vectors @ torch.from_numpy(space.right)
        self._left, self._layers = torch.from_numpy(space.left), len(space.directions)

        random = np.random.default_rng(0)
        orders = [random.permutation(rows) for _ in range(design.epochs)]
        self.batches = np.array_split(
            np.concatenate(orders), design.epochs * len(rows) // BATCH + 1
        )
        rank = min(RANK, len(space.left) // 4)
        first = {
            "down": random.normal(size=(material.features.shape[1], rank)) / 40,
            "up": np.zeros((rank, len(space.left))),
            "narrowing": _within_words(material, rows[::8])[:, -rank:],
            "gates": np.array(FIRST_GATES) * design.examples,
        }
        self.learned = ParameterDict(
            {
                name: Parameter(torch.tensor(np.ascontiguousarray(value, np.float32)))
                for name, value in first.items()
            }
        )
        rates = {"down": 1e-3, "up": 1e-3 * design.change}
        rates |= {"narrowing": 5e-4, "gates": 1e-2 * design.examples}
        groups = [{"params": [self.learned[name]], "peak": rate} for name, rate in rates.items()]
        self.optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98))

    def step(self, number: int) -> None:
        done = (number + 0.5) / len(self.batches)
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * min(done / 0.05, (1 - done) / 0.95)
        self.optimiser.zero_grad()
        self._loss(self.batches[number]).backward()
        self.optimiser.step()

    def scores(self, rows: Array) -> tuple[Any, Any]:
        """For each use: its senses' scores, padded with minus infinity; and its vector's change."""
        firsts = self._starts[self._material.word[rows]]
        sizes = self._starts[self._material.word[rows] + 1] - firsts
        senses, owner = joined_ranges(firsts, sizes), row_of_each_value(starts_of(sizes))
        features = torch.from_numpy(self._material.features[rows]).float()
        change = features @ self.learned["down"] @ self.learned["up"]
        contexts = features[:, : change.shape[1]] + change
        places = self._senses.searchsorted(senses)
        cosines = (contexts[owner] * self._vectors[places]).sum(1) / self._layers
        learned = ((contexts @ self._left)[owner] * self._mapped[places]).sum(1)
        scores = COSINE * cosines + LEARNED * learned

        narrowing, documents = self.learned["narrowing"], self._material.document[rows][owner]
        narrow = functional.normalize(features @ narrowing)[owner]
        found = [pool.of(senses, documents) for pool in self._pools]
        for (counts, sums), gates in zip(found, 10 * self.learned["gates"], strict=True):
            some = torch.from_numpy(np.flatnonzero(counts))
            nearness = (functional.normalize(sums @ narrowing) * narrow[some]).sum(1)
            gated = gates[0] * nearness + gates[1] * cosines[some] + gates[2]
            shares = torch.from_numpy(counts / (counts + HALF)).float()[some]
            scores = scores.index_add(0, some, shares * gated)
        scores = scores + torch.from_numpy(COUNT * np.log1p(found[0][0])).float()

        padded = torch.full((len(rows), int(sizes.max())), -torch.inf)
        padded[owner, senses - firsts[owner]] = scores
        return padded, change

    def _loss(self, rows: Array) -> Any:
        (scores, change), word = self.scores(rows), self._material.word[rows]
        gold = torch.from_numpy(self._material.gold[rows] - self._starts[word])
        losses = functional.cross_entropy(scores, gold, reduction="none")
        losses = losses + self._design.tie * (change**2).sum(1)
        return losses @ torch.from_numpy(self._importance[word]) / BATCH


def _sums(features: Array, rows: Array, groups: Array) -> Array:
    """Of these rows, for each group from 0."""
    members = csr_array((np.ones(len(rows), np.float32), (groups, np.arange(len(rows)))))
    columns = np.array_split(np.arange(features.shape[1]), 8)  # so that little is float32 at once
    return np.hstack([members @ features[rows, a[0] : a[-1] + 1].astype("f4") for a in columns])


def _within_words(material: Material, rows: Array) -> Array:
    """The directions in which the uses of one word differ, from the least to the most."""
    _, word, counts = np.unique(material.word[rows], return_inverse=True, return_counts=True)
    means = _sums(material.features, rows, word) / counts[:, None].astype(np.float32)
    differences = material.features[rows] - 0.7 * means[word]  # a word's only use still counts
    return np.asarray(np.linalg.eigh(differences.T @ differences)[1])
