"""Giving the words of a text their senses."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from wsdbench.declaration import LoadedSystem
from wsdbench.harness import Decision, decide
from wsdbench.inventory import Inventory
from wsdbench.task import Document, Instance, Sense
from wsdbench.text.given import Text, given_sentences
from wsdbench.text.known import KnownSenses
from wsdbench.text.located import Located
from wsdbench.text.paragraphs import Paragraph, paragraphs, whole
from wsdbench.text.passages import Source, from_string


@dataclass(frozen=True)
class Word:
    """`scores` has each candidate's key; a score is None where the system gave none."""

    start: int
    end: int
    text: str
    lemma: str
    pos: str
    sense: str
    synset: str
    definition: str
    scores: dict[str, float | None]


def tag(loaded: LoadedSystem, text: Text, known: KnownSenses) -> list[Word]:
    if isinstance(text, str):
        batches = tag_sources(loaded, [from_string(text)], known)
        return [word for _, words in batches for word in words]
    return tag_paragraphs(loaded, [[whole(given_sentences(text, loaded.lexicon))]], known)[0]


def tag_sources(
    loaded: LoadedSystem, sources: Sequence[Source], known: KnownSenses, backoff: bool = True
) -> Iterator[tuple[Source, list[Word]]]:
    """The words, a batch at a time, as soon as no later text could change them."""
    if loaded.learns_from_input:
        texts = [
            list(chain.from_iterable(paragraphs(source, loaded.lexicon))) for source in sources
        ]
        yield from zip(sources, tag_paragraphs(loaded, texts, known, backoff), strict=True)
        return
    for source in sources:
        for ready in paragraphs(source, loaded.lexicon):
            yield source, tag_paragraphs(loaded, [ready], known, backoff)[0]


def tag_paragraphs(
    loaded: LoadedSystem,
    texts: Sequence[Sequence[Paragraph]],
    known: KnownSenses,
    backoff: bool = True,
) -> list[list[Word]]:
    """The words of each text. A paragraph is a document, and a text a domain to learn from."""
    inventory, documents = loaded.lexicon.inventory, []
    for number, text in enumerate(texts, 1):
        domain = f"text {number}" if loaded.learns_from_input else None
        documents.append([_document(paragraph, domain, known, inventory) for paragraph in text])
    decisions = iter(decide(loaded.system, list(chain.from_iterable(documents)), backoff))
    return [
        list(_words(zip(text, answered, strict=True), decisions, inventory))
        for text, answered in zip(texts, documents, strict=True)
    ]


def _document(
    paragraph: Paragraph, domain: str | None, known: KnownSenses, inventory: Inventory
) -> Document:
    sentences = paragraph.sentences
    tokens = tuple(
        tuple(known.applied(word.token, word.start) for word in sentence) for sentence in sentences
    )
    instances = tuple(
        Instance(str(sentences[number][position].start), number, position, token, senses)
        for number in paragraph.asked
        for position, token in enumerate(tokens[number])
        if (senses := inventory.candidates(token))
    )
    return Document("text", tokens, instances, domain)


def _words(
    documents: Iterable[tuple[Paragraph, Document]],
    decisions: Iterator[Decision],
    inventory: Inventory,
) -> Iterator[Word]:
    for paragraph, document in documents:
        for instance, decision in zip(document.instances, decisions, strict=False):
            if decision.sense:
                place = paragraph.sentences[instance.sentence][instance.position]
                yield _word(place, decision, decision.sense, inventory)


def _word(place: Located, decision: Decision, sense: Sense, inventory: Inventory) -> Word:
    candidates = decision.instance.senses
    values = [math.nan] * len(candidates) if decision.scores is None else decision.scores
    pairs = zip(candidates, map(float, values), strict=True)
    return Word(
        start=place.start,
        end=place.end,
        text=place.written,
        lemma=sense.lemma,
        pos=sense.pos,
        sense=sense.key,
        synset=inventory.name(sense.synset),
        definition=inventory.definition(sense.synset),
        scores={other.key: value if math.isfinite(value) else None for other, value in pairs},
    )
