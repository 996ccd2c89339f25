"""Finding the sentences, tokens, lemmas and WordNet multiwords of a text."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, TypeAlias

from wsdbench.errors import require
from wsdbench.resources.spacy_model import load_pipeline
from wsdbench.resources.wordnet import WordNet, load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import CONTENT_POS, MAX_SENTENCE_TOKENS, Token, universal_pos
from wsdbench.text.passages import PARAGRAPH_BREAK

if TYPE_CHECKING:
    from spacy.tokens import Doc

GivenToken: TypeAlias = str | tuple[str, str] | Token
Text: TypeAlias = str | Sequence[GivenToken] | Sequence[Sequence[GivenToken]]

LONGEST_SENTENCE = 150  # tokens; text that runs on for longer is cut
LONGEST_MULTIWORD = 6  # tokens, hyphens included
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_CHUNK = re.compile(r"[^\s\ufeff]{1,100}")  # the tokeniser is quadratic in a chunk's length


@dataclass(frozen=True, slots=True)
class Located:
    """A token and its character offsets."""

    token: Token
    start: int
    end: int


def analyse(passage: str) -> list[list[Located]]:
    """The sentences of raw text. The tagger sees the same words however the lines end."""
    edges = [0, *(match.end() for match in PARAGRAPH_BREAK.finditer(passage)), len(passage)]
    straight = passage.translate(_STRAIGHT)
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
        words = list(_merged([token for token in span if not token.is_space], wordnet))
        sentences += [
            words[at : at + LONGEST_SENTENCE] for at in range(0, len(words), LONGEST_SENTENCE)
        ]
    return sentences


def annotate(sentences: Iterable[Sequence[str]]) -> Iterator[list[Token]]:
    """Lemmas and parts of speech for sentences whose tokens are given, and stay as they are."""
    wordnet = load_wordnet()
    for doc in _processed(sentences, skip=["parser"]):
        yield [_single(token, wordnet) for token in doc]


def syntactic_heads(sentences: Iterable[Sequence[str]]) -> Iterator[list[int]]:
    """The position of each token's head."""
    for doc in _processed(sentences, skip=["tagger", "attribute_ruler", "lemmatizer"]):
        yield [token.head.i for token in doc]


def _processed(sentences: Iterable[Sequence[str]], skip: list[str]) -> Iterator["Doc"]:
    from spacy.tokens import Doc

    pipeline = load_pipeline()
    words = ([word.translate(_STRAIGHT) or "-" for word in sentence] for sentence in sentences)
    return pipeline.pipe((Doc(pipeline.vocab, own) for own in words), disable=skip, batch_size=64)


def given_sentences(text: Sequence[Any]) -> tuple[str, list[list[Located]]]:
    """Tokens that the user split, and the text that they make when joined by spaces."""

    def is_token(item: object) -> bool:
        is_pair = (
            isinstance(item, tuple) and len(item) == 2 and all(isinstance(x, str) for x in item)
        )
        return is_pair or isinstance(item, str | Token)

    require(isinstance(text, list | tuple), "The text must be a string, or a list of tokens.")
    given = [text] if all(map(is_token, text)) else text
    for sentence in given:
        require(
            isinstance(sentence, list | tuple) and all(map(is_token, sentence)),
            "A token must be a string, a (text, part of speech) tuple or a Token.",
        )
        require(
            len(sentence) <= MAX_SENTENCE_TOKENS,
            f"A sentence may have at most {MAX_SENTENCE_TOKENS} tokens. Give a list of sentences.",
        )
    words = [[_text_of(token) for token in sentence] for sentence in given]
    untagged = any(isinstance(token, str) for sentence in given for token in sentence)
    sentences: list[list[Located]] = []
    offset, wordnet = 0, load_wordnet()
    for sentence, guesses in zip(given, annotate(words) if untagged else given, strict=True):
        sentences.append(located := [])
        for token, guess in zip(sentence, guesses, strict=True):
            if isinstance(token, tuple):
                token = lemmatised(token[0], universal_pos(token[1]), wordnet)
            token = replace(guess, text=token) if isinstance(token, str) else token
            token = replace(token, pos=universal_pos(token.pos))
            located.append(Located(token, offset, offset + len(token.text)))
            offset += len(token.text) + 1
    return " ".join(word for sentence in words for word in sentence), sentences


