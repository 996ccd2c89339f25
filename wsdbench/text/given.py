"""Text that the user has split into tokens, and perhaps tagged."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from wsdbench.errors import WsdError, require
from wsdbench.language import Lexicon
from wsdbench.language.annotation import annotate
from wsdbench.task import CONTENT_POS, MAX_SENTENCE_TOKENS, OTHER_POS, Token, universal_pos
from wsdbench.text.located import Located

GivenToken: TypeAlias = str | tuple[str, str] | Token
Text: TypeAlias = str | Sequence[GivenToken] | Sequence[Sequence[GivenToken]]

LONGEST_NAME = 7  # words
_OTHER_PENN_TAGS = re.compile(
    r"CC|CD|DT|EX|FW|IN|LS|MD|PDT|POS|PRP\$?|RP|TO|UH|WDT|WP\$?|WRB|-[A-Z]+-"
    r"|ADD|AFX|GW|HYPH|NFP|NIL|XX|_SP|SPACE|[\W_]*"
)
_LOWER_CASE_WORD = re.compile(r"\s(?!(of|the|and|for|de|van|von)\b)[a-z]")  # which no name has
_SENTENCE_END = re.compile(r"\w[.!?]+[\"'”’)]*$")


def given_sentences(text: Sequence[Any], lexicon: Lexicon) -> list[list[Located]]:
    """The tokens, at their offsets in the text that they make when joined by spaces."""
    given = _as_sentences(text)
    words = [[_text_of(token) for token in sentence] for sentence in given]
    _refuse_texts([token for sentence in given for token in sentence], lexicon)
    untagged = any(isinstance(token, str) for sentence in given for token in sentence)
    sentences: list[list[Located]] = []
    offset = 0
    tagged = annotate(words, lexicon, parse=True) if untagged else given
    for sentence, guesses in zip(given, tagged, strict=True):
        sentences.append(located := [])
        for token, guess in zip(sentence, guesses, strict=True):
            if isinstance(token, str):
                token = replace(guess, text=token)
            elif isinstance(token, tuple):
                form, pos = lexicon.language.plain(token[0]), _known_pos(token[1])
                token = Token(token[0], lexicon.lemma(form, pos), pos)
            else:
                token = replace(token, pos=_known_pos(token.pos))
            located.append(Located(token, offset, offset + len(token.text), token.text))
            offset += len(token.text) + 1
    return sentences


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
    return sentences


def _refuse_texts(tokens: Sequence[GivenToken], lexicon: Lexicon) -> None:
    """Taken for tokens, whole texts would silently get no senses. A token may be a name, though."""
    strings = [text for token in tokens if isinstance(token, str) and (text := token.strip())]
    phrases = [
        text
        for text in strings
        if (len(text.split()) > 1 or _SENTENCE_END.search(text))
        and not lexicon.analyses(lexicon.language.plain(text))
    ]
    clauses = [text for text in phrases if _LOWER_CASE_WORD.search(text)]
    sentences = [t for t in clauses if _SENTENCE_END.search(t) or len(t.split()) > LONGEST_NAME]
    count = len(strings) + sum(not isinstance(token, str) for token in tokens)
    if phrases and (sentences or len(phrases) == count or 2 * len(clauses) > count):
        raise WsdError(
            f"{(sentences or phrases)[0][:60]!r} is a text, not a token, and a list holds tokens. "
            "For several texts, make a call for each: [disambiguate(text) for text in texts]."
        )


def _known_pos(tag: str) -> str:
    pos = universal_pos(tag)
    require(
        pos in CONTENT_POS or pos in OTHER_POS or _OTHER_PENN_TAGS.fullmatch(pos),
        f"{tag[:60]!r} is no part of speech. Give each token a universal, Penn or WordNet tag, "
        "or X; or give the tokens as plain strings.",
    )
    return pos


def _text_of(token: GivenToken) -> str:
    return token if isinstance(token, str) else token.text if isinstance(token, Token) else token[0]
