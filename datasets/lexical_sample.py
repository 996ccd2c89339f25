"""What the lexical samples share: each sentence is a document, with one instance."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from wsdbench.errors import require
from wsdbench.inventory import Inventory
from wsdbench.language import Lexicon
from wsdbench.language.readings.reader import OpenToken, reader_of
from wsdbench.language.readings.selection import annotate, selected_words
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.progress import progress
from wsdbench.plumbing.string_table import StringTable
from wsdbench.plumbing.tables import BadRows
from wsdbench.scoring.keys import BAD_ID, is_writable_id
from wsdbench.task import Dataset, Document, Instance, Token, domain_parts

from .targets import choice_for


@dataclass(frozen=True)
class Row:
    """A sentence of a user's file. `senses` is its gold as a table's cell has it."""

    number: int
    where: str
    id: str
    words: list[str]
    position: int
    target: str
    pos: str | None
    senses: str
    domain: str = ""


def dataset_of(
    name: str, rows: Sequence[Row], bad: BadRows, lexicon: Lexicon, numbering: str | None = None
) -> Dataset:
    """It refuses the rows that are `bad` already together with those that it finds so."""
    documents, gold, spellings, seen = [], {}, dict[str, str](), dict[str, Row]()
    sentences = reader_of(lexicon).read_tokens(row.words for row in rows)
    for row, sentence in zip(progress(rows, f"Reading {name}"), sentences, strict=True):
        domain = spellings.setdefault(row.domain.lower(), row.domain)
        documents.append(_document(row, sentence, domain or None, lexicon))
        with bad.noting(row.number, row.where):
            first = seen.setdefault(row.id, row)
            require(first is row, f"the id {row.id} is also at {first.where}. Change one.")
            require(is_writable_id(row.id), BAD_ID)
            if keys := _gold(row, documents[-1].instances[0], lexicon.inventory, numbering):
                gold[row.id] = keys
    bad.refuse()
    return Dataset(
        name,
        tuple(documents),
        gold,
        domain_parts(documents),
        lexical_sample=True,
        inventory=lexicon.inventory,
        language=lexicon.language,
    )


def document_of(instance: Instance, tokens: Sequence[Token], domain: str | None) -> Document:
    """The instance's token stands in for whatever the tagger made of the one at its position."""
    sentence = (*tokens[: instance.position], instance.token, *tokens[instance.position + 1 :])
    return Document(instance.id, (sentence,), (instance,), domain)


def packed_with_tags(sentences: Sequence[Sequence[str]], title: str, lexicon: Lexicon) -> Arrays:
    """For the cache, where a public dataset comes with no lemmas or tags."""
    tagged = progress(annotate(sentences, lexicon), f"Tagging {title}", len(sentences))
    texts = ["\n".join(f"{t.text}\t{t.lemma}\t{t.pos}" for t in tokens) for tokens in tagged]
    return StringTable.pack("sentences", texts)


def unpacking(arrays: Arrays) -> Callable[[int], list[Token]]:
    """From the number of a sentence that was packed so to its tokens."""
    token_of = cache(lambda fields: Token(*fields.split("\t")))  # equal tokens are one object
    sentences = StringTable(arrays, "sentences")
    return lambda number: list(map(token_of, sentences[number].split("\n")))


def _document(
    row: Row, sentence: Sequence[OpenToken], domain: str | None, lexicon: Lexicon
) -> Document:
    """Its candidates are the senses of every reading, the likeliest's first."""
    tokens, target = [word.token for word in selected_words(sentence)], row.target
    choice = choice_for(target, row.pos, sentence, row.position, lexicon)
    tagged = tokens[row.position]
    words = [(lexicon.language.plain(target), row.pos or tagged.pos)]
    if choice:
        ranked = sorted(zip(choice.readings, choice.scores, strict=True), key=lambda pair: -pair[1])
        words = list(dict.fromkeys((one.lemma, one.pos) for one, _ in ranked if one.senses))
    senses = tuple(sense for word in words for sense in lexicon.inventory.senses(*word))
    is_open = choice and len(choice.readings) > 2  # one is for no sense
    token = Token(tagged.text, *words[0])
    instance = Instance(row.id, 0, row.position, token, senses, choice if is_open else None)
    return document_of(instance, tokens, domain)


def _gold(
    row: Row, instance: Instance, inventory: Inventory, numbering: str | None
) -> tuple[str, ...]:
    keys, synsets = list[str](), {sense.synset for sense in instance.senses}
    for name in _names_in(row.senses, inventory):
        if (synset := inventory.naming.find_label(inventory, name, synsets, numbering)) is None:
            raise inventory.no_such_sense(name)
        as_what = f" as {row.pos}" if row.pos else ""
        require(
            synset in synsets,
            f"{name} is not a sense of {row.target[:60]}{as_what}, however that is read. "
            "Correct the sense, the target or the part of speech.",
        )
        of_synset = [sense.key for sense in instance.senses if sense.synset == synset]
        keys += [name] if name in of_synset else of_synset
    return tuple(dict.fromkeys(keys))


def _names_in(cell: str, inventory: Inventory) -> list[str]:
    """An id may hold the marks that otherwise stand between several."""
    if term := inventory.term_id(cell):
        return [term]
    if inventory.sense(cell) or inventory.synset_ids.find(cell) >= 0:
        return [cell]
    for between in (r"\s*\|\s*", r"\s*[,;]\s*", r"\s+"):
        if len(parts := list(filter(None, re.split(between, cell)))) > 1:
            return [name for part in parts for name in _names_in(part, inventory)]
    return [name] if (name := cell.strip(" ,;|")) else []
