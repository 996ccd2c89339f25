"""From spaCy's tokens to WordNet's words and multiwords."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from wsdbench.resources.wordnet import WordNet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import CONTENT_POS, Token, lemma_of, universal_pos

LONGEST_MULTIWORD = 7  # tokens, hyphens included
STRAIGHT = str.maketrans("‘’“”\u2010\u2011", "''\"\"--")
STRAIGHT |= dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)  # spaCy fails on half a surrogate pair
# Before a hyphen these are no words of their own, though WordNet has carbon monoxide and vitamin E.
PREFIXES = (
    "anti", "bi", "co", "de", "e", "ex", "mid", "non", "post", "pre", "pro", "re", "sub", "un",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Located:
    """A token, its character offsets, and the text between them."""

    token: Token
    start: int
    end: int
    written: str


def plain(text: str) -> str:
    """As WordNet spells it: lower case, underscores, and no accents or soft hyphens."""
    decomposed = unicodedata.normalize("NFKD", text.translate(STRAIGHT).lower().replace(" ", "_"))
    return "".join(
        character for character in decomposed if unicodedata.category(character) not in ("Mn", "Cf")
    )


def lemmatised(text: str, pos: str, wordnet: WordNet) -> Token:
    """A token with the likeliest lemma that WordNet has for it as this part of speech."""
    form = plain(text)
    analyses = morphology_of(wordnet).analyses(form)
    return Token(text, next((lemma for lemma, kind in analyses if kind == pos), form), pos)


def merged(tokens: Sequence[Any], wordnet: WordNet, preset: Mapping[int, str]) -> Iterator[Located]:
    """A sentence's words, with the longest multiword taken wherever one begins.

    `preset` has the senses that some tokens have already, by their index in the document. Such a
    token is in a multiword only if that can have its sense.
    """
    start = 0
    while start < len(tokens):
        for end in range(min(start + LONGEST_MULTIWORD, len(tokens)), start, -1):
            span = tokens[start:end]
            word = _multiword(span, wordnet) if len(span) > 1 else single(span[0], wordnet)
            if word and preset:
                word = _keeping([preset[t.i] for t in span if t.i in preset], word, wordnet)
            if word:
                break
        else:  # its sense is none that WordNet gives this word, so we leave the token alone
            word = Token(span[0].text, plain(span[0].text), "X")
        written = span[0].doc[span[0].i : span[-1].i + 1].text if len(span) > 1 else span[0].text
        yield Located(word, span[0].idx, span[-1].idx + len(span[-1]), written)
        start = end


def with_sense(token: Token, synset: int, wordnet: WordNet) -> Token | None:
    """The token as the reading of it that has this synset, if any has."""
    pos = wordnet.pos(synset)
    for lemma in (token.lemma, *dict(morphology_of(wordnet).analyses(plain(token.text)))):
        for sense in wordnet.senses(lemma, pos):
            if sense.synset == synset:
                return replace(token, lemma=lemma_of(sense.key), pos=pos, sense=sense.key)
    return None


def _keeping(senses: Sequence[str], token: Token, wordnet: WordNet) -> Token | None:
    """The token with the one sense that all of `senses` name, if it can have that."""
    if not senses:
        return token
    synset, *others = {wordnet.synset(str(name)) for name in senses}
    return None if synset is None or others else with_sense(token, synset, wordnet)


def single(token: Any, wordnet: WordNet) -> Token:
    form, lemma, pos = plain(token.text), plain(token.lemma_), _pos_of(token)
    readings = [(lemma, pos), (lemma.removesuffix("."), pos)]
    if pos == "VERB" and token.dep_ in ("amod", "acomp"):
        readings[:0] = [(form, "ADJ")]  # "elected officials"
    elif pos in ("ADJ", "ADV") and any(sense.count for sense in wordnet.senses(form, pos)):
        readings[:0] = [(form, pos)]  # "best" has senses of its own
    if pos in CONTENT_POS:
        analyses = morphology_of(wordnet).analyses(form)
        own = [reading for reading in analyses if reading[1] == pos]
        if pos == "NOUN" and lemma != form:  # the commonest singular: "leaves" is mostly "leaf"
            readings[:0] = [reading for reading in own if reading[0] != form]
        readings += own
        # Taggers and WordNet often disagree over modifiers, as in "stone wall".
        readings += analyses if token.pos_ != "PROPN" and not token.is_stop else ()
    found = (reading for reading in readings if wordnet.word(*reading) >= 0)
    return Token(token.text, *next(found, (lemma or form, pos)))


def _pos_of(token: Any) -> str:
    if token.lower_ in PREFIXES and token.doc[token.i : token.i + 2].text.endswith(
        f"{token.text}-"
    ):
        return "X"
    if token.pos_ == "AUX":
        helps = token.dep_.startswith("aux") and token.lemma_.lower() in ("be", "have", "do")
        return "AUX" if helps or token.tag_ == "MD" else "VERB"
    return "ADV" if token.pos_ == "PART" and token.tag_ == "RB" else universal_pos(token.pos_)


def _multiword(tokens: Sequence[Any], wordnet: WordNet) -> Token | None:
    """The multiword that these tokens spell, if their tags fit its part of speech."""
    first, last = tokens[0], tokens[-1]
    text = "".join(token.text_with_ws for token in tokens[:-1]) + last.text
    form, is_hyphenated = plain(text), "-" in text and " " not in text
    readings = []
    # A verb takes its particle or object, but a preposition ("sat on") begins a phrase of its own.
    if first.pos_ == "VERB" and last.tag_ not in ("IN", "TO", "PRP", "DT"):
        readings.append((plain(first.lemma_ + text[len(first) :]), "VERB"))
    if last.pos_ in ("NOUN", "PROPN") and first.pos_ not in ("DET", "ADP", "PRON", "AUX"):
        readings += [(plain(text[: -len(last)] + last.lemma_), "NOUN"), (form, "NOUN")]
    if is_hyphenated:
        readings += [(form, "ADJ"), (form, "NOUN"), (form, "ADV")]
        readings += morphology_of(wordnet).analyses(form.replace("-", ""))
    elif last.dep_ not in ("det", "amod", "compound", "poss", "prep", "mark", "nummod") and (
        first.pos_ in ("ADP", "ADV") or last.dep_ in ("advmod", "npadvmod")
    ):
        readings.append((form, "ADV"))
    for lemma, pos in readings:
        for spelling in dict.fromkeys([lemma, lemma.replace("-", "_"), lemma.replace("-", "")]):
            if wordnet.word(spelling, pos) >= 0:
                return Token(text, spelling, pos)
    return None
