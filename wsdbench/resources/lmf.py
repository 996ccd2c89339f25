"""Wordnets in the Global WordNet Association's LMF, which the `wn` package reads."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from wsdbench.errors import WsdError, require
from wsdbench.inventory import Inventory, Naming, SenseEntry, SynsetEntry, build_index
from wsdbench.inventory.building import spelt
from wsdbench.inventory.index import Origin
from wsdbench.inventory.naming import StandardNames
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.files import reading
from wsdbench.plumbing.once import once
from wsdbench.plumbing.string_table import StringTable
from wsdbench.resources.wordnet.interlingual import linked_wordnet, synsets_by_ili
from wsdbench.resources.wordnet.keys import POS_OF_LETTER
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.hashing import content_version, hash_of_arrays
from wsdbench.task import Sense

_KINDS = {
    "hypernym": "hypernym instance_hypernym",
    "hyponym": "hyponym instance_hyponym",
    "holonym": "holonym holo_member holo_part holo_substance holo_location holo_portion",
    "meronym": "meronym mero_member mero_part mero_substance mero_location mero_portion",
    "domain": "domain_topic domain_region exemplifies",
    "domain_member": "has_domain_topic has_domain_region is_exemplified_by",
    "entailment": "entails",
    "cause": "causes",
    "also_see": "also",
} | {name: name for name in "antonym attribute derivation similar participle pertainym".split()}  # noqa: SIM905
_RELATION_OF = {kind: relation for relation, kinds in _KINDS.items() for kind in kinds.split()}


def load_lmf(path: Path) -> Inventory:
    """A file, plain or packed as `wn` takes them."""
    return _open(path, content_version(path), linked_wordnet())


def load_by_name(name: str) -> Inventory:
    """One that `wn` has in its database, or can download, such as `oewn:2025`."""
    require(
        ":" in name and "/" not in name,
        f"{name[:60]!r} names no version of a wordnet. Write it as NAME:VERSION, as in oewn:2025.",
    )
    return _open(name, name, linked_wordnet())


@once
def _open(source: Path | str, version: str, wordnet: Inventory) -> Inventory:
    def build() -> Arrays:
        lexicon = _lexicon_in(source) if isinstance(source, Path) else _lexicon_named(source)
        return _arrays_of(lexicon, wordnet)

    arrays = cached_arrays("lmf", build, version, wordnet)
    id, title, content = StringTable(arrays, "about")
    synsets, senses = arrays["origin_synsets"], arrays["origin_senses"]
    origin = Origin(wordnet, synsets, senses) if (synsets >= 0).any() else None
    return Inventory(arrays, id, title, _LmfNaming(arrays), content, origin)


def _lexicon_in(path: Path, name: str | None = None) -> Any:
    from wn import Error, lmf, project

    try:
        with reading(path):
            files = (one.resource_file() for one in project.iterpackages(path))
            lexicons = [one for file in files for one in lmf.load(file, None)["lexicons"]]
    except (Error, lmf.LMFError, AssertionError, KeyError, UnicodeError) as error:
        line = getattr(error.__cause__, "lineno", None)
        raise WsdError(
            f"{path}{f', line {line}' * bool(line)}: this is no wordnet in LMF ({error}). It must "
            "begin with XML's declaration and LMF's DOCTYPE; `python -m wn validate` tells more."
        ) from error
    whole = {f"{one['id']}:{one['version']}": one for one in lexicons if "extends" not in one}
    require(
        name in whole or len(whole) == 1,
        f"{path} holds {len(whole)} whole wordnets. Add it with `wn.add`, and give one of them by "
        f"its name, such as inventory={next(iter(whole), 'oewn:2025')}.",
    )
    return whole.get(str(name)) or whole.popitem()[1]


def _lexicon_named(name: str) -> Any:
    import wn

    try:
        if not (installed := wn.lexicons(lexicon=name)):
            return _lexicon_in(wn.download(name, add=False), name)
        with TemporaryDirectory(prefix="wsdbench-") as folder:
            wn.export(installed[:1], path := Path(folder, "wordnet.xml"))
            return _lexicon_in(path)
    except Exception as error:  # wn passes on its HTTP library's errors too
        cause = " ".join(str(error).split())[:200]
        raise WsdError(
            f"Cannot get {name} through wn ({cause}). Check the name with `python -m wn projects`, "
            "or download its file and give inventory=FILE."
        ) from None  # the cause may quote a proxy's password


def _arrays_of(lexicon: Any, wordnet: Inventory) -> Arrays:
    entries = [one for one in lexicon.get("entries", ()) if one.get("senses")]
    synsets = list(_synsets(lexicon, entries))
    written = {one["id"]: one for one in lexicon.get("synsets", ())}
    ilis = [written[synset.id].get("ili", "") for synset in synsets]
    files = [written[synset.id].get("lexfile") or "" for synset in synsets]
    origins = synsets_by_ili(ilis, wordnet)
    origin_of = {s.id: (s.pos, row) for s, row in zip(synsets, origins.tolist(), strict=True)}
    senses, former_keys = _senses(entries, origin_of, wordnet)
    arrays = build_index(synsets, senses, _irregular_forms(entries))
    arrays |= StringTable.pack("files", files) | StringTable.pack("ilis", ilis)
    keys = (former_keys[name] for name in StringTable(arrays, "sense_ids"))
    names = f"{lexicon['id']}:{lexicon['version']}", f"{lexicon['label']} {lexicon['version']}"
    return arrays | {
        **StringTable.pack("about", [*names, hash_of_arrays(arrays)]),
        "origin_synsets": origins,
        "origin_senses": wordnet.sense_ids.find_all(keys),
    }


def _senses(
    entries: list[Any], origin_of: Mapping[str, tuple[str, int]], wordnet: Inventory
) -> tuple[list[SenseEntry], dict[str, str]]:
    """In the order of their counts, which are WordNet 3.0's where they have none; and the key that
    each has there, if any. `origin_of` has each synset's part of speech, and its row there."""
    senses, former_keys = [], {}
    for entry in entries:
        lemma = entry["lemma"]["writtenForm"]
        for sense in (one for one in entry["senses"] if one["synset"] in origin_of):
            pos, row = origin_of[sense["synset"]]
            old = next((one for one in wordnet.senses(lemma, pos) if one.synset == row), None)
            former_keys[sense["id"]], former_count = (old.key, old.count) if old else ("", 0)
            count = sum(one["value"] for one in sense.get("counts", ())) or former_count
            senses.append(SenseEntry(sense["id"], lemma, sense["synset"], count))
    # "Earth" and "earth" are one word, which a synset may list twice.
    distinct = dict[tuple[str, str], SenseEntry]()
    for sense in sorted(senses, key=lambda one: -one.count):
        distinct.setdefault((spelt(sense.lemma), sense.synset), sense)
    return list(distinct.values()), former_keys


