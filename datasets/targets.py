"""A table's target word: where it is in its sentence, and every way in which it may be read."""

import re
from collections.abc import Mapping, Sequence

from wsdbench.errors import WsdError, require
from wsdbench.language import Language, Lexicon
from wsdbench.language.examples import places_of
from wsdbench.language.readings.constraints import only
from wsdbench.language.readings.proposing import LONGEST_GAP
from wsdbench.language.readings.reader import OpenToken, reader_of
from wsdbench.language.splitting import UNSPACED_PIECE
from wsdbench.plumbing.batches import in_batches
from wsdbench.task import MAX_SENTENCE_TOKENS, NO_SENSE, Choice, Reading, content_pos

UNLIKELY = -20.0  # the score of a reading that the language did not think of


def find_target(cells: Mapping[str, str], lexicon: Lexicon) -> tuple[list[str], int]:
    """The sentence's tokens, with the target as one of them, and its position."""
    sentence, target = cells.get("sentence"), cells.get("target")
    if not (sentence and target):
        raise WsdError("the row lacks its sentence or its target. Fill it in.")
    language, plain = lexicon.language, lexicon.language.plain
    words = tokenised(sentence, language)
    wanted = [plain(word) for word in tokenised(target.replace("_", " "), language)]
    forms, length = [plain(word) for word in words], len(wanted)
    if not (starts := places_of(wanted, forms, lexicon)) and length > 1:
        starts, length = _places_when_split(wanted, forms, lexicon), 1
    require(
        starts and wanted,
        f"the target {target[:60]!r} is not in the sentence. Spell it as it is there.",
    )
    if occurrence := cells.get("occurrence"):
        require(
            re.fullmatch(r"\d+([.,]0+)?", occurrence)
            and 1 <= (number := int(re.split("[.,]", occurrence)[0])) <= len(starts),
            f"the occurrence is {occurrence!r}. Give a number from 1 to {len(starts)}.",
        )
        starts = [starts[number - 1]]
    elif len(starts) > 1 and not _tells_another(
        content_pos(cells.get("pos")), starts, forms, lexicon
    ):
        starts = [start for start in starts if forms[start : start + len(wanted)] == wanted]
    require(
        len(starts) == 1,
        f"{target!r} is in the sentence more than once. Add a column `occurrence`, "
        "with 1 for the first, 2 for the second.",
    )
    span = slice(starts[0], starts[0] + length)
    words[span] = [re.sub(r" (?=[-'])|(?<=-) ", "", " ".join(words[span]))]
    return words, starts[0]


def choice_for(
    target: str, pos: str | None, sentence: Sequence[OpenToken], position: int, lexicon: Lexicon
) -> Choice | None:
    """Among the readings of the form; or of one lemma, if the target names that and not the form.

    The gold has no say in it.
    """
    proposer, scores = reader_of(lexicon).proposer, dict[Reading, float]()
    read, words = sentence[position], [word.token.text for word in sentence]
    for choice in read.choices:
        scores |= dict(zip(choice.readings, choice.scores, strict=True))
    named = proposer.analyses(target)
    for word in (*named, *proposer.analyses(read.token.text)):
        for reading in proposer.readings_of(*word):
            scores.setdefault(reading, UNLIKELY)
    for word in proposer.loose_analyses(words, position):
        for reading in proposer.readings_of(*word):
            scores.setdefault(reading, 2 * UNLIKELY)
    allowed = {reading for reading in scores if reading.senses and pos in (None, reading.pos)}
    if proposer.plain(target) != proposer.plain(read.token.text):
        of_target = {one for one in allowed if (one.lemma, one.pos) in named}
        allowed = (
            {one for one in of_target if one.lemma == proposer.plain(target)}
            or of_target
            or allowed
        )
    if kept := only(Choice((0,), tuple(scores), list(scores.values())), allowed.__contains__):
        return Choice((0,), (*kept.readings, NO_SENSE), [*kept.scores, UNLIKELY])
    return None


def _tells_another(pos: str | None, starts: list[int], forms: list[str], lexicon: Lexicon) -> bool:
    """Whether the part of speech fits one form best, as "verb" fits "banked" and not "bank"."""
    return len({{kind for _, kind in lexicon.analyses(forms[at])} == {pos} for at in starts}) > 1


def _places_when_split(wanted: list[str], forms: list[str], lexicon: Lexicon) -> list[int]:
    """Of the verb, in "called the match off"."""
    analyses = reader_of(lexicon).proposer.analyses(" ".join(wanted))
    return [
        start
        for start in places_of(wanted[:1], forms, lexicon)
        if any(pos == "VERB" for _, pos in analyses)
        and places_of(wanted[1:], forms[start + 2 : start + LONGEST_GAP + len(wanted)], lexicon)
    ]


def tokenised(cell: str, language: Language) -> list[str]:
    tokenise, words = language.pipeline.load().tokenizer, list[str]()
    # A piece at a time, so that a cell that is too long is refused before all of it is read.
    for pieces in in_batches(UNSPACED_PIECE.findall(cell.replace("’", "'")), 50):
        words += [token.text for token in tokenise(" ".join(pieces))]
        require(
            len(words) <= MAX_SENTENCE_TOKENS,
            f"a cell may have at most {MAX_SENTENCE_TOKENS} tokens. Shorten it.",
        )
    return words
