"""A few of SemCor's documents, for trying a system when there is no evaluation data."""

from wsdbench.resources.semcor import Semcor
from wsdbench.task import Dataset


def sample(files: list[str]) -> Dataset:
    return Semcor().read(files)
