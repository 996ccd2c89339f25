"""Systems are handed the tiny inventory, except in a `real` test."""

from functools import cache, partial

import pytest
import tiny

from wsdbench import load_dataset, load_system

built_once = cache(tiny.inventory)


@pytest.fixture
def inventory():
    return built_once()


@pytest.fixture
def load(inventory):
    return partial(load_system, inventory=inventory)


@pytest.fixture
def dataset(data, inventory):
    return load_dataset("tiny.data.xml", "tiny.gold.key.txt", inventory=inventory)
