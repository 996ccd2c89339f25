"""The sequence tagger of Raganato, Delli Bovi and Navigli (2017). `bilstm_network.py` has the
network, so that PyTorch is imported only when it is needed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wsdbench.api import load_dataset
from wsdbench.errors import require, require_at_least
from wsdbench.evaluation import dataset_version
from wsdbench.harness import ambiguous_only, decide
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.string_table import StringTable
from wsdbench.resources.vectors import Vectors
from wsdbench.task import Dataset, Document, Instance, Scores, Token
from wsdbench.training.labelled import is_name

from ..shared.supervised import Supervised

if TYPE_CHECKING:
    from .bilstm_network import Network, Sentence


@dataclass(frozen=True)
class BiLstm(Supervised):
    vectors: Vectors
    units: int
    epochs: int
    stop_on: str | None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_at_least(1, units=self.units, epochs=self.epochs)

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        return self._saved.score(documents)

    @property
    def fitted_with(self) -> Mapping[str, object]:
        return {"vectors": self.vectors.version, "units": self.units}

    @property
    def developed_on(self) -> dict[str, str]:
        return {data.name: dataset_version(data)} if (data := self._development) else {}

    def learn(self) -> dict[str, Arrays]:
        from .bilstm_network import Network, train

        counts = Counter(
            self.inventory.senses(*word.rsplit(" ", 1))[example.sense].key
            for word in sorted(self.labelled.words)
            for example in self.labelled.examples(word)
        )
        classes = dict[str | None, int]()
        tagger = _Tagger(self.vectors, list(counts))
        sentences = [s for data in self.labelled.datasets() for s in tagger.lessons(data, classes)]

        def accuracy(network: Network) -> float:
            if not (data := self._development):
                return 0
            trial = _Tagger(self.vectors, list(counts), network)
            decisions = decide(trial, ambiguous_only(data.documents))
            return sum(
                d.sense.key in data.gold.get(d.instance.id, ()) for d in decisions if d.sense
            )

        sizes = self.vectors.matrix.shape[1], self.units, len(classes)
        dependencies = BiLstm, self.labelled, self.vectors, self.units, self.developed_on
        weights = train(sizes, [*counts.values()], sentences, self.epochs, accuracy, dependencies)
        return {"network": weights, "outputs": StringTable.pack("senses", list(counts))}

    @cached_property
    def _development(self) -> Dataset | None:
        if not self.stop_on:
            return None
        data = load_dataset(self.stop_on)
        require(data.gold, f"{self.stop_on} has no gold to choose an epoch by. Give stop_on=null.")
        return data

    @cached_property
    def _saved(self) -> "_Tagger":
        from .bilstm_network import Network

        senses = list(StringTable(self.part("outputs"), "senses"))
        return _Tagger(self.vectors, senses, Network.from_arrays(self.part("network")))


class _Tagger:
    """From documents to the network's terms. It has an output for each sense that had examples."""

    def __init__(
        self, vectors: Vectors, senses: Sequence[str], network: "Network | None" = None
    ) -> None:
        self._vectors, self._network = vectors, network
        self._output_of = {name: output for output, name in enumerate(senses)}

    def score(self, documents: Sequence[Document]) -> list[Scores]:
        assert self._network
        groups = [(d, group) for d in documents for group in _by_sentence(d.instances)]
        sentences = [self._sentence(d.sentences[group[0].sentence], group) for d, group in groups]
        found = {
            id(instance): scores
            for (_, group), rows in zip(groups, self._network.scores(sentences), strict=True)
            for instance, scores in zip(group, rows, strict=True)
        }
        return [found[id(one)] for document in documents for one in document.instances]

    def lessons(self, data: Dataset, classes: dict[str | None, int]) -> Iterator["Sentence"]:
        """It numbers the lexicographers' files in `classes`, as it meets them."""
        inventory = data.inventory
        for document in data.documents:
            golds = {
                one.id: sense
                for one in document.instances
                if one.id in data.gold and not is_name(one.token)
                if (sense := next((s for s in one.senses if s.key in data.gold[one.id]), None))
            }
            for group in _by_sentence([one for one in document.instances if one.id in golds]):
                senses = [golds[one.id] for one in group]
                files = (inventory.naming.standard_names(inventory, s).supersense for s in senses)
                yield self._sentence(document.sentences[group[0].sentence], group)._replace(
                    gold=[one.senses.index(golds[one.id]) for one in group],
                    files=[classes.setdefault(name, len(classes)) for name in files],
                )

    def _sentence(self, tokens: Sequence[Token], instances: Sequence[Instance]) -> "Sentence":
        from .bilstm_network import Sentence

        def inputs() -> Array:
            words = [token.text.lower().replace("_", " ").split() or [""] for token in tokens]
            rows = self._vectors.unit(self._vectors.rows(w for parts in words for w in parts))
            sizes = np.array(list(map(len, words)))
            return np.asarray(np.add.reduceat(rows, sizes.cumsum() - sizes) / sizes[:, None], "f4")

        outputs = [[self._output_of.get(s.key, -1) for s in one.senses] for one in instances]
        return Sentence(len(tokens), inputs, [one.position for one in instances], outputs)


def _by_sentence(instances: Sequence[Instance]) -> list[list[Instance]]:
    groups = dict[int, list[Instance]]()
    for instance in instances:
        groups.setdefault(instance.sentence, []).append(instance)
    return list(groups.values())
