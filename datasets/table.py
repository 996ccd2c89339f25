"""A lexical sample in a CSV or TSV table, as a spreadsheet saves it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wsdbench.errors import WsdError, require
from wsdbench.files import uncompressed
from wsdbench.resources.spacy_model import load_pipeline
from wsdbench.resources.wordnet import WordNet, load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of, split_words
from wsdbench.task import (
    CONTENT_POS,
    MAX_SENTENCE_TOKENS,
    Dataset,
    Token,
    domain_parts,
    universal_pos,
)
from wsdbench.text.analysis import annotate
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
    """Roughly, and without the tokeniser: a word of WordNet, which the sentence has a form of."""
    analyses = morphology_of(load_wordnet()).analyses
    target, words = (split_words(plain(cells.get(name, ""))) for name in ("target", "sentence"))
    return bool(analyses("_".join(target))) and any(
        target[0] == word or target[0] in dict(analyses(word)) for word in words
    )


LAYOUT = Layout(COLUMNS, ("sentence", "target"), _has_its_target)


@dataclass(frozen=True)
class _Row:
    where: str
    cells: dict[str, str]
    words: list[str]
    position: int


def read(path: Path) -> Dataset:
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
        require('"' not in name, f"{row.where}: an id may hold no quotation mark. Remove it.")
        seen[name] = row.where
        target, keys = _target(row, tokens[row.position], wordnet)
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
    tokenise, analyses = load_pipeline().tokenizer, morphology_of(wordnet).analyses
    words = [token.text for token in tokenise(sentence.replace("’", "'"))]
    require(
        len(words) <= MAX_SENTENCE_TOKENS,
        f"{where}: a sentence may have at most {MAX_SENTENCE_TOKENS} tokens. Shorten it.",
    )
    wanted = [plain(token.text) for token in tokenise(target.replace("_", " ").replace("’", "'"))]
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
        starts, f"{where}: the target {target!r} is not in the sentence. Spell it as it is there."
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


def _target(row: _Row, tagged: Token, wordnet: WordNet) -> tuple[Token, tuple[str, ...]]:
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
        synset = wordnet.existing_synset(name, f"{row.where}: ")
        require(
            synset in key_of,
            f"{row.where}: {name} is not a sense of {target.lemma} ({pos}). Correct it; or, if the "
            "word was misread, give its lemma as the target and add a column `pos`.",
        )
        keys.append(key_of[synset])
    return target, tuple(dict.fromkeys(keys))
