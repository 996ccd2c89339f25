"""The domain lexical sample of Koeling, McCarthy and Carroll (2005)."""

import io
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from wsdbench.errors import unknown
from wsdbench.inventory import Inventory
from wsdbench.language import Language, Lexicon, lexicon_of
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.string_table import StringTable
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.downloads import fetch
from wsdbench.storage.hashing import sha256
from wsdbench.task import Dataset, Instance, Part, Token

from .lexical_sample import document_of, packed_with_tags, unpacking

DEVELOPMENT = (
    "fan", "goal", "bond", "club", "coach", "delivery", "record", "return", "score", "star",
)  # fmt: skip
DOMAINS = {"bnc": "BNC", "Sports": "Sports", "Finance": "Finance"}
_NO_SENSE = ("unclear", "unlisted-sense")


def read(
    agreement: Literal["majority", "plurality"],
    nouns: Sequence[str] | None,
    inventory: Inventory,
    language: Language,
) -> Dataset:
    lexicon, archive = lexicon_of(inventory, language), fetch("koeling/domainhltGS.tar.gz")
    dependencies = sha256(archive), lexicon, language
    arrays = cached_arrays("koeling", lambda: _annotated(archive, lexicon), *dependencies)
    rows = [row.split("\t") for row in StringTable(arrays, "rows")]
    known = {name.partition(".")[0] for name, *_ in rows}
    for noun in set(nouns or ()) - known:
        raise unknown("noun", noun, known)
    documents, gold, tokens_of = [], {}, unpacking(arrays)
    for at, (name, position, votes) in enumerate(rows):
        noun, _, domain, _ = name.split(".")
        if (nouns is None or noun in nouns) and (key := _agreed(votes.split(), agreement)):
            tokens = tokens_of(at)
            target = Token(tokens[int(position)].text, noun, "NOUN")
            instance = Instance(name, 0, int(position), target, inventory.candidates(target))
            documents.append(document_of(instance, tokens, DOMAINS[domain]))
            gold[name] = (key,)

    test = frozenset(name for name in gold if name.partition(".")[0] not in DEVELOPMENT)
    role: Literal["test", "mixed", "development"] = (
        "test" if len(test) == len(gold) else "mixed" if test else "development"
    )
    by_domain = {
        d: frozenset(doc.id for doc in documents if doc.domain == d) for d in DOMAINS.values()
    }
    parts = {domain: Part(ids, role) for domain, ids in by_domain.items()} | {"test": Part(test)}
    parts |= {
        f"{domain} test": Part(ids & test, domain=domain) for domain, ids in by_domain.items()
    }
    return Dataset(
        "koeling",
        tuple(documents),
        gold,
        parts,
        role,
        lexical_sample=True,
        inventory=inventory,
        language=language,
    )


def _agreed(votes: list[str], agreement: str) -> str | None:
    """The sense that the annotators agree on. Two labels joined by `__` are never gold."""
    if agreement == "plurality":
        votes = [vote for vote in votes if vote not in _NO_SENSE]
    (label, most), (_, next_most), *_ = [*Counter(votes).most_common(2), ("", 0), ("", 0)]
    agreed = most > next_most if agreement == "plurality" else most >= 2 and 2 * most > len(votes)
    return label if agreed and label and label not in _NO_SENSE and "__" not in label else None


def _annotated(archive: Path, lexicon: Lexicon) -> Arrays:
    votes = defaultdict(list)
    with tarfile.open(archive) as outer:
        files = dict(_files(outer))
    for row in files["gold_standard_clean.txt"].decode("latin-1").splitlines():
        if len(cells := row.replace("|", " ").split()) == 2:
            votes[cells[0]].append(cells[1])
    with tarfile.open(
        fileobj=io.BytesIO(files["annotated_sentences_Gold_Standard.tar.gz"])
    ) as inner:
        texts = [content.decode("latin-1") for _, content in _files(inner)]
    lines = (line.split() for text in texts for line in text.split("\n"))
    # A line holds the id, the lemma, a mark, the target's position, and then the tokens.
    kept = sorted({line[0]: line for line in lines if line and line[0] in votes}.values())
    tagged = packed_with_tags([line[4:] for line in kept], "Koeling", lexicon)
    rows = [f"{name}\t{position}\t{' '.join(votes[name])}" for name, _, _, position, *_ in kept]
    return StringTable.pack("rows", rows) | dict(tagged)


def _files(archive: tarfile.TarFile) -> Iterator[tuple[str, bytes]]:
    for member in archive:
        if stream := archive.extractfile(member):
            yield member.name, stream.read()
