"""A lexical sample in a CSV or TSV table, as a spreadsheet saves it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from wsdbench.errors import WsdError, require
from wsdbench.inventory import Inventory
from wsdbench.language import Language, Lexicon
from wsdbench.language.annotation import annotate
from wsdbench.language.examples import places_of
from wsdbench.language.splitting import UNSPACED_PIECE, split_words
from wsdbench.plumbing.batches import in_batches
from wsdbench.plumbing.files import uncompressed
from wsdbench.scoring.keys import BAD_ID, is_writable_id
from wsdbench.task import (
    CONTENT_POS,
    MAX_SENTENCE_TOKENS,
    Dataset,
    Token,
    domain_parts,
    universal_pos,
)

from .lexical_sample import document_of
from .spreadsheet import Layout

COLUMNS = {
    "sentence": ("sentence", "text", "context"),
    "target": ("target", "target word", "word", "lemma"),
    "id": ("id",),
    "pos": ("pos", "part of speech"),
    "sense": ("sense", "senses", "sense id", "sense key", "synset", "gold", "gold sense", "label"),
    "domain": ("domain",),
    "occurrence": ("occurrence",),
}


LAYOUT = Layout(COLUMNS, ("sentence", "target"))


@dataclass(frozen=True)
class _Row:
    where: str
    cells: dict[str, str]
    words: list[str]
    position: int


def read(path: Path, lexicon: Lexicon, numbering: str | None = None) -> Dataset:
    inventory, language = lexicon.inventory, lexicon.language
    records = LAYOUT.records(path, partial(_has_its_target, lexicon))
    rows = [_split(where, cells, lexicon) for where, cells in records]
    require(rows, f"{path} has a header but no rows. Add a row for each sentence.")
    documents, gold, seen = [], {}, dict[str, str]()
    spellings: dict[str, str] = {}
    tagged = annotate((row.words for row in rows), lexicon)
    for number, (row, tokens) in enumerate(zip(rows, tagged, strict=True), 1):
        name = row.cells.get("id") or f"row{number}"
        require(
            name not in seen, f"{row.where}: the id {name} is also at {seen.get(name)}. Change one."
        )
        require(is_writable_id(name), f"{row.where}: {BAD_ID}")
        seen[name] = row.where
        target = _target(row, tokens[row.position], lexicon)
        if keys := _gold(row, target, inventory, numbering):
            gold[name] = keys
        if domain := row.cells.get("domain"):
            domain = spellings.setdefault(domain.lower(), domain)
        documents.append(document_of(name, tokens, row.position, target, domain or None, inventory))
    stem = uncompressed(path).stem
    return Dataset(
        stem,
        tuple(documents),
        gold,
        domain_parts(documents),
        lexical_sample=True,
        inventory=inventory,
        language=language,
    )


def _has_its_target(lexicon: Lexicon, cells: Mapping[str, str]) -> bool:
    """Roughly, and without the tokeniser."""
    plain = lexicon.language.plain
    target, forms = (split_words(plain(cells.get(name, ""))) for name in ("target", "sentence"))
    return bool(target and places_of(target, forms, lexicon))


def _split(where: str, cells: dict[str, str], lexicon: Lexicon) -> _Row:
    """Tokenise the sentence, with the target as one token."""
    sentence, target = cells.get("sentence"), cells.get("target")
    if not (sentence and target):
        raise WsdError(f"{where}: the row lacks its sentence or its target. Fill it in.")
    language, plain = lexicon.language, lexicon.language.plain
    words = _tokenised(sentence, where, language)
    wanted = [plain(word) for word in _tokenised(target.replace("_", " "), where, language)]
    forms = [plain(word) for word in words]
    starts = places_of(wanted, forms, lexicon)
    require(
        starts and wanted,
        f"{where}: the target {target[:60]!r} is not in the sentence. Spell it as it is there.",
    )
    if occurrence := cells.get("occurrence"):
        require(
            re.fullmatch(r"\d+([.,]0+)?", occurrence)
            and 1 <= (number := int(re.split("[.,]", occurrence)[0])) <= len(starts),
            f"{where}: the occurrence is {occurrence!r}. Give a number from 1 to {len(starts)}.",
        )
        starts = [starts[number - 1]]
    elif len(starts) > 1:
        starts = [start for start in starts if forms[start : start + len(wanted)] == wanted]
    require(
        len(starts) == 1,
        f"{where}: {target!r} is in the sentence more than once. Add a column `occurrence`, "
        "with 1 for the first, 2 for the second.",
    )
    span = slice(starts[0], starts[0] + len(wanted))
    words[span] = [re.sub(r" (?=[-'])|(?<=-) ", "", " ".join(words[span]))]
    return _Row(where, cells, words, starts[0])


def _tokenised(cell: str, where: str, language: Language) -> list[str]:
    tokenise, words = language.pipeline.load().tokenizer, list[str]()
    # A piece at a time, so that a cell that is too long is refused before all of it is read.
    for pieces in in_batches(UNSPACED_PIECE.findall(cell.replace("’", "'")), 50):
        words += [token.text for token in tokenise(" ".join(pieces))]
        require(
            len(words) <= MAX_SENTENCE_TOKENS,
            f"{where}: a cell may have at most {MAX_SENTENCE_TOKENS} tokens. Shorten it.",
        )
    return words


def _target(row: _Row, tagged: Token, lexicon: Lexicon) -> Token:
    """The gold has no say in the target's lemma or part of speech."""
    plain = lexicon.language.plain
    word = plain(row.cells["target"])
    first, _, rest = word.partition("_")
    readings = [(word, pos) for pos in CONTENT_POS if lexicon.inventory.word(word, pos) >= 0]
    readings += [*lexicon.analyses(word), *lexicon.analyses(f"{lexicon.lemma(first)}_{rest}")]
    if given := row.cells.get("pos"):
        pos = universal_pos(given)
        require(
            pos in CONTENT_POS, f"{row.where}: {given!r} is not noun, verb, adjective or adverb."
        )
    else:
        kinds = [kind for _, kind in readings]
        pos = tagged.pos if tagged.pos in kinds or not kinds else kinds[0]
    lemmas = [lemma for lemma, kind in readings if kind == pos]
    # "glasses" and "saw" are lemmas too, but a target spelt as in the sentence may be a form.
    is_form = word == plain(tagged.text) and tagged.lemma in lemmas
    is_form = is_form and not (given and word in lemmas)
    return Token(tagged.text, tagged.lemma if is_form else next(iter(lemmas), word), pos)


def _gold(row: _Row, target: Token, inventory: Inventory, numbering: str | None) -> tuple[str, ...]:
    keys, key_of = [], {sense.synset: sense.key for sense in inventory.candidates(target)}
    cell = row.cells.get("sense", "")
    # An id may hold the marks that otherwise stand between several.
    is_one_id = inventory.sense(cell) or inventory.synset_ids.find(cell) >= 0
    for name in [cell] if is_one_id else re.findall(r"[^\s,;|]+", cell):
        try:
            if (synset := inventory.naming.find_label(inventory, name, key_of, numbering)) is None:
                raise inventory.no_such_sense(name)
        except WsdError as error:
            raise WsdError(f"{row.where}: {error}") from error
        require(
            synset in key_of,
            f"{row.where}: {name} is not a sense of {target.lemma} ({target.pos}). Correct it; or, "
            "if the word was misread, give its lemma as the target and add a column `pos`.",
        )
        keys.append(key_of[synset])
    return tuple(dict.fromkeys(keys))
