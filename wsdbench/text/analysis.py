"""Splitting passages into sentences of tokens, each with the readings that it may have."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wsdbench.language import Lexicon
from wsdbench.language.readings.constraints import leave_alone
from wsdbench.language.readings.reader import OpenToken, reader_of
from wsdbench.language.readings.terms import terms_among
from wsdbench.text.foreign import other_language, seems_ours
from wsdbench.text.located import Located
from wsdbench.text.passages import Passage
from wsdbench.text.stretches import Stretch, stretches_of
from wsdbench.text.verbatim import verbatim_spans


class Analysed(NamedTuple):
    """A passage's sentences. Those in another language are left out: `foreign` has the offset of
    each, and its language's code."""

    sentences: list[list[Located]]
    foreign: list[tuple[int, str]]


def analyse(passages: Sequence[Passage], lexicon: Lexicon) -> list[Analysed]:
    stretches = [list(stretches_of(passage.text, lexicon, passage.fence)) for passage in passages]
    read = iter(reader_of(lexicon).read_texts([one.text for found in stretches for one in found]))
    results = [Analysed([], []) for _ in passages]
    for passage, found, analysed in zip(passages, stretches, results, strict=True):
        for stretch in found:
            for sentence, language in _placed(next(read), stretch, passage, lexicon):
                if language:
                    analysed.foreign.append((sentence[0].start, language))
                else:
                    analysed.sentences.append(sentence)
    return results


def _placed(
    sentences: Sequence[Sequence[OpenToken]], stretch: Stretch, passage: Passage, lexicon: Lexicon
) -> Iterator[tuple[list[Located], str | None]]:
    """Each sentence at its offsets in the input, and its language if that is another."""
    text, offset = stretch.text, passage.offset
    spans = (span for span in verbatim_spans(text) if not _is_term(text[slice(*span)], lexicon))
    verbatim = {at for span in spans for at in range(*span)}
    prose = "".join(" " if at in verbatim else c for at, c in enumerate(text)) if verbatim else text
    of_whole = other_language(prose, lexicon)
    for sentence in sentences:
        if verbatim:
            _leave_verbatim_alone(sentence, verbatim)
        located = [
            Located(
                word.token,
                offset + stretch.starts[word.start],
                offset + stretch.ends[word.end - 1],
                word.choices,
                passage,
                is_proper=word.is_proper,
            )
            for word in sentence
        ]
        own, language = prose[sentence[0].start : sentence[-1].end], of_whole
        if len(sentences) > 1 and (not of_whole or seems_ours(own, lexicon)):
            language = other_language(own, lexicon)
        yield located, language


def _is_term(text: str, lexicon: Lexicon) -> bool:
    """A glossary may have what looks like code, such as *Node.js*."""
    forms = (lexicon.language.plain(text.strip(f"\"'*.,;:!?{marks}")) for marks in ("", "()[]"))
    words = (word for form in forms for word in lexicon.analyses(form))
    return bool(lexicon.inventory.terms and terms_among(words, lexicon.inventory))


def _leave_verbatim_alone(sentence: Sequence[OpenToken], verbatim: set[int]) -> None:
    places = [position for position, word in enumerate(sentence) if word.start in verbatim]
    leave_alone(sentence, places)
    for position in places:
        sentence[position].token = replace(sentence[position].token, pos="X")
