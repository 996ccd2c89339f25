"""Splitting a text into sentences of tagged tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.resources.spacy_model import load_pipeline
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import CONTENT_POS, MAX_SENTENCE_TOKENS, Token, universal_pos
from wsdbench.text.passages import PARAGRAPH_BREAK
from wsdbench.text.words import STRAIGHT, Located, lemmatised, merged, single

if TYPE_CHECKING:
    from spacy.tokens import Doc

GivenToken: TypeAlias = str | tuple[str, str] | Token
Text: TypeAlias = str | Sequence[GivenToken] | Sequence[Sequence[GivenToken]]

LONGEST_SENTENCE = 150  # tokens; text that runs on for longer is cut
_CHUNK = re.compile(r"[^\s\ufeff]{1,100}")  # the tokeniser is quadratic in a chunk's length


def analyse(passage: str) -> list[list[Located]]:
    """The sentences of raw text. The tagger sees the same words however the lines end."""
    edges = [0, *(match.end() for match in PARAGRAPH_BREAK.finditer(passage)), len(passage)]
    straight = passage.translate(STRAIGHT)
    paragraphs = [own for a, b in pairwise(edges) if (own := [*_CHUNK.finditer(straight, a, b)])]
    texts = [" ".join(chunk[0] for chunk in chunks) for chunks in paragraphs]
    sentences = []
    for chunks, doc in zip(paragraphs, load_pipeline().pipe(texts) if texts else (), strict=True):
        starts = [0, *accumulate(len(chunk[0]) + 1 for chunk in chunks)]
        shifts = [chunk.start() - start for chunk, start in zip(chunks, starts, strict=False)]
        for sentence in sentences_of(doc):
            moves = [
                [shifts[bisect_right(starts, at) - 1] for at in (w.start, w.end - 1)]
                for w in sentence
            ]
            pairs = zip(sentence, moves, strict=True)
            sentences.append([Located(w.token, w.start + a, w.end + b) for w, (a, b) in pairs])
    return sentences


def sentences_of(doc: "Doc") -> list[list[Located]]:
    """A tagged spaCy document's sentences, with each of WordNet's multiwords as one token."""
    wordnet, sentences = load_wordnet(), []
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        words = list(merged([token for token in span if not token.is_space], wordnet))
        sentences += [
            words[at : at + LONGEST_SENTENCE] for at in range(0, len(words), LONGEST_SENTENCE)
        ]
    return sentences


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


def given_sentences(text: Sequence[Any]) -> tuple[str, list[list[Located]]]:
    """Tokens that the user split, and the text that they make when joined by spaces."""
    given = _as_sentences(text)
    words = [[_text_of(token) for token in sentence] for sentence in given]
    untagged = any(isinstance(token, str) for sentence in given for token in sentence)
    sentences: list[list[Located]] = []
    offset, wordnet = 0, load_wordnet()
    tagged = annotate(words, parse=True) if untagged else given
    for sentence, guesses in zip(given, tagged, strict=True):
        sentences.append(located := [])
        for token, guess in zip(sentence, guesses, strict=True):
            if isinstance(token, tuple):
                token = lemmatised(token[0], universal_pos(token[1]), wordnet)
            token = replace(guess, text=token) if isinstance(token, str) else token
            token = replace(token, pos=universal_pos(token.pos))
            located.append(Located(token, offset, offset + len(token.text)))
            offset += len(token.text) + 1
    return " ".join(word for sentence in words for word in sentence), sentences


def _as_sentences(text: Any) -> Sequence[Sequence[Any]]:
    def is_token(item: object) -> bool:
        is_pair = isinstance(item, tuple) and list(map(type, item)) == [str, str]
        return is_pair or isinstance(item, str | Token)

    require(isinstance(text, list | tuple), "The text must be a string, or a list of tokens.")
    sentences = [list(text)] if all(map(is_token, text)) else text
    for sentence in sentences:
        looks_tagged = (
            isinstance(sentence, list) and len(sentence) == 2 and sentence[1] in CONTENT_POS
        )
        require(
            isinstance(sentence, list) and all(map(is_token, sentence)) and not looks_tagged,
            "A sentence must be a list, and a token a string, a (text, tag) tuple or a Token.",
        )
        require(
            len(sentence) <= MAX_SENTENCE_TOKENS,
            f"A sentence may have at most {MAX_SENTENCE_TOKENS} tokens. Give a list of sentences.",
        )
        for word in map(_text_of, sentence):
            if word.count(" ") > 1 and word[-1] in ".!?":
                raise WsdError(
                    f"{word[:60]!r} is a sentence, not a token. Give one string of text."
                )
    return sentences


def _text_of(token: GivenToken) -> str:
    return token if isinstance(token, str) else token.text if isinstance(token, Token) else token[0]
