"""Giving the words of a text their senses."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from wsdbench.files import open_text, reading
from wsdbench.harness import decide
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Document, Instance, System, lemma_of, pos_of
from wsdbench.text.analysis import Text, analyse, given_sentences
from wsdbench.text.known import KnownSenses
from wsdbench.text.passages import passages
from wsdbench.text.words import Located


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


def tag(system: System, text: Text, known: KnownSenses) -> Iterator[Word]:
    if isinstance(text, str):
        return tag_stream(system, io.StringIO(text, newline=""), known, "the text")
    joined, sentences = given_sentences(text)
    return iter(tag_sentences(system, sentences, joined, known))


def tag_file(
    system: System, path: Path, known: KnownSenses, backoff: bool = True
) -> Iterator[Word]:
    with reading(path), open_text(path) as stream:
        yield from tag_stream(system, stream, known, str(path), backoff)


def tag_stream(
    system: System, stream: TextIO, known: KnownSenses, name: str, backoff: bool = True
) -> Iterator[Word]:
    for offset, passage in passages(stream, name):
        yield from tag_sentences(system, analyse(passage), passage, known, offset, backoff)


def tag_sentences(
    system: System,
    sentences: Sequence[Sequence[Located]],
    text: str,
    known: KnownSenses,
    offset: int = 0,
    backoff: bool = True,
) -> list[Word]:
    """Tag one document. `offset` is where `text` begins in the whole input."""
    wordnet = load_wordnet()
    tokens = tuple(
        tuple(known.applied(word.token, offset + word.start) for word in sentence)
        for sentence in sentences
    )
    instances = tuple(
        Instance(str(offset + sentences[number][position].start), number, position, token, senses)
        for number, sentence in enumerate(tokens)
        for position, token in enumerate(sentence)
        if (senses := wordnet.candidates(token))
    )
    words = []
    for decision in decide(system, [Document("text", tokens, instances)], backoff):
        instance, sense = decision.instance, decision.sense
        if sense is None:
            continue
        place = sentences[instance.sentence][instance.position]
        values = [math.nan] * len(instance.senses) if decision.scores is None else decision.scores
        pairs = zip(instance.senses, map(float, values), strict=True)
        words.append(
            Word(
                start=offset + place.start,
                end=offset + place.end,
                text=text[place.start : place.end],
                lemma=lemma_of(sense.key),
                pos=pos_of(sense.key),
                sense=sense.key,
                synset=wordnet.name(sense.synset),
                definition=wordnet.definition(sense.synset),
                scores={own.key: value if math.isfinite(value) else None for own, value in pairs},
            )
        )
    return words
