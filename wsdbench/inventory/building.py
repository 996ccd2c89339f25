"""From what any source says of its synsets and senses to the arrays of an `Inventory`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from wsdbench.inventory.entries import RELATIONS, SenseEntry, SynsetEntry, require_valid
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.ragged import RaggedRows
from wsdbench.plumbing.string_table import StringTable
from wsdbench.task import CONTENT_POS


def build_index(
    synsets: Sequence[SynsetEntry],
    senses: Iterable[SenseEntry],
    irregular_forms: Iterable[tuple[str, str, str]] = (),
    *,
    of_terms: bool = False,
) -> dict[str, Array]:
    """A word's senses keep their order. An irregular form comes with its lemma and its part of
    speech, as in ("lent", "lend", "VERB"). Only the ids of a glossary's terms may have spaces."""
    senses = list(senses)
    require_valid(synsets, senses, with_spaces=of_terms)
    row_of = {synset.id: row for row, synset in enumerate(synsets)}
    forms = [" ".join([spelt(form), spelt(lemma), pos]) for form, lemma, pos in irregular_forms]
    return {
        **_synset_arrays(synsets, row_of),
        **_sense_arrays(senses, synsets, row_of),
        **StringTable.pack("irregular_forms", forms),
    }


def spelt(lemma: str) -> str:
    """A lemma as the index has it."""
    return lemma.lower().replace(" ", "_").replace("’", "'")


def is_acronym(word: str) -> bool:
    """As *PR*, *iOS* and *SaaS* are, and *GitHub* and *Go* are not."""
    capitals, letters = sum(map(str.isupper, word)), sum(map(str.isalpha, word))
    return word.isupper() or (capitals > 1 and 2 * capitals >= letters)


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _synset_arrays(synsets: Sequence[SynsetEntry], row_of: Mapping[str, int]) -> dict[str, Array]:
    relation_number = {name: number for number, name in enumerate(RELATIONS)}
    pos_number = {name: number for number, name in enumerate(CONTENT_POS)}
    relations = [relation_number[name] for synset in synsets for name, _ in synset.relations]
    targets = [[row_of[target] for _, target in synset.relations] for synset in synsets]
    lemmas = [" ".join(lemma.replace(" ", "_") for lemma in synset.lemmas) for synset in synsets]
    return {
        "parts_of_speech": np.array([pos_number[synset.pos] for synset in synsets], np.uint8),
        "relations": np.array(relations, np.uint8),
        **RaggedRows.pack("related", targets),
        **StringTable.pack("synset_ids", list(row_of), searchable=True),
        **StringTable.pack("lemmas", lemmas),
        **StringTable.pack("definitions", [synset.definition for synset in synsets]),
        **StringTable.pack("examples", ["\n".join(map(_one_line, s.examples)) for s in synsets]),
    }


def _sense_arrays(
    senses: Iterable[SenseEntry], synsets: Sequence[SynsetEntry], row_of: Mapping[str, int]
) -> dict[str, Array]:
    by_word = defaultdict(list)
    for sense in senses:
        by_word[f"{spelt(sense.lemma)} {synsets[row_of[sense.synset]].pos}"].append(sense)
    ordered = list(chain.from_iterable(by_word.values()))
    synset_rows = [[row_of[sense.synset] for sense in word] for word in by_word.values()]
    return {
        "counts": np.array([sense.count for sense in ordered], np.int32),
        **RaggedRows.pack("word_synsets", synset_rows),
        **StringTable.pack("words", list(by_word), searchable=True),
        **StringTable.pack("sense_ids", [sense.id for sense in ordered], searchable=True),
    }
