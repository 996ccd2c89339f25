"""Every way in which the tokens of a sentence might be words of the inventory."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wsdbench.language.language import PREFIX, Analysis
from wsdbench.language.lexicon import Lexicon
from wsdbench.language.multiwords import JOINERS, bare, multiword_finder
from wsdbench.language.readings.terms import spellings_of, terms_among, with_terms
from wsdbench.task import UNLISTED_NAME, Reading

LONGEST_MULTIWORD = 10  # tokens, hyphens included
LONGEST_GAP = 8  # tokens between a verb and the rest of its multiword


class Tagged(NamedTuple):
    """A token as the pipeline took it. `head` is the position of its head in its sentence."""

    text: str
    lemma: str
    pos: str
    is_proper: bool = False
    head: int = -1
    space_follows: bool = True
    relation: str = ""


class Proposal(NamedTuple):
    """The readings of the tokens that are so many `steps` after `position`."""

    position: int
    steps: tuple[int, ...]
    readings: tuple[Reading, ...]


class _Spelling(NamedTuple):
    """Bare text. If a word in it was inflected, it can only be of that word's `pos`."""

    text: str
    pos: str | None = None


class Proposer:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._finder = lexicon, multiword_finder(lexicon)
        self.plain = lru_cache(2**15)(lexicon.language.plain)
        self.readings_of = lru_cache(2**15)(self._readings_of)
        self._of_token = lru_cache(2**15)(self._of_token_once)
        self._spellings = lru_cache(2**15)(self._spellings_once)
        self._openings = lru_cache(2**15)(self._openings_once)

    def proposals(self, tokens: Sequence[Tagged], multiwords: bool = True) -> Iterator[Proposal]:
        for position, token in enumerate(tokens):
            if token.pos != PREFIX and (readings := self._of_token(*token[:4])):
                yield Proposal(position, (0,), readings)
            for steps, analyses in self._multiwords_at(tokens, position) if multiwords else ():
                text = "".join(tokens[position + step].text for step in steps)
                if readings := self._readings(analyses, text):
                    yield Proposal(position, steps, readings)

    def analyses(self, text: str) -> list[Analysis]:
        """Of a word or a multiword by itself, which may be inflected in any one of its parts."""
        form = self.plain(text)
        found = [*self._lexicon.analyses(form), *self._lexicon.analyses(form.removesuffix("."))]
        parts = [Tagged(part, "", "") for part in JOINERS.split(form) if part]
        if len(parts) > 1:
            steps = tuple(range(len(parts)))
            found += dict(self._joined(self._openings(parts[0].text), parts, 0, 1)).get(steps, ())
            found += self._closed_up([part.text for part in parts]) if "-" in form else ()
        elif parts and parts[0].text != form and form[0] != "'":
            found += self._lexicon.analyses(parts[0].text)  # the tokeniser left a dash on it
        elif not found:
            found += self._finder.spelt(form)  # "icecream"
        return list(dict.fromkeys(found))

    def loose_analyses(self, words: Sequence[str], position: int) -> list[Analysis]:
        """What someone who labelled this word may have meant, though we would not propose it: the
        word with other spaces, or a verb's multiword with any other words of the sentence."""
        text, found = bare(self.plain(words[position])), list[Analysis]()
        for spelling, pos in [(text, None), *self._lexicon.uninflected(text)]:
            found += [word for word in self._finder.spelt(spelling) if pos in (None, word[1])]
        found += self._lexicon.analyses(text) if " " in words[position] else ()
        others = dict.fromkeys(one.text for word in words for one in self._spellings(word))
        openings = [opening.text for opening in self._openings(words[position])]
        while longer := [opening + other for opening in openings for other in others]:
            found += [
                word for one in longer for word in self._finder.spelt(one) if word[1] == "VERB"
            ]
            openings = list(dict.fromkeys(filter(self._finder.opens_one, longer)))
        return found

    def _of_token_once(
        self, text: str, lemma: str, pos: str, is_proper: bool
    ) -> tuple[Reading, ...]:
        if not any(map(str.isalpha, text)):
            return ()
        as_tagged = self._lexicon.as_listed((self.plain(lemma), pos))
        readings = self._readings(dict.fromkeys([*self.analyses(text), as_tagged]), text)
        return (*readings, UNLISTED_NAME) if is_proper or not text.islower() else readings

    def _readings(self, analyses: Iterable[Analysis], text: str) -> tuple[Reading, ...]:
        readings = tuple(reading for word in analyses for reading in self.readings_of(*word))
        inventory = self._lexicon.inventory
        return with_terms(readings, text, inventory) if inventory.terms else readings

    def _readings_of(self, lemma: str, pos: str) -> tuple[Reading, ...]:
        """A word's common senses, and those that it has as a name. *Earth* is among both."""
        inventory, common, names = self._lexicon.inventory, [], []
        for sense in inventory.senses(lemma, pos):
            written = spellings_of(sense, inventory)
            is_term = inventory.is_term(sense.synset)  # many glossaries give every term a capital
            capitals = [name for name in written if name != name.lower() and not is_term]
            common += [sense] if not capitals or len(capitals) < len(written) else []
            names += [sense] if capitals else []
        kinds = (common, False), (names, True)
        return tuple(Reading(lemma, pos, tuple(senses), name) for senses, name in kinds if senses)

    def _multiwords_at(
        self, tokens: Sequence[Tagged], start: int
    ) -> Iterator[tuple[tuple[int, ...], list[Analysis]]]:
        first, found = tokens[start], dict[tuple[int, ...], list[Analysis]]()
        if openings := self._openings(first.text):
            found |= self._joined(openings, tokens, start, start + 1)
            for resumed in range(start + 2, min(start + 2 + LONGEST_GAP, len(tokens))):
                if first.pos == "VERB" and tokens[resumed].head == start:
                    verbs = [_Spelling(text, "VERB") for text, _ in openings]
                    found |= self._joined(verbs, tokens, start, resumed)
        if not first.space_follows and _is_inside_a_word(tokens, start + 1, "-"):
            parts = [self.plain(first.text), self.plain(tokens[start + 2].text)]
            found.setdefault((0, 1, 2), []).extend(self._closed_up(parts))
        if self._lexicon.inventory.terms and not first.space_follows:
            found |= self._split_terms(tokens[start : start + LONGEST_MULTIWORD])
        for steps, analyses in found.items():
            # Digits alone are a number, a date or a score: "9-11" and "2-1" are no words.
            if analyses and any(c.isalpha() for step in steps for c in tokens[start + step].text):
                yield steps, list(dict.fromkeys(analyses))

    def _split_terms(
        self, tokens: Sequence[Tagged]
    ) -> Iterator[tuple[tuple[int, ...], list[Analysis]]]:
        """A glossary's terms that the tokeniser took apart, such as *C#*."""
        for size, token in enumerate(tokens[:-1], 2):
            if token.space_follows:
                return
            form = self.plain("".join(one.text for one in tokens[:size]))
            if words := terms_among(self._lexicon.analyses(form), self._lexicon.inventory):
                yield tuple(range(size)), words

    def _joined(
        self, openings: Sequence[_Spelling], tokens: Sequence[Tagged], start: int, resumed: int
    ) -> Iterator[tuple[tuple[int, ...], list[Analysis]]]:
        """The multiwords that one of `openings` makes with the tokens from `resumed` on."""
        for end in range(resumed, min(resumed + LONGEST_MULTIWORD - 1, len(tokens))):
            if not (spellings := self._spellings(tokens[end].text)):
                if _is_inside_a_word(tokens, end, "-'./"):
                    continue
                return
            longer = [
                _Spelling(opening.text + more.text, opening.pos or more.pos)
                for opening in openings
                for more in spellings
                if not (opening.pos and more.pos)
            ]
            analyses = [
                word
                for text, pos in longer
                for word in self._finder.spelt(text)
                if pos in (None, word[1])
            ]
            if analyses:
                yield (0, *range(resumed - start, end - start + 1)), analyses
            if not (openings := [one for one in longer if self._finder.opens_one(one.text)]):
                return

    def _closed_up(self, parts: Sequence[str]) -> list[Analysis]:
        """What the inventory writes without the hyphen, as with "pre-war"."""
        inventory, language = self._lexicon.inventory, self._lexicon.language
        return [
            word
            for word in self._lexicon.analyses("".join(parts))
            if language.closes_up(parts, inventory.definition(inventory.senses(*word)[0].synset))
        ]

    def _spellings_once(self, text: str) -> tuple[_Spelling, ...]:
        """What a token may stand for inside a multiword."""
        form = self.plain(text)
        same = [_Spelling(bare(one)) for one in (form, *self._lexicon.language.stand_ins(form))]
        # A part need not be a word by itself, as "fides" is not.
        lemmas = [*self._lexicon.analyses(form), *self._lexicon.uninflected(form)]
        others = [_Spelling(bare(lemma), pos) for lemma, pos in lemmas if lemma != form]
        return tuple(dict.fromkeys([*same, *others])) if bare(form) else ()

    def _openings_once(self, text: str) -> tuple[_Spelling, ...]:
        return tuple(one for one in self._spellings(text) if self._finder.opens_one(one.text))


def _is_inside_a_word(tokens: Sequence[Tagged], position: int, marks: str) -> bool:
    """Whether one of the marks joins two words there, as a hyphen does and a dash does not."""
    if position + 1 >= len(tokens) or len((mark := tokens[position]).text) > 1:
        return False
    is_spaced = tokens[position - 1].space_follows or (mark.space_follows and mark.text in "-/")
    return mark.text in marks and not is_spaced
