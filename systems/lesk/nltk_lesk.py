"""`nltk.wsd.lesk` itself, called as most people call it: with the tokens, the lemma and its tag."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nltk.wsd import lesk

from wsdbench.inventory import Inventory
from wsdbench.resources.wordnet.nltk_reader import nltk_wordnet
from wsdbench.storage.location import BuildClock
from wsdbench.task import Document, Scores, instances_of

from ..shared.encoded_targets import targets_of

_LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


@dataclass(frozen=True)
class NltkLesk:
    inventory: Inventory

    def score(self, documents: Sequence[Document]) -> Iterator[Scores]:
        with BuildClock.running():  # NLTK reads its index, which is loading and not answering
            wordnet = nltk_wordnet()
        for (words, _), instance in zip(
            targets_of(documents), instances_of(documents), strict=True
        ):
            word = instance.senses[0]
            answer = lesk(words, word.lemma, _LETTERS[word.pos], wordnet.synsets(word.lemma))
            chosen = self.inventory.synset(answer.name()) if answer else None
            scores = [float(sense.synset == chosen) for sense in instance.senses]
            # NLTK may answer with another lemma's sense, or find none: "a" leaves out satellites.
            yield scores if any(scores) else None