def _irregular_forms(entries: list[Any]) -> Iterator[tuple[str, str, str]]:
    for entry in entries:
        lemma, pos = (
            entry["lemma"]["writtenForm"],
            POS_OF_LETTER.get(entry["lemma"]["partOfSpeech"]),
        )
        if pos:
            yield from ((form["writtenForm"], lemma, pos) for form in entry.get("forms", ()))


def _synsets(lexicon: Any, entries: list[Any]) -> Iterator[SynsetEntry]:
    """Those of content words that have a lemma. A sense's relations count as its synset's."""
    members, links = defaultdict[str, dict[str, str]](dict), defaultdict[str, list[Any]](list)
    synset_of = {sense["id"]: sense["synset"] for one in entries for sense in one["senses"]}
    for entry, sense in ((one, sense) for one in entries for sense in one["senses"]):
        lemma = entry["lemma"]["writtenForm"]
        members[sense["synset"]] |= {entry["id"]: lemma, sense["id"]: lemma}
        links[sense["synset"]] += sense.get("relations", ())
    kept = {
        one["id"]: one
        for one in lexicon.get("synsets", ())
        if one["id"] in members and one.get("partOfSpeech") in POS_OF_LETTER
    }
    for name, synset in kept.items():
        pos, own = POS_OF_LETTER[synset["partOfSpeech"]], members[name]
        lemmas = [*(own[one] for one in synset.get("members") or () if one in own), *own.values()]
        relations = [
            ("verb_group" if (kind, pos) == ("similar", "VERB") else kind, target)
            for link in (*synset.get("relations", ()), *links[name])
            if (kind := _RELATION_OF.get(link["relType"]))
            and (target := synset_of.get(link["target"], link["target"])) in kept
        ]
        definition = "; ".join(one["text"] for one in synset.get("definitions", ()))
        examples = [one["text"].strip('"') for one in synset.get("examples", ())]
        yield SynsetEntry(name, pos, [*dict.fromkeys(lemmas)], definition, examples, relations)


class _LmfNaming(Naming):
    def __init__(self, arrays: Arrays) -> None:
        self._files, self._ilis = StringTable(arrays, "files"), StringTable(arrays, "ilis")

    def find_synset(self, inventory: Inventory, name: str) -> int | None:
        """WordNet 3.0's keys and names serve too."""
        if (own := super().find_synset(inventory, name)) is not None or not inventory.origin:
            return own
        rows = np.flatnonzero(inventory.origin.synsets == inventory.source.synset(name))
        return int(rows[0]) if len(rows) else None

    def standard_names(self, inventory: Inventory, sense: Sense) -> StandardNames:
        """The offset is WordNet 3.0's, where that has the synset."""
        ili, row = (
            self._ilis[sense.synset],
            inventory.origin.synsets[sense.synset] if inventory.origin else -1,
        )
        old = inventory.source.synset_ids[row] if row >= 0 else None
        offset = f"{old[:-1]}-{old[-1]}" if old else None
        return StandardNames(
            self._files[sense.synset] or None, offset, ili if ili[1:].isdigit() else None
        )
