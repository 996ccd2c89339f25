"""From a stream of text to paragraphs of sentences. A word's context ends with its paragraph."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wsdbench.language import Lexicon
from wsdbench.text.analysis import analyse
from wsdbench.text.located import Located
from wsdbench.text.passages import Source, passages

LONGEST_SENTENCE = 150  # tokens; text that runs on for longer is cut
BLOCK_SIZE = 500  # sentences of a long paragraph that are tagged together
CONTEXT_SIZE = 100  # sentences on each side of a block, which its words see


@dataclass(frozen=True)
class Paragraph:
    """A paragraph, or one block of a long one. Only the sentences in `asked` are tagged."""

    sentences: Sequence[Sequence[Located]]
    asked: range


def whole(sentences: Sequence[Sequence[Located]]) -> Paragraph:
    return Paragraph(sentences, range(len(sentences)))


def paragraphs(source: Source, lexicon: Lexicon) -> Iterator[list[Paragraph]]:
    """The paragraphs that are complete, each time that more of the text has arrived."""
    sentences, first_to_tag = list[list[Located]](), 0
    for batch in passages(source):
        ready = []
        for passage, analysed in zip(batch, analyse(batch, lexicon), strict=True):
            for sentence in analysed:
                _append_words(sentence, passage.kept, sentences)
            # One sentence more than a block needs, since the last may go on in the next passage.
            while len(sentences) - first_to_tag > BLOCK_SIZE + CONTEXT_SIZE:
                end = first_to_tag + BLOCK_SIZE
                ready.append(Paragraph(sentences[: end + CONTEXT_SIZE], range(first_to_tag, end)))
                sentences, first_to_tag = sentences[end - CONTEXT_SIZE :], CONTEXT_SIZE
            if passage.ends_paragraph:
                ready.append(Paragraph(sentences, range(first_to_tag, len(sentences))))
                sentences, first_to_tag = [], 0
        yield ready


def split_long_sentences(sentences: Iterable[Sequence[Located]]) -> list[list[Located]]:
    cut = list[list[Located]]()
    for sentence in filter(None, sentences):
        every_offset = range(sentence[-1].end)
        _append_words(sentence, every_offset, cut)
    return cut


def _append_words(sentence: Sequence[Located], kept: range, sentences: list[list[Located]]) -> None:
    """Append the words that begin at a `kept` offset. Passages overlap, so a sentence whose first
    word is not kept continues the last one."""
    for word in sentence:
        is_appended_already = sentences and word.start < sentences[-1][-1].end
        if word.start not in kept or is_appended_already:
            continue
        if word is sentence[0] or not sentences or len(sentences[-1]) == LONGEST_SENTENCE:
            sentences.append([])
        sentences[-1].append(word)
