"""All-words data in the XML of Raganato, Camacho-Collados and Navigli (2017)."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from wsdbench.errors import WsdError, require
from wsdbench.inventory import Inventory
from wsdbench.language import Language, Lexicon, lexicon_of
from wsdbench.plumbing.files import reading
from wsdbench.scoring.keys import BAD_ID, Keys, is_writable_id, read_gold
from wsdbench.storage.downloads import fetch
from wsdbench.task import (
    CONTENT_POS,
    MAX_SENTENCE_TOKENS,
    OTHER_POS,
    Dataset,
    Document,
    Instance,
    Part,
    Role,
    Token,
    domain_parts,
    instances_of,
    universal_pos,
)

_CHILDREN = {
    "": ["corpus"],
    "corpus": ["text"],
    "text": ["sentence"],
    "sentence": ["wf", "instance"],
}
_NOT_XMLS_OWN_ENTITY = re.compile(r"&(?!#|(amp|lt|gt|quot|apos);)[^\s&;]{1,100};")
DEVELOPMENT_PREFIX = "semeval2007."


def benchmark(
    stem: str,
    inventory: Inventory,
    language: Language,
    role: Role = "test",
    parts: Mapping[str, str] | None = None,
    domain: str | None = None,
) -> Dataset:
    """A set of the manifest. `parts` gives each part's name the first component of its ids."""
    files = fetch(f"{stem}.data.xml"), fetch(f"{stem}.gold.key.txt")
    dataset = read(*files, lexicon_of(inventory, language))
    development = frozenset(name for name in dataset.gold if name.startswith(DEVELOPMENT_PREFIX))
    named = {}
    for name, prefix in (parts or {}).items():
        ids = frozenset(name for name in dataset.gold if name.startswith(f"{prefix}."))
        named[name] = Part(ids, "development" if ids == development else "test")
    if development:
        named["test"] = Part(frozenset(dataset.gold) - development, domain=domain)
    return replace(dataset, parts=named, role="mixed" if development else role)


def read(data: Path, gold: Path | None, lexicon: Lexicon) -> Dataset:
    inventory, language = lexicon.inventory, lexicon.language
    documents = _Reader(data, inventory).read()
    keys = read_gold(gold, inventory) if gold else {}
    if gold:
        _check_match(documents, keys, data, gold)
    name = data.name.removesuffix(data.suffix).removesuffix(".data")
    return Dataset(
        name, documents, keys, domain_parts(documents), inventory=inventory, language=language
    )


def _check_match(documents: tuple[Document, ...], keys: Keys, data: Path, gold: Path) -> None:
    instances = {instance.id: instance for instance in instances_of(documents)}
    remedy = "Give the gold file that belongs to this data."
    if strangers := [name for name in keys if name not in instances]:
        raise WsdError(
            f"{gold} has {len(strangers)} ids that {data} lacks, such as {strangers[0]}. {remedy}"
        )
    for name, instance in instances.items():
        if instance.senses and name not in keys:
            raise WsdError(f"{gold} has no key for the instance {name} of {data}. {remedy}")
        if instance.senses and not any(sense.key in keys[name] for sense in instance.senses):
            raise WsdError(
                f"{gold} gives {name} the sense {keys[name][0]}, but in {data} it is "
                f"{instance.token.lemma} ({instance.token.pos}). {remedy}"
            )


def _token(text: str, lemma: str | None, tag: str) -> Token:
    lemma = lemma or text.lower()
    return Token(text or lemma, lemma, universal_pos(tag))


def _refuse_entities(path: Path) -> None:
    """Under a DTD that it has not read, expat drops the entities that it does not know. In an
    attribute it does so without a word, so this looks at the markup as it is written."""

    def fail(problem: str) -> NoReturn:
        raise WsdError(f"{path}, line {parser.CurrentLineNumber}: {problem}")

    def check(markup: str) -> None:
        if entity := _NOT_XMLS_OWN_ENTITY.search(markup):
            fail(f"the entity {entity[0]} is in a DTD, which is not read. Write the character out.")

    parser = expat.ParserCreate()
    parser.DefaultHandler = check
    parser.CharacterDataHandler = parser.CommentHandler = lambda _: None
    parser.ProcessingInstructionHandler = lambda *_: None
    parser.StartDoctypeDeclHandler = lambda *_: None
    parser.EntityDeclHandler = lambda *_: fail("entity declarations are refused. Write them out.")
    with suppress(expat.ExpatError), path.open("rb") as stream:  # the reader reports those
        parser.ParseFile(stream)


