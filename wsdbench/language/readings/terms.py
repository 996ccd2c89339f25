"""How a glossary's terms are found. Their user knows that they occur, so less is asked of them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wsdbench.inventory import Inventory
from wsdbench.inventory.building import is_acronym, spelt
from wsdbench.language.language import Analysis
from wsdbench.language.multiwords import JOINERS, bare
from wsdbench.task import CONTENT_POS, Reading, Sense

if TYPE_CHECKING:
    from wsdbench.language.readings.proposing import Proposal, Tagged

# In log odds. Two certain multiwords are equally so, and the longer one wins.
CERTAIN, LIKELY = 50.0, 2.0


def with_terms(readings: Sequence[Reading], text: str, inventory: Inventory) -> tuple[Reading, ...]:
    """A term's senses stand only where the text has their acronyms in capitals. There they compete
    with all the senses that the word could have, as a name or not, in one reading."""
    words = dict[tuple[str, str], list[Reading]]()
    for reading in readings:
        words.setdefault((reading.lemma, reading.pos), []).append(reading)
    kept = []
    for word, own in words.items():
        senses = inventory.senses(*word)
        terms = {sense for sense in senses if inventory.is_term(sense.synset)}
        if fitting := {sense for sense in terms if _fits(sense, text, inventory)}:
            rivals = {s for one in own if not (one.is_name and text.islower()) for s in one.senses}
            kept.append(Reading(*word, tuple(s for s in senses if s in (rivals - terms) | fitting)))
        else:
            others = [(tuple(s for s in one.senses if s not in terms), one.is_name) for one in own]
            kept += [Reading(*word, *rest) for rest in others if rest[0]]
    return tuple(kept)


def terms_among(words: Iterable[Analysis], inventory: Inventory) -> list[Analysis]:
    return [word for word in words if inventory.is_term(inventory.senses(*word)[0].synset)]


def term_leaning(
    reading: Reading, proposal: "Proposal", tokens: Sequence["Tagged"], inventory: Inventory
) -> float:
    """A term that is also an ordinary word is read much as that word would be."""
    terms = [sense for sense in reading.senses if inventory.is_term(sense.synset)]
    position, steps, rivals = proposal
    if not terms or (len(steps) > 1 and steps[1] > 1):
        return LIKELY * bool(terms)
    spellings = [one for sense in terms for one in spellings_of(sense, inventory)]
    token, senses = tokens[position], (sense for one in rivals for sense in one.senses)
    is_misfit = token.pos not in CONTENT_POS or (token.pos == "VERB" != reading.pos)
    is_ordinary = is_misfit or not all(inventory.is_term(sense.synset) for sense in senses)
    if len(steps) > 1 or not is_ordinary or _capitals_tell(spellings, tokens, position):
        return CERTAIN
    return -LIKELY if is_misfit else LIKELY * (reading.pos == token.pos and not token.is_proper)


def _capitals_tell(spellings: Sequence[str], tokens: Sequence["Tagged"], position: int) -> bool:
    """They tell nothing among other capitals, nor as one letter that begins a sentence."""
    token = tokens[position]
    nearby = [one.text for one in tokens[max(position - 2, 0) : position + 3] if one.text.isalpha()]
    shown = [one for one in spellings if not one.islower() and token.text.startswith(one)]
    if not shown or (len(nearby) > 2 and all(map(str.isupper, nearby))):
        return False
    return position > 0 or token.is_proper or any(map(is_acronym, shown))


def _fits(sense: Sense, text: str, inventory: Inventory) -> bool:
    return any(
        all(part in bare(text) for part in JOINERS.split(spelling) if is_acronym(part))
        for spelling in spellings_of(sense, inventory)
    )


def spellings_of(sense: Sense, inventory: Inventory) -> list[str]:
    return [name for name in inventory.lemmas(sense.synset) if spelt(name) == sense.lemma]
