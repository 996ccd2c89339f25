"""Splitting a text into sentences of tagged tokens."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from wsdbench.files import PARAGRAPH_BREAK
from wsdbench.resources.spacy_model import load_pipeline
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import Token
from wsdbench.text.passages import Passage
from wsdbench.text.words import STRAIGHT, Located, merged, single

if TYPE_CHECKING:
    from spacy.tokens import Doc

# spaCy's tokeniser is quadratic in the length of what lies between two spaces.
UNSPACED = re.compile(r"[^\s\ufeff]{1,100}")


def analyse(passages: Sequence[Passage]) -> Iterator[list[list[Located]]]:
    """Each passage's sentences. The tagger sees the same words however the lines end."""
    pieces = [list(UNSPACED.finditer(passage.text.translate(STRAIGHT))) for passage in passages]
    texts = [" ".join(piece[0] for piece in found) for found in pieces if found]
    docs = iter(load_pipeline().pipe(texts) if texts else ())
    for passage, found in zip(passages, pieces, strict=True):
        yield _placed(next(docs), found, passage) if found else []


def _placed(doc: "Doc", pieces: Sequence[re.Match[str]], passage: Passage) -> list[list[Located]]:
    """The sentences of `doc`, which is `pieces` joined by spaces, at their offsets in the input."""
    starts = [0, *accumulate(len(piece[0]) + 1 for piece in pieces)]

    def in_passage(at: int) -> int:
        number = bisect_right(starts, at) - 1
        return pieces[number].start() + at - starts[number]

    def moved(word: Located) -> Located:
        start, end = in_passage(word.start), in_passage(word.end - 1) + 1
        written = passage.text[start:end]
        return Located(word.token, passage.offset + start, passage.offset + end, written)

    sentences = (sentence for paragraph in paragraphs_of(doc, {}) for sentence in paragraph)
    return [list(map(moved, sentence)) for sentence in sentences]


def paragraphs_of(doc: "Doc", preset: Mapping[int, str]) -> list[list[list[Located]]]:
    """A tagged spaCy document's sentences, by paragraph, with each multiword as one token."""
    wordnet, breaks = load_wordnet(), [found.end() for found in PARAGRAPH_BREAK.finditer(doc.text)]
    paragraphs = defaultdict(list)
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        parts = defaultdict[int, list[Any]](list)  # spaCy lets a sentence run over a blank line
        for token in span:
            if not token.is_space:
                parts[bisect_right(breaks, token.idx)].append(token)
        for number, tokens in parts.items():
            paragraphs[number].append(list(merged(tokens, wordnet, preset)))
    return list(paragraphs.values())


def annotate(sentences: Iterable[Sequence[str]], parse: bool = False) -> Iterator[list[Token]]:
    """Lemmas and parts of speech for sentences whose tokens are given, and stay as they are.

    Only a parse tells auxiliaries apart. Without it they are verbs, as in the all-words datasets.
    """
    wordnet = load_wordnet()
    for doc in _processed(sentences, skip=[] if parse else ["parser"]):
        yield [single(token, wordnet) for token in doc]


def syntactic_heads(sentences: Iterable[Sequence[str]]) -> Iterator[list[int]]:
    """The position of each token's head."""
    for doc in _processed(sentences, skip=["tagger", "attribute_ruler", "lemmatizer"]):
        yield [token.head.i for token in doc]


def _processed(sentences: Iterable[Sequence[str]], skip: list[str]) -> Iterator["Doc"]:
    from spacy.tokens import Doc

    pipeline = load_pipeline()
    words = ([word.translate(STRAIGHT) or "-" for word in sentence] for sentence in sentences)
    return pipeline.pipe((Doc(pipeline.vocab, own) for own in words), disable=skip, batch_size=64)
