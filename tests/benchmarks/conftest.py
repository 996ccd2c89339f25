"""Each benchmark notes figures beside their targets. None asserts a time."""

import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pytest

from wsdbench.report.table import Table

NOTES, GRID = [], defaultdict(dict)
# A child's peak memory would otherwise start from that of this large process.
MEASURED = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.real)


def pytest_terminal_summary(terminalreporter):
    tables = [Table(["work", "measured", "figure", "target"], NOTES)] if NOTES else []
    for title in dict.fromkeys(title for title, _ in GRID):
        columns = {name: cells for (table, name), cells in GRID.items() if table == title}
        systems = sorted({system for cells in columns.values() for system in cells})
        rows = [[name, *(cells.get(name, "") for cells in columns.values())] for name in systems]
        tables.append(Table([title, *columns], rows))
    for table in tables:
        terminalreporter.write(f"\n{table.text()}\n")


@pytest.fixture(scope="session")
def grid():
    """`grid[table, column][system]` is a cell of the summary."""
    return GRID


@pytest.fixture(scope="session")
def note():
    return lambda *cells: NOTES.append([*cells, "", ""][:4])


@pytest.fixture
def best(benchmark):
    """The least of a few timings, after a call that warms the caches."""

    def run(function, rounds=3):
        benchmark.pedantic(function, rounds=rounds, warmup_rounds=1)
        return benchmark.stats.stats.min

    return run


@pytest.fixture(scope="session")
def timed():
    def run(function):
        start = time.perf_counter()
        value = function()
        return time.perf_counter() - start, value

    return run


@pytest.fixture(scope="session")
def python():
    """The cost of the quickest of a few runs of Python with these arguments."""

    def run(*arguments, rounds=1):
        command = [sys.executable, "-c", MEASURED, sys.executable, *map(str, arguments)]
        outputs = (subprocess.check_output(command, text=True) for _ in range(rounds))
        return min(Cost(*map(float, output.split())) for output in outputs)

    return run
