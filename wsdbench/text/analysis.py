"""Splitting a text into sentences of tagged tokens."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any

from wsdbench.language import Lexicon
from wsdbench.language.annotation import multiwords_at, single_word
from wsdbench.language.splitting import STRAIGHT_MARKS, UNSPACED_PIECE
from wsdbench.plumbing.files import PARAGRAPH_BREAK
from wsdbench.task import Token
from wsdbench.text.located import Located
from wsdbench.text.passages import Passage

if TYPE_CHECKING:
    from spacy.tokens import Doc


def analyse(passages: Sequence[Passage], lexicon: Lexicon) -> Iterator[list[list[Located]]]:
    """Each passage's sentences. The tagger sees the same words however the lines end."""
    pieces = [
        list(UNSPACED_PIECE.finditer(passage.text.translate(STRAIGHT_MARKS)))
        for passage in passages
    ]
    texts = [" ".join(piece[0] for piece in found) for found in pieces if found]
    docs = iter(lexicon.language.pipeline.load().pipe(texts) if texts else ())
    for passage, found in zip(passages, pieces, strict=True):
        yield _placed(next(docs), found, passage, lexicon) if found else []


def _placed(
    doc: "Doc", pieces: Sequence[re.Match[str]], passage: Passage, lexicon: Lexicon
) -> list[list[Located]]:
    """The sentences of `doc`, which is `pieces` joined by spaces, at their offsets in the input."""
    starts = [0, *accumulate(len(piece[0]) + 1 for piece in pieces)]

    def in_passage(at: int) -> int:
        number = bisect_right(starts, at) - 1
        return pieces[number].start() + at - starts[number]

    def moved(word: Located) -> Located:
        start, end = in_passage(word.start), in_passage(word.end - 1) + 1
        written = passage.text[start:end]
        return Located(word.token, passage.offset + start, passage.offset + end, written)

    sentences = (
        sentence for paragraph in paragraphs_of(doc, lexicon, {}) for sentence in paragraph
    )
    return [list(map(moved, sentence)) for sentence in sentences]


def paragraphs_of(
    doc: "Doc", lexicon: Lexicon, preset: Mapping[int, str]
) -> list[list[list[Located]]]:
    """A tagged spaCy document's sentences, by paragraph, with each multiword as one token.

    `preset` has the senses that some tokens have already, by their index in the document. Such a
    token is in a multiword only if that can have its sense.
    """
    breaks = [found.end() for found in PARAGRAPH_BREAK.finditer(doc.text)]
    paragraphs = defaultdict(list)
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        parts = defaultdict[int, list[Any]](list)  # spaCy lets a sentence run over a blank line
        for token in span:
            if not token.is_space:
                parts[bisect_right(breaks, token.idx)].append(token)
        for number, tokens in parts.items():
            paragraphs[number].append(list(_words(tokens, lexicon, preset)))
    return list(paragraphs.values())


def _words(tokens: Sequence[Any], lexicon: Lexicon, preset: Mapping[int, str]) -> Iterator[Located]:
    """A sentence's words, with the longest multiword taken wherever one begins."""
    start = 0
    while start < len(tokens):
        first = tokens[start]
        singly = ((single_word(token, lexicon), start + 1) for token in [first])
        for word, end in chain(multiwords_at(tokens, start, lexicon), singly):
            senses = [preset[token.i] for token in tokens[start:end] if token.i in preset]
            if kept := _keeping(senses, word, lexicon):
                break
        else:  # its sense is none that the inventory gives this word, so we leave the token alone
            kept = Token(first.text, lexicon.language.plain(first.text), "X")
        last = tokens[end - 1]
        written = first.doc[first.i : last.i + 1].text if last is not first else first.text
        yield Located(kept, first.idx, last.idx + len(last), written)
        start = end


def _keeping(senses: Sequence[str], token: Token, lexicon: Lexicon) -> Token | None:
    """The token with the one sense that all of `senses` name, if it can have that."""
    if not senses:
        return token
    synset, *others = {lexicon.inventory.synset(str(name)) for name in senses}
    return None if synset is None or others else lexicon.with_sense(token, synset)