class _Reader:
    """Expat, unlike ElementTree, tells the line of every element."""

    def __init__(self, path: Path, inventory: Inventory) -> None:
        self._path, self._inventory = path, inventory
        self._parser = expat.ParserCreate()
        self._open: list[tuple[str, dict[str, str]]] = [("", {})]
        self._lines: dict[str, int] = {}
        self._characters: list[str] = []
        self._token = cache(_token)  # one object for equal tokens spares the garbage collector
        self._tokens: list[Token] = []
        self._sentences: list[tuple[Token, ...]] = []
        self._instances: list[Instance] = []
        self._documents: list[Document] = []

    def read(self) -> tuple[Document, ...]:
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._characters.append
        self._parser.StartDoctypeDeclHandler = lambda *_: _refuse_entities(self._path)
        try:
            with reading(self._path), self._path.open("rb") as stream:
                self._parser.ParseFile(stream)
        except (expat.ExpatError, LookupError, ValueError) as error:
            self._fail(
                f"malformed XML ({str(error).split(':')[0]}). Check its tags, & and encoding, "
                "and that nothing stands before <?xml."
            )
        require(self._lines, f"{self._path} has no <instance>. Mark the words to disambiguate.")
        return tuple(self._documents)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, parent = tag.lower(), self._open[-1][0]
        if tag not in _CHILDREN.get(parent, ()):
            self._fail(f"<{tag}> is out of place. Nest corpus > text > sentence > wf or instance.")
        self._open.append((tag, {name.lower(): text.strip() for name, text in attributes.items()}))
        self._refuse_loose_text(parent)

    def _end(self, _: str) -> None:
        tag, attributes = self._open.pop()
        if tag in _CHILDREN["sentence"]:
            text = " ".join("".join(self._characters).split())
            self._characters.clear()
            token = self._token(text, attributes.get("lemma"), attributes.get("pos", "X"))
            if tag == "instance":
                self._add_instance(token, attributes)
            self._tokens.append(token)
            if len(self._tokens) > MAX_SENTENCE_TOKENS:
                self._fail(f"a sentence may have at most {MAX_SENTENCE_TOKENS} tokens. Split it.")
        elif tag == "sentence":
            self._refuse_loose_text(tag)
            self._sentences.append(tuple(self._tokens))
            self._tokens.clear()
        elif tag == "text":
            name = attributes.get("id", f"d{len(self._documents)}")
            content = tuple(self._sentences), tuple(self._instances)
            self._documents.append(Document(name, *content, attributes.get("domain")))
            self._sentences.clear()
            self._instances.clear()

    def _refuse_loose_text(self, parent: str) -> None:
        if parent == "sentence" and "".join(self._characters).strip():
            self._fail("this text is outside any token. Put each word in a <wf> or an <instance>.")
        self._characters.clear()

    def _add_instance(self, token: Token, attributes: dict[str, str]) -> None:
        for name in ("id", "lemma", "pos"):
            if not attributes.get(name):
                self._fail(f'this <instance> has no {name}. Add {name}="...".')
        if token.pos not in CONTENT_POS and token.pos not in OTHER_POS:
            self._fail(f"{attributes['pos']!r} is no part of speech. Give NOUN, VERB, ADJ or ADV.")
        name = attributes["id"]
        if not is_writable_id(name):
            self._fail(BAD_ID)
        if name in self._lines:
            self._fail(f"the id {name} is already on line {self._lines[name]}. Make ids unique.")
        self._lines[name] = self._parser.CurrentLineNumber
        place = len(self._sentences), len(self._tokens)
        self._instances.append(Instance(name, *place, token, self._inventory.candidates(token)))

    def _fail(self, problem: str) -> NoReturn:
        raise WsdError(f"{self._path}, line {self._parser.CurrentLineNumber}: {problem}")
