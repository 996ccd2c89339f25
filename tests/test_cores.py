from itertools import count, islice

import pytest

from wsdbench.plumbing.cores import AHEAD, core_count, map_on_cores


def test_outcomes_keep_their_order_and_few_items_are_taken_ahead():
    items = count()
    assert list(islice(map_on_cores(str, items), 100)) == list(map(str, range(100)))
    assert next(items) <= 100 + AHEAD * core_count()


def test_a_failure_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_on_cores(lambda number: 1 / number, [2, 1, 0, 1]))
