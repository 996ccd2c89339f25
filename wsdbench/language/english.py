"""The rules of English, and of WordNet's way of listing its words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wsdbench.language.language import Inflection, Language, Reading, text_of
from wsdbench.language.lexicon import Lexicon
from wsdbench.storage.fingerprints import Library
from wsdbench.storage.hashing import remembered
from wsdbench.task import CONTENT_POS

# Before a hyphen these are no words of their own, though WordNet has carbon monoxide and vitamin E.
PREFIXES = (
    "anti", "bi", "co", "de", "e", "ex", "mid", "non", "post", "pre", "pro", "re", "sub", "un",
)  # fmt: skip
CLITICS = ("s", "t", "d", "m", "ll", "ve", "n")  # what `split_words` leaves of them
_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][\"'”’)]))(?<!\b[A-Z]\.)(?<!\b[MD][rs]\.)\s+")


class English(Language):
    def stop_words(self) -> Iterable[str]:
        return [*super().stop_words(), *CLITICS]

    def inflection(self) -> Inflection:
        """The rules of WordNet's `morphy`, from NLTK."""

        def ask_nltk() -> dict[str, list[tuple[str, str]]]:
            from nltk.corpus.reader import WordNetCorpusReader

            return dict(WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS)

        substitutions = remembered(["morphy", Library("nltk").fingerprint], ask_nltk)
        rules = [
            (pos, ending, base)
            for letter, pos in (("n", "NOUN"), ("v", "VERB"), ("a", "ADJ"))
            for ending, base in substitutions[letter]
            if ending != "ves"  # NLTK's own addition, which reads "serves" as "serf"
        ]
        return Inflection(rules, exceptions=("ss",), shortest_form=4)  # "was" is no plural

    def infinitive_marker(self) -> list[str]:
        return ["to"]

    def plain(self, text: str) -> str:
        """WordNet has no accents or soft hyphens."""
        decomposed = unicodedata.normalize("NFKD", super().plain(text))
        return "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))

    def split_sentences(self, paragraph: str) -> list[str]:
        return _SENTENCE_END.split(paragraph)

    def pos_of(self, token: Any) -> str:
        if token.lower_ in PREFIXES and token.doc[token.i : token.i + 2].text == f"{token.text}-":
            return "X"
        if token.pos_ == "AUX":
            helps = token.dep_.startswith("aux") and token.lemma_.lower() in ("be", "have", "do")
            return "AUX" if helps or token.tag_ == "MD" else "VERB"
        return "ADV" if token.pos_ == "PART" and token.tag_ == "RB" else super().pos_of(token)

    def readings(self, token: Any, lexicon: Lexicon) -> Iterator[Reading]:
        form, lemma, pos = self.plain(token.text), self.plain(token.lemma_), self.pos_of(token)
        analyses = lexicon.analyses(form) if pos in CONTENT_POS else ()
        as_tagged = [reading for reading in analyses if reading[1] == pos]
        if pos == "VERB" and token.dep_ in ("amod", "acomp"):
            yield form, "ADJ"  # "elected officials"
        elif pos in ("ADJ", "ADV") and any(s.count for s in lexicon.inventory.senses(form, pos)):
            yield form, pos  # "best" has senses of its own
        elif pos == "NOUN" and lemma != form:  # the commonest singular: "leaves" is mostly "leaf"
            yield from (reading for reading in as_tagged if reading[0] != form)
        yield from [(lemma, pos), (lemma.removesuffix("."), pos), *as_tagged]
        # Taggers and WordNet often disagree over modifiers, as in "stone wall".
        if token.pos_ != "PROPN" and not token.is_stop:
            yield from analyses

    def multiword_readings(self, tokens: Sequence[Any], lexicon: Lexicon) -> Iterator[Reading]:
        for lemma, pos in self._fitting_the_tags(tokens, lexicon):
            for spelling in (lemma, lemma.replace("-", "_"), lemma.replace("-", "")):
                yield spelling, pos

    def _fitting_the_tags(self, tokens: Sequence[Any], lexicon: Lexicon) -> Iterator[Reading]:
        first, last, text = tokens[0], tokens[-1], text_of(tokens)
        form = self.plain(text)
        # A verb takes its particle or object, but a preposition ("sat on") begins its own phrase.
        if first.pos_ == "VERB" and last.tag_ not in ("IN", "TO", "PRP", "DT"):
            yield self.plain(first.lemma_ + text[len(first) :]), "VERB"
        if last.pos_ in ("NOUN", "PROPN") and first.pos_ not in ("DET", "ADP", "PRON", "AUX"):
            yield from [(self.plain(text[: -len(last)] + last.lemma_), "NOUN"), (form, "NOUN")]
        if "-" in text and " " not in text:
            yield from [(form, "ADJ"), (form, "NOUN"), (form, "ADV")]
            yield from lexicon.analyses(form.replace("-", ""))
        elif last.dep_ not in ("det", "amod", "compound", "poss", "prep", "mark", "nummod") and (
            first.pos_ in ("ADP", "ADV") or last.dep_ in ("advmod", "npadvmod")
        ):
            yield form, "ADV"
