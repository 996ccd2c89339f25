"""Running a language's pipeline, and taking its tokens as the inventory's words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wsdbench.language.language import Language, Reading, text_of
from wsdbench.language.lexicon import Lexicon
from wsdbench.language.multiwords import multiword_finder
from wsdbench.language.splitting import STRAIGHT_MARKS
from wsdbench.task import Token

LONGEST_MULTIWORD = 7  # tokens, hyphens included


def annotate(
    sentences: Iterable[Sequence[str]], lexicon: Lexicon, parse: bool = False
) -> Iterator[list[Token]]:
    """Lemmas and parts of speech for sentences whose tokens are given, and stay as they are.

    Only a parse tells auxiliaries apart. Without it they are verbs, as in the all-words datasets.
    """
    for doc in _processed(sentences, lexicon.language, skip=[] if parse else ["parser"]):
        yield [single_word(token, lexicon) for token in doc]


def syntactic_heads(sentences: Iterable[Sequence[str]], language: Language) -> Iterator[list[int]]:
    """The position of each token's head."""
    for doc in _processed(sentences, language, skip=["tagger", "attribute_ruler", "lemmatizer"]):
        yield [token.head.i for token in doc]


def single_word(token: Any, lexicon: Lexicon) -> Token:
    """A spaCy token as its best reading, or else as it is tagged."""
    language = lexicon.language
    if reading := _first_listed(language.readings(token, lexicon), lexicon):
        return Token(token.text, *reading)
    lemma = language.plain(token.lemma_) or language.plain(token.text)
    return Token(token.text, lemma, language.pos_of(token))


def multiwords_at(
    tokens: Sequence[Any], start: int, lexicon: Lexicon
) -> Iterator[tuple[Token, int]]:
    """Each multiword that begins at this spaCy token, and where it ends, the longest first."""
    language, following = lexicon.language, tokens[start : start + LONGEST_MULTIWORD]
    firsts = {language.plain(text) for text in (following[0].text, following[0].lemma_)}
    later = (language.plain(token.text) for token in following[1:])
    lengths = {length for _, length in multiword_finder(lexicon).candidates(firsts, later)}
    for length in sorted(lengths, reverse=True):
        readings = language.multiword_readings(following[:length], lexicon)
        if reading := _first_listed(readings, lexicon):
            yield Token(text_of(following[:length]), *reading), start + length


def _first_listed(readings: Iterable[Reading], lexicon: Lexicon) -> Reading | None:
    listed = map(lexicon.as_listed, readings)
    return next((reading for reading in listed if lexicon.inventory.word(*reading) >= 0), None)


def _processed(sentences: Iterable[Sequence[str]], language: Language, skip: list[str]) -> Any:
    from spacy.tokens import Doc

    pipeline = language.pipeline.load()
    words = ([word.translate(STRAIGHT_MARKS) or "-" for word in sentence] for sentence in sentences)
    docs = (Doc(pipeline.vocab, sentence) for sentence in words)
    return pipeline.pipe(docs, disable=skip, batch_size=64)
