"""The one index of words, senses, glosses and relations. It knows no source: each has a builder."""

from wsdbench.inventory.building import build_index
from wsdbench.inventory.entries import RELATIONS, SenseEntry, SynsetEntry
from wsdbench.inventory.index import Inventory
from wsdbench.inventory.naming import Naming

__all__ = ["RELATIONS", "Inventory", "Naming", "SenseEntry", "SynsetEntry", "build_index"]
