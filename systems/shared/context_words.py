"""Which words of a document are an instance's context."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby

from wsdbench.language import Lexicon
from wsdbench.task import CONTENT_POS, Document, Instance, Token


def content_words(sentence: Sequence[Token]) -> list[Token]:
    return [token for token in sentence if token.pos in CONTENT_POS]


def window_words(document: Document, sentence: int, window: int) -> list[Token]:
    """The content words of a sentence and of `window` sentences on each side."""
    nearby = document.sentences[max(sentence - window, 0) : sentence + window + 1]
    return [token for tokens in nearby for token in content_words(tokens)]


def terms_of(words: Iterable[Token], lexicon: Lexicon) -> list[str]:
    """The words in the form that glosses have them."""
    return [term for word in words for term in lexicon.terms_of_lemma(word.lemma)]


def widened(document: Document, size: int) -> Iterator[tuple[range, list[Token], list[Instance]]]:
    """The sentences around each one that hold `size` content words, those, and its instances."""
    sentences = list(map(content_words, document.sentences))
    content, before = list(chain.from_iterable(sentences)), [0, *accumulate(map(len, sentences))]
    for at, instances in groupby(document.instances, lambda instance: instance.sentence):
        start, end = at, at + 1
        while before[end] - before[start] < min(size, len(content)):
            start, end = max(start - 1, 0), min(end + 1, len(sentences))
        yield range(start, end), content[before[start] : before[end]], list(instances)


def contexts_of(
    documents: Iterable[Document], size: int, with_target: bool = False
) -> Iterator[tuple[Instance, list[Token]]]:
    """Each instance with its widened context; without the target's own lemma, unless asked."""
    for document in documents:
        for _, words, instances in widened(document, size):
            for instance in instances:
                lemma = instance.token.lemma
                yield instance, words if with_target else [w for w in words if w.lemma != lemma]


def near_words(documents: Iterable[Document], distance: int) -> Iterator[list[Token]]:
    """For each instance, the other content words within `distance` tokens of it."""
    for document in documents:
        for instance in document.instances:
            span = slice(max(instance.position - distance, 0), instance.position + distance + 1)
            words = content_words(document.sentences[instance.sentence][span])
            yield [word for word in words if word.lemma != instance.token.lemma]
