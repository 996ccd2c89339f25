"""Fusion with its encoders tuned on SemCor, and with one more signal: SemCor's examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from wsdbench.config.needs import require_met
from wsdbench.errors import UnmetNeedError
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.resources.semcor import Semcor
from wsdbench.task import Sense

from ..fusion import SIGNALS, Fusion
from ..space_fitting import FittedSpace
from .tuning import part_of_tuning

if TYPE_CHECKING:
    from ...graph.ppr import PersonalizedPageRank

# SemCor's labels are noisy, so weights that are fitted partly on them are too unsure elsewhere.
TEMPERATURE = 0.9  # chosen on se7 and koeling_dev


@dataclass(frozen=True)
class FusionSemcor(Fusion):
    signal_names: ClassVar[tuple[str, ...]] = (*SIGNALS, "examples")

    @property
    def walk(self) -> "PersonalizedPageRank | None":
        """Without SyntagNet's edges, the graph tells little that the examples do not."""
        return self.ppr if self.syntagnet else None

    def confidence(self, senses: Sequence[Sense], scores: Array) -> float:
        return super().confidence(senses, scores / TEMPERATURE)

    @property
    def fitted_spaces(self) -> list[FittedSpace]:
        return [replace(space, use_tuning=True) for space in super().fitted_spaces]

    def require_fitted(self) -> None:
        if not all(space.tuning_version for space in self.fitted_spaces):
            raise UnmetNeedError(
                "fusion_semcor needs a tuning, and none ships for this encoder. Make one with "
                "`wsdbench fit` and the same encoder=, and add system.checkpoint=FOLDER."
            )

    @property
    def tuned_on(self) -> dict[str, str]:
        if self.train and (tuning := self.fitted_spaces[0].tuning):  # which needs no SemCor
            return {"semcor": tuning.semcor}
        return {"semcor": Semcor(self.inventory, self.language).version}

    @property
    def tuned_sentences(self) -> Array:
        tunings = (space.tuning for space in self.fitted_spaces)
        return np.concatenate([np.zeros(0, np.uint64), *(t.sentences for t in tunings if t)])

    def learn(self) -> dict[str, Arrays]:
        """The examples of `train`; or else a new tuning of each encoder."""
        if self.train:
            self.require_fitted()
            return super().learn()
        require_met("Fitting fusion_semcor", ["torch"], self.lexicon, {})
        from .fitting import Design, fit_tuning

        parts = dict[str, Arrays]()
        for fitted in self.fitted_spaces:
            parts[fitted.part] = fitted.arrays()
            parts[part_of_tuning(fitted.encoder)] = fit_tuning(fitted, Design())
        return parts
