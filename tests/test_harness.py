import math

import pytest
import tiny

from wsdbench import WsdError, evaluate


class Fixed:
    def __init__(self, scores, count=6):
        self.scores = [scores] * count

    def score(self, documents):
        return self.scores


@pytest.mark.parametrize(
    ("scores", "sense", "backoffs"),
    [
        ([0, 1], 1, 0),
        ([2, 2], 0, 0),
        ([-math.inf, -9], 1, 0),
        (None, 0, 6),
        ([-math.inf] * 2, 0, 6),
    ],
)
def test_best_ties_and_back_off(dataset, scores, sense, backoffs):
    evaluation = evaluate(Fixed(scores), dataset)
    assert evaluation.answers["d0.t0"] == (tiny.key(f"bank.{sense}"),)
    assert evaluation.result.backoffs == backoffs


@pytest.mark.parametrize(
    "system", [Fixed([1]), Fixed([0, math.nan]), Fixed({"a": 1}), Fixed([0, 1], 5)]
)
def test_malformed_scores_are_explained(dataset, system):
    with pytest.raises(WsdError, match="Return"):
        evaluate(system, dataset)
