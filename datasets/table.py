"""A lexical sample in a CSV or TSV table, as a spreadsheet saves it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from wsdbench.batches import in_batches
from wsdbench.errors import WsdError, require, unknown
from wsdbench.files import uncompressed
from wsdbench.resources.spacy_model import load_pipeline
from wsdbench.resources.wordnet import WordNet, load_wordnet
from wsdbench.resources.wordnet.index import NUMBERINGS, no_such_sense
from wsdbench.resources.wordnet.morphology import morphology_of, split_words
from wsdbench.scoring.keys import BAD_ID, is_writable_id
from wsdbench.task import (
    CONTENT_POS,
    MAX_SENTENCE_TOKENS,
    Dataset,
    Token,
    domain_parts,
    universal_pos,
)
from wsdbench.text.analysis import UNSPACED, annotate
from wsdbench.text.words import plain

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


def _has_its_target(cells: Mapping[str, str]) -> bool:
    """Roughly, and without the tokeniser: whether the sentence has a form of each of its words."""
    analyses = morphology_of(load_wordnet()).analyses
    target, words = (split_words(plain(cells.get(name, ""))) for name in ("target", "sentence"))
    forms = {form for word in words for form in (word, *dict(analyses(word)))}
    return bool(target) and forms.issuperset(target)


LAYOUT = Layout(COLUMNS, ("sentence", "target"), _has_its_target)


@dataclass(frozen=True)
class _Row:
    where: str
    cells: dict[str, str]
    words: list[str]
    position: int


def read(path: Path, numbering: str | None = None) -> Dataset:
    if numbering not in (None, *NUMBERINGS):
        raise unknown("numbering", str(numbering), NUMBERINGS)
    wordnet = load_wordnet()
    rows = [_split(where, cells, wordnet) for where, cells in LAYOUT.records(path)]
    require(rows, f"{path} has a header but no rows. Add a row for each sentence.")
    documents, gold, seen = [], {}, dict[str, str]()
    spellings: dict[str, str] = {}
    tagged = annotate(row.words for row in rows)
    for number, (row, tokens) in enumerate(zip(rows, tagged, strict=True), 1):
        name = row.cells.get("id") or f"row{number}"
        require(
            name not in seen, f"{row.where}: the id {name} is also at {seen.get(name)}. Change one."
        )
        require(is_writable_id(name), f"{row.where}: {BAD_ID}")
        seen[name] = row.where
        target, keys = _target(row, tokens[row.position], wordnet, numbering)
        if keys:
            gold[name] = keys
        if domain := row.cells.get("domain"):
            domain = spellings.setdefault(domain.lower(), domain)
        documents.append(document_of(name, tokens, row.position, target, domain or None, wordnet))
    stem = uncompressed(path).stem
    return Dataset(stem, tuple(documents), gold, domain_parts(documents), lexical_sample=True)


def _split(where: str, cells: dict[str, str], wordnet: WordNet) -> _Row:
    """Tokenise the sentence, with the target as one token."""
    sentence, target = cells.get("sentence"), cells.get("target")
    if not (sentence and target):
        raise WsdError(f"{where}: the row lacks its sentence or its target. Fill it in.")
    words, analyses = _tokenised(sentence, where), morphology_of(wordnet).analyses
    wanted = [plain(word) for word in _tokenised(target.replace("_", " "), where)]
    forms = [plain(word) for word in words]
    starts = [
        start
        for start in range(len(words) - len(wanted) + 1)
        if all(
            word == form or word in dict(analyses(form))
            for word, form in zip(wanted, forms[start:], strict=False)
        )
    ]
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


def _tokenised(cell: str, where: str) -> list[str]:
    tokenise, words = load_pipeline().tokenizer, list[str]()
    # A piece at a time, so that a cell that is too long is refused before all of it is read.
    for pieces in in_batches(UNSPACED.findall(cell.replace("’", "'")), 50):
        words += [token.text for token in tokenise(" ".join(pieces))]
        require(
            len(words) <= MAX_SENTENCE_TOKENS,
            f"{where}: a cell may have at most {MAX_SENTENCE_TOKENS} tokens. Shorten it.",
        )
    return words


def _target(
    row: _Row, tagged: Token, wordnet: WordNet, numbering: str | None
) -> tuple[Token, tuple[str, ...]]:
    """The target's token and gold keys. The gold has no say in its lemma or part of speech."""
    word, morphology = plain(row.cells["target"]), morphology_of(wordnet)
    first, _, rest = word.partition("_")
    readings = [(word, pos) for pos in CONTENT_POS if wordnet.word(word, pos) >= 0]
    readings += [
        *morphology.analyses(word),
        *morphology.analyses(f"{morphology.lemma(first)}_{rest}"),
    ]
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
    target = Token(tagged.text, tagged.lemma if is_form else next(iter(lemmas), word), pos)

    keys, key_of = [], {sense.synset: sense.key for sense in wordnet.candidates(target)}
    for name in re.findall(r"[^\s,;|]+", row.cells.get("sense", "").replace("’", "'")):
        synset = _synset_named(name, key_of, numbering, wordnet, row.where)
        require(
            synset in key_of,
            f"{row.where}: {name} is not a sense of {target.lemma} ({pos}). Correct it; or, if the "
            "word was misread, give its lemma as the target and add a column `pos`.",
        )
        keys.append(key_of[synset])
    return target, tuple(dict.fromkeys(keys))


def _synset_named(
    name: str, candidates: Collection[int], numbering: str | None, wordnet: WordNet, where: str
) -> int:
    """A satellite adjective's name may be in either of NLTK's numberings, so both are tried."""
    numberings = [numbering] if numbering else NUMBERINGS
    found = {n: synset for n in numberings if (synset := wordnet.synset(name, n)) is not None}
    fitting = {n: synset for n, synset in found.items() if synset in candidates}
    if len(set(fitting.values())) > 1:
        new, old = (wordnet.definition(fitting[n]) for n in NUMBERINGS)
        raise WsdError(
            f"{where}: {name} means {new!r} in NLTK 3.10, and {old!r} in earlier versions. Give "
            "sense keys, or say which the table uses: numbering=nltk3.10 or numbering=nltk3.9."
        )
    if not found:
        raise no_such_sense(name, f"{where}: ")
    return next(iter((fitting or found).values()))
