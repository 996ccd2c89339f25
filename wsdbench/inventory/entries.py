"""What a builder says of its synsets and senses, and the rules that those must keep."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from wsdbench.errors import WsdError, require
from wsdbench.task import CONTENT_POS

RELATIONS = (
    "hypernym", "hyponym", "holonym", "meronym", "antonym", "attribute", "derivation", "domain",
    "domain_member", "entailment", "cause", "also_see", "verb_group", "similar", "participle",
    "pertainym",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class SynsetEntry:
    """One meaning, which its `lemmas` share. `relations` pairs a relation with a synset's id."""

    id: str
    pos: str
    lemmas: Sequence[str]
    definition: str = ""
    examples: Sequence[str] = ()
    relations: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True, slots=True)
class SenseEntry:
    """A lemma in one of its meanings. `count` is how often labelled text has it."""

    id: str
    lemma: str
    synset: str
    count: int = 0


def require_valid(
    synsets: Sequence[SynsetEntry], senses: Sequence[SenseEntry], with_spaces: bool
) -> None:
    require(synsets and senses, "An inventory needs synsets and senses. Give it some of each.")
    ids = {synset.id for synset in synsets}
    seen = set[str]()
    for synset in synsets:
        if problem := _problem_of_synset(synset, ids, seen):
            raise WsdError(f"The synset {synset.id!r} {problem}.")
        seen.add(synset.id)
    synset_of, listed = dict[str, str](), set[tuple[str, str]]()
    for sense in senses:
        first_synset = synset_of.setdefault(sense.id, sense.synset)
        if problem := _problem_of_sense(sense, ids, first_synset, with_spaces):
            raise WsdError(f"The sense {sense.id!r} {problem}.")
        if (sense.id, sense.lemma) in listed:
            raise WsdError(f"The sense {sense.id!r} of {sense.lemma!r} is given twice. Remove one.")
        listed.add((sense.id, sense.lemma))


def _problem_of_synset(synset: SynsetEntry, ids: Collection[str], seen: Collection[str]) -> str:
    if not (_is_text(synset.id) and isinstance(synset.definition, str)):
        return "needs text as its id and as its definition"
    if synset.id in seen:
        return "is given twice. Give each synset an id of its own"
    if synset.pos not in CONTENT_POS:
        return f"has the part of speech {synset.pos!r}. Choose from: {', '.join(CONTENT_POS)}"
    if not synset.lemmas or isinstance(synset.lemmas, str) or not all(map(_is_text, synset.lemmas)):
        return "needs a list of one or more lemmas, such as ['port']"
    if isinstance(synset.examples, str) or not all(isinstance(e, str) for e in synset.examples):
        return "needs a list of sentences as its examples"
    for relation, target in synset.relations:
        if relation not in RELATIONS:
            return f"has the relation {relation!r}. Choose from: {', '.join(RELATIONS)}"
        if target not in ids:
            return f"refers to {target!r}, which is no synset. Add it, or correct the id"
    return ""


def _problem_of_sense(
    sense: SenseEntry, ids: Collection[str], first_synset: str, with_spaces: bool
) -> str:
    if not (_is_text(sense.id) and _is_text(sense.lemma)):
        return "needs text as its id and as its lemma"
    if sense.id.split() != [sense.id] and not with_spaces:
        return "has a space in its id, which would split it in a key file. Use _ or - instead"
    if sense.synset not in ids:
        return f"refers to {sense.synset!r}, which is no synset. Add it, or correct the id"
    if sense.synset != first_synset:
        return f"stands for both {first_synset!r} and {sense.synset!r}. Give each its own id"
    return "" if sense.count >= 0 else "has a negative count. Give 0 or more"


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
