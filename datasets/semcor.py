"""A few of SemCor's documents, for trying a system when there is no evaluation data."""

from wsdbench.inventory import Inventory
from wsdbench.language import Language
from wsdbench.resources.semcor import Semcor
from wsdbench.task import Dataset


def sample(files: list[str], inventory: Inventory, language: Language) -> Dataset:
    return Semcor(inventory, language).read(files)
