import numpy as np
import pytest
from scipy import stats

from wsdbench.scoring.significance import UNANSWERED, holm, interval, paired_p_value


def f1(outcomes, axis=-1):
    precision = np.maximum(outcomes, 0).sum(axis) / (outcomes >= 0).sum(axis)
    recall = np.maximum(outcomes, 0).mean(axis)
    return 200 * precision * recall / (precision + recall)


def outcomes(seed, size=600):
    return np.random.default_rng(seed).choice(
        [UNANSWERED, 0, 0.5, 1], size, p=[0.1, 0.25, 0.05, 0.6]
    )


@pytest.mark.parametrize("seed", range(3))
def test_intervals_and_p_values_agree_with_scipy(seed):
    first, second = outcomes(seed), outcomes(seed + 10)
    theirs = stats.bootstrap([first], f1, method="percentile", random_state=0).confidence_interval
    assert interval(first) == pytest.approx(tuple(theirs), abs=0.2)
    test = stats.permutation_test(
        [first, second],
        lambda a, b, axis: f1(a, axis) - f1(b, axis),
        permutation_type="samples",
        random_state=0,
    )
    assert paired_p_value(first, second) == pytest.approx(test.pvalue, abs=0.025)


def test_right_or_wrong_outcomes_give_the_sign_test():
    first, second = np.repeat([[1.0, 0, 1], [0, 1, 1]], [40, 24, 300], axis=1)
    assert paired_p_value(first, second) == pytest.approx(stats.binomtest(40, 64).pvalue, abs=0.007)


def test_a_system_against_itself_is_never_significant():
    assert paired_p_value(outcomes(0), outcomes(0)) == 1


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([]) == []
