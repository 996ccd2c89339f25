from wsdbench.inventory import Inventory, SenseEntry, SynsetEntry, build_index

TERMS = [
    ("port", "harbour", "a town on the coast where ships load and unload their cargo"),
    ("port", "network", "a numbered endpoint on which a server listens for connections"),
    ("bug", "insect", "a small insect that crawls or flies"),
    ("bug", "defect", "a mistake in a computer program that makes it crash"),
]


def build() -> Inventory:
    synsets = [SynsetEntry(meaning, "NOUN", [word], gloss) for word, meaning, gloss in TERMS]
    senses = [SenseEntry(f"{word}/{meaning}", word, meaning) for word, meaning, _ in TERMS]
    return Inventory(build_index(synsets, senses), id="office")
