"""The base of the systems that read an inventory's words and glosses."""

from dataclasses import dataclass

from wsdbench.inventory import Inventory
from wsdbench.language import Language, Lexicon, lexicon_of
from wsdbench.language.glosses import Glosses, glosses_of


@dataclass(frozen=True, kw_only=True)
class LexicalSystem:
    inventory: Inventory
    language: Language

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.inventory, self.language)

    @property
    def glosses(self) -> Glosses:
        return glosses_of(self.lexicon)
