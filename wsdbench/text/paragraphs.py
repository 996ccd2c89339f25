"""From a stream of text to paragraphs of sentences. A word's context ends with its paragraph."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wsdbench.text.analysis import analyse
from wsdbench.text.passages import Source, passages
from wsdbench.text.words import Located

LONGEST_SENTENCE = 150  # tokens; text that runs on for longer is cut
# A longer paragraph is answered so many sentences at a time, with so many on each side in view.
BLOCK, REACH = 500, 100


@dataclass(frozen=True)
class Paragraph:
    """The sentences outside `asked` are only context: another part of a long paragraph has them."""

    sentences: Sequence[Sequence[Located]]
    asked: range


def whole(sentences: Sequence[Sequence[Located]]) -> Paragraph:
    return Paragraph(sentences, range(len(sentences)))


def paragraphs(source: Source) -> Iterator[list[Paragraph]]:
    """The paragraphs that are complete, each time that more of the text has arrived."""
    sentences, answered = list[list[Located]](), 0
    for batch in passages(source):
        ready = []
        for passage, analysed in zip(batch, analyse(batch), strict=True):
            for sentence in analysed:
                _add(sentence, passage.kept, sentences)
            # The last sentence may go on in the next passage.
            while len(sentences) - answered > BLOCK + REACH:
                end = answered + BLOCK
                ready.append(Paragraph(sentences[: end + REACH], range(answered, end)))
                sentences, answered = sentences[end - REACH :], REACH
            if passage.ends_paragraph:
                ready.append(Paragraph(sentences, range(answered, len(sentences))))
                sentences, answered = [], 0
        yield ready


def sized(sentences: Iterable[Sequence[Located]]) -> list[list[Located]]:
    """The sentences, with those that run on cut."""
    cut = list[list[Located]]()
    for sentence in filter(None, sentences):
        _add(sentence, range(sentence[-1].end), cut)
    return cut


def _add(sentence: Sequence[Located], kept: range, sentences: list[list[Located]]) -> None:
    """Add the words that begin in `kept`. If earlier ones do not, the last sentence goes on."""
    for word in sentence:
        if word.start in kept and (not sentences or word.start >= sentences[-1][-1].end):
            if word is sentence[0] or not sentences or len(sentences[-1]) == LONGEST_SENTENCE:
                sentences.append([])
            sentences[-1].append(word)
