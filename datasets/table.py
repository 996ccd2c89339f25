"""A lexical sample in a CSV or TSV table, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wsdbench.errors import WsdError, require
from wsdbench.files import open_text, reading
from wsdbench.resources.spacy_model import load_pipeline
from wsdbench.resources.wordnet import WordNet, load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of
from wsdbench.task import CONTENT_POS, MAX_SENTENCE_TOKENS, Dataset, Part, Token, universal_pos
from wsdbench.text.analysis import annotate
from wsdbench.text.words import plain

from .lexical_sample import document_of

COLUMNS = {
    "sentence": ("sentence", "text", "context"),
    "target": ("target", "target word", "word", "lemma"),
    "id": ("id",),
    "pos": ("pos", "part of speech"),
    "sense": ("sense", "sense key", "synset", "gold", "gold sense", "label"),
    "domain": ("domain",),
    "occurrence": ("occurrence",),
}
HEADER_WITHIN = 50  # rows
_COLUMN_OF = {alias: column for column, aliases in COLUMNS.items() for alias in aliases}


@dataclass(frozen=True)
class _Row:
    where: str
    cells: dict[str, str]
    words: list[str]
    position: int


def read(path: Path) -> Dataset:
    wordnet = load_wordnet()
    rows = [_split(where, cells, wordnet) for where, cells in _records(path)]
    require(rows, f"{path} has a header but no rows. Add a row for each sentence.")
    documents, gold, seen = [], {}, dict[str, str]()
    domains: dict[str, set[str]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for number, (row, tokens) in enumerate(
        zip(rows, annotate(r.words for r in rows), strict=True), 1
    ):
        name = row.cells.get("id") or f"row{number}"
        require(
            name not in seen, f"{row.where}: the id {name} is also at {seen.get(name)}. Change one."
        )
        require(
            name.isprintable() and '"' not in name,
            f"{row.where}: an id may hold no quote or line break.",
        )
        seen[name] = row.where
        target, keys = _target(row, tokens[row.position], wordnet)
        if keys:
            gold[name] = keys
        if domain := row.cells.get("domain"):
            domains[domain := spellings.setdefault(domain.lower(), domain)].add(name)
        documents.append(document_of(name, tokens, row.position, target, domain or None, wordnet))
    parts = {name: Part(frozenset(ids), domain=name) for name, ids in domains.items()}
    return Dataset(path.stem, tuple(documents), gold, parts, lexical_sample=True)


def _records(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """The rows under the header, which also tells the separator."""
    with reading(path), open_text(path) as stream:
        text = unicodedata.normalize("NFC", stream.read())
    require("\0" not in text, f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    for separator in ",;\t|":
        # Plain TSV has no quoting, so a sentence there may open with a quotation mark.
        reader = csv.reader(
            io.StringIO(text, newline=""),
            delimiter=separator,
            skipinitialspace=True,
            strict=separator != "\t",
        )
        try:
            headers = (_columns(cells) for cells in islice(reader, HEADER_WITHIN))
            header = next((own for own in headers if {"sentence", "target"} <= set(own)), None)
        except csv.Error:
            header = None
        if header:
            break
    else:
        raise WsdError(
            f"{path} has no header row with the columns `sentence` and `target`. Add one."
        )
    for column in COLUMNS:
        require(
            header.count(column) < 2,
            f"{path}, line {reader.line_num}: two columns could be the {column}. "
            f"Keep only one of those named {', '.join(COLUMNS[column])}.",
        )
    line = reader.line_num + 1
    try:
        for cells in reader:
            where, line = f"{path}, line {line}", reader.line_num + 1
            require(
                not any(map(str.strip, cells[len(header) :])),
                f"{where}: the row has more cells than the header. Quote cells with {separator!r}.",
            )
            require(
                not any(re.search(r"\t.*[\r\n]|[\r\n].*\t", cell) for cell in cells),
                f"{where}: a quotation mark is never closed. Close it, or quote the whole cell.",
            )
            if any(map(str.strip, cells)) and _columns(cells) != header:
                yield (
                    where,
                    {name: " ".join(c.split()) for name, c in zip(header, cells, strict=False)},
                )
    except csv.Error as error:
        raise WsdError(
            f"{path}, line {line}: malformed row ({error}). Check its quotes."
        ) from error


def _columns(cells: list[str]) -> list[str]:
    return [
        _COLUMN_OF.get(" ".join(re.split(r"[\s_-]+", cell.strip().lower())), "") for cell in cells
    ]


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