def lemmatised(text: str, pos: str, wordnet: WordNet, guess: str = "") -> Token:
    """A token with the lemma that WordNet has for it: the tagger's `guess`, or else its own."""
    form = plain(text)
    if pos in CONTENT_POS and wordnet.word(guess, pos) < 0:
        analyses = morphology_of(wordnet).analyses(form)
        guess = next((lemma for lemma, kind in analyses if kind == pos), guess)
    return Token(text, guess or form, pos)


def _text_of(token: GivenToken) -> str:
    return token if isinstance(token, str) else token.text if isinstance(token, Token) else token[0]


def plain(text: str) -> str:
    """As WordNet spells it: in lower case, with underscores for spaces, and no accents."""
    decomposed = unicodedata.normalize("NFKD", text.translate(_STRAIGHT).lower().replace(" ", "_"))
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def _single(token: Any, wordnet: WordNet) -> Token:
    is_verb = token.pos_ == "AUX" and token.tag_ != "MD" and not token.dep_.startswith("aux")
    pos = "VERB" if is_verb else universal_pos(token.pos_)
    word = lemmatised(token.text, pos, wordnet, plain(token.lemma_))
    if pos in CONTENT_POS and wordnet.word(word.lemma, pos) < 0 and token.pos_ != "PROPN":
        # Taggers and WordNet often disagree over modifiers: "stone wall", "interesting book".
        analyses = morphology_of(wordnet).analyses(plain(token.text))
        return Token(token.text, *analyses[0]) if analyses and not token.is_stop else word
    return word


def _merged(tokens: Sequence[Any], wordnet: WordNet) -> Iterator[Located]:
    start = 0
    while start < len(tokens):
        ends = range(min(start + LONGEST_MULTIWORD, len(tokens)), start + 1, -1)
        found = ((word, end) for end in ends if (word := _multiword(tokens[start:end], wordnet)))
        word, end = next(found, None) or (_single(tokens[start], wordnet), start + 1)
        yield Located(word, tokens[start].idx, tokens[end - 1].idx + len(tokens[end - 1]))
        start = end


def _multiword(tokens: Sequence[Any], wordnet: WordNet) -> Token | None:
    """The multiword that these tokens spell, if their tags fit its part of speech."""
    first, last = tokens[0], tokens[-1]
    text = "".join(token.text_with_ws for token in tokens[:-1]) + last.text
    form = plain(text)
    readings = []
    # A verb takes its particle or object, but a preposition ("sat on") begins a phrase of its own.
    if first.pos_ == "VERB" and last.tag_ not in ("IN", "TO", "PRP", "DT"):
        readings += [(first.lemma_.lower() + form[len(first) :], "VERB")]
    if last.pos_ in ("NOUN", "PROPN") and first.pos_ not in ("DET", "ADP", "PRON", "AUX"):
        readings += [(form[: -len(last)] + last.lemma_.lower(), "NOUN"), (form, "NOUN")]
    if "-" in form and " " not in text:
        readings += [(form, "ADJ"), (form, "NOUN"), (form, "ADV")]
    elif first.pos_ in ("ADP", "ADV") and last.dep_ not in (
        "det",
        "amod",
        "compound",
        "poss",
        "prep",
    ):
        readings += [(form, "ADV")]
    for lemma, pos in readings:
        for spelling in dict.fromkeys([lemma, lemma.replace("-", "_")]):
            if wordnet.word(spelling, pos) >= 0:
                return Token(text, spelling, pos)
    return None
