"""The domain lexical sample of Koeling, McCarthy and Carroll (2005)."""

import io
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from wsdbench.arrays import Arrays
from wsdbench.errors import unknown
from wsdbench.progress import progress
from wsdbench.resources.cache import cached_arrays, sha256
from wsdbench.resources.downloads import fetch
from wsdbench.resources.packed import Strings
from wsdbench.resources.spacy_model import MODEL
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Dataset, Part, Token
from wsdbench.text.analysis import annotate

from .lexical_sample import document_of

DEVELOPMENT = (
    "fan", "goal", "bond", "club", "coach", "delivery", "record", "return", "score", "star",
)  # fmt: skip
DOMAINS = {"bnc": "BNC", "Sports": "Sports", "Finance": "Finance"}
_NO_SENSE = ("unclear", "unlisted-sense")


def read(agreement: Literal["majority", "plurality"], nouns: Sequence[str] | None) -> Dataset:
    wordnet, archive = load_wordnet(), fetch("koeling/domainhltGS.tar.gz")
    arrays = cached_arrays(
        "koeling", [2, sha256(archive), MODEL, wordnet.version], lambda: _annotated(archive)
    )
    rows = [row.split("\t") for row in Strings(arrays, "rows")]
    known = {name.partition(".")[0] for name, *_ in rows}
    for noun in set(nouns or ()) - known:
        raise unknown("noun", noun, known)
    documents, gold = [], {}
    tokens_by_spelling: dict[str, Token] = {}
    for (name, position, votes), tagged in zip(rows, Strings(arrays, "sentences"), strict=True):
        noun, _, domain, _ = name.split(".")
        if (nouns is None or noun in nouns) and (key := _agreed(votes.split(), agreement)):
            tokens = [
                tokens_by_spelling.get(own)
                or tokens_by_spelling.setdefault(own, Token(*own.split("\t")))
                for own in tagged.split("\n")
            ]
            target = Token(tokens[int(position)].text, noun, "NOUN")
            documents.append(
                document_of(name, tokens, int(position), target, DOMAINS[domain], wordnet)
            )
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
    return Dataset("koeling", tuple(documents), gold, parts, role, lexical_sample=True)


def _agreed(votes: list[str], agreement: str) -> str | None:
    """The sense that the annotators agree on. Two labels joined by `__` are never gold."""
    if agreement == "plurality":
        votes = [vote for vote in votes if vote not in _NO_SENSE]
    (label, most), (_, next_most), *_ = [*Counter(votes).most_common(2), ("", 0), ("", 0)]
    agreed = most > next_most if agreement == "plurality" else most >= 2 and 2 * most > len(votes)
    return label if agreed and "%" in label and "__" not in label else None


def _annotated(archive: Path) -> Arrays:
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
    sentences = progress(annotate(line[4:] for line in kept), "Tagging Koeling", len(kept))
    tagged = ["\n".join(f"{t.text}\t{t.lemma}\t{t.pos}" for t in tokens) for tokens in sentences]
    rows = [f"{name}\t{position}\t{' '.join(votes[name])}" for name, _, _, position, *_ in kept]
    return Strings.pack("rows", rows) | Strings.pack("sentences", tagged)


def _files(archive: tarfile.TarFile) -> Iterator[tuple[str, bytes]]:
    for member in archive:
        if stream := archive.extractfile(member):
            yield member.name, stream.read()
