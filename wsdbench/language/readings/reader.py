"""From text to tokens, each with the choices that begin at it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate, islice, pairwise, starmap
from threading import Lock
from typing import Any

import numpy as np

from wsdbench.language.lexicon import Lexicon
from wsdbench.language.readings.capitals import Recaser
from wsdbench.language.readings.evidence import Evidence
from wsdbench.language.readings.leanings import leaning
from wsdbench.language.readings.network import (
    Counts,
    Network,
    count_numbers,
    log_probabilities,
)
from wsdbench.language.readings.parsing import (
    Sentence,
    as_tokens,
    parsed,
    sentences_of,
    tokenised,
)
from wsdbench.language.readings.proposing import Proposal, Proposer, Tagged
from wsdbench.language.readings.terms import term_leaning
from wsdbench.plumbing.arrays import Array
from wsdbench.plumbing.batches import in_batches
from wsdbench.plumbing.once import once
from wsdbench.plumbing.ragged import starts_of
from wsdbench.task import NO_SENSE, Choice, Reading, Token

BATCH = 256  # sentences whose tokens are given


@dataclass(slots=True)
class OpenToken:
    """A token whose reading is still open. `token` is what the tagger made of it."""

    token: Token
    start: int
    end: int
    choices: list[Choice]
    is_proper: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Proposed:
    """Some documents of spaCy's, how many sentences each has, and each sentence's proposals."""

    docs: list[Any]
    sizes: list[int]
    sentences: list[Sentence]
    proposals: list[list[Proposal]]


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._language, self.proposer = lexicon.language, Proposer(lexicon)
        self._inventory = lexicon.inventory
        self.recaser = Recaser(self.proposer, lexicon.stop_words)
        self._lock = Lock()  # spaCy does not promise that threads may share a pipeline
        self.evidence = Evidence(lexicon, self.proposer)

    def read_texts(self, texts: Sequence[str]) -> list[list[list[OpenToken]]]:
        """The sentences of each text. A text has words, and single spaces between them."""
        with self._lock:
            if hasattr(pipeline := self._language.pipeline, "tidy"):
                pipeline.tidy()
            proposed = self.propose(texts)
            sentences = self._scored(proposed)
            return [list(islice(sentences, size)) for size in proposed.sizes]

    def read_tokens(self, sentences: Iterable[Sequence[str]]) -> Iterator[list[OpenToken]]:
        """For sentences whose tokens are given, and stay as they are."""
        for batch in in_batches(sentences, BATCH):
            given = [as_tokens(words) for words in batch if words]
            texts = [" ".join(words) for words in given]
            recased = map(_split_as, map(self.recaser.recased, texts), given)
            with self._lock:
                docs = [tokenised(words, self._language) for words in recased]
                read = iter(list(self._scored(self._proposed(docs, texts, is_split=True))))
            yield from (next(read) if words else [] for words in batch)

    def propose(self, texts: Sequence[str]) -> Proposed:
        return self._proposed(list(map(self.recaser.recased, texts)), texts, is_split=False)

    def _proposed(self, inputs: Sequence[Any], texts: Sequence[str], is_split: bool) -> Proposed:
        docs = list(parsed(inputs, self._language)) if inputs else []
        by_doc = [
            list(sentences_of(doc, text, self._language, whole=is_split))
            for doc, text in zip(docs, texts, strict=True)
        ]
        sentences = [sentence for sentences in by_doc for sentence in sentences]
        proposals = [list(self.proposer.proposals(s.tokens, not is_split)) for s in sentences]
        return Proposed(docs, list(map(len, by_doc)), sentences, proposals)

    def _scored(self, proposed: Proposed) -> Iterator[list[OpenToken]]:
        starts = starts_of(len(one.readings) for found in proposed.proposals for one in found)
        of_readings, of_none = log_probabilities(self._scores(proposed), starts)
        scores, plain = of_readings.tolist(), self.proposer.plain
        rows = zip(pairwise(starts.tolist()), of_none.tolist(), strict=True)
        for sentence, proposals in zip(proposed.sentences, proposed.proposals, strict=True):
            tokens = [
                OpenToken(
                    Token(text, plain(lemma or text), pos),
                    start,
                    start + len(text),
                    [],
                    is_proper=is_proper,
                )
                for (text, lemma, pos, is_proper, *_), start in zip(
                    sentence.tokens, sentence.offsets, strict=True
                )
            ]
            for (at, steps, readings), ((start, end), none) in zip(proposals, rows, strict=False):
                choice = Choice(steps, (*readings, NO_SENSE), [*scores[start:end], none])
                tokens[at].choices.append(choice)
            yield tokens

    def _scores(self, proposed: Proposed) -> Array:
        offers = [
            (reading, proposal, sentence.tokens)
            for sentence, proposals in zip(proposed.sentences, proposed.proposals, strict=True)
            for proposal in proposals
            for reading in proposal.readings
        ]
        scores = self._usual_scores(proposed, offers)
        if self._inventory.terms:
            scores = scores + [term_leaning(*offer, self._inventory) for offer in offers]
        return scores

    def _usual_scores(
        self, proposed: Proposed, offers: Sequence[tuple[Reading, Proposal, Sequence[Tagged]]]
    ) -> Array:
        if not (offers and self._fitted):
            return np.array(list(starmap(self._trusting_the_tags, offers)))
        network, counts = self._fitted
        rows, keys = self.evidence.rows(proposed.docs, proposed.sentences, proposed.proposals)
        numbers = np.hstack([rows.numbers, count_numbers(*counts.of(keys))])
        priors = np.array(list(starmap(leaning, offers)))
        return network.scores(replace(rows, numbers=numbers, priors=priors))

    def _trusting_the_tags(
        self, reading: Reading, proposal: Proposal, tokens: Sequence[Tagged]
    ) -> float:
        """The score where nothing was fitted. A multiword is taken unless it is split."""
        token, steps = tokens[proposal.position], proposal.steps
        fit = 2 * (reading.is_name == token.is_proper) + bool(reading.senses)
        if len(steps) > 1:
            return fit + 2 if steps[1] == 1 else fit - 8
        same_lemma = reading.lemma == self.proposer.plain(token.lemma)
        is_possible = reading.pos == token.pos and (token.is_proper or reading.senses)
        return 2 * fit + same_lemma + (2 if is_possible else -12)

    @cached_property
    def _fitted(self) -> tuple[Network, Counts] | None:
        """The network reads the findings of a trained tagger and parser, so it needs both."""
        path, parts = self._language.reading_parameters(), self._language.pipeline.load().pipe_names
        if not (path and {"tagger", "parser"} <= set(parts)):
            return None
        with np.load(path) as saved:
            counts = Counts(*(saved[field.name] for field in fields(Counts)))
            return Network.from_arrays(saved), counts


def _split_as(text: str, words: Sequence[str]) -> list[str]:
    """A text that is as long as `words` with spaces between, split as they are."""
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    return [text[start : end - 1] for start, end in pairwise(starts)]


@once
def reader_of(lexicon: Lexicon) -> Reader:
    return Reader(lexicon)
