"""What the readers of all-words XML share. Expat, unlike ElementTree, tells lines."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NoReturn
from xml.parsers import expat

from wsdbench.errors import WsdError
from wsdbench.inventory import Inventory
from wsdbench.plumbing.files import open_bytes, reading
from wsdbench.scoring.keys import BAD_ID, is_writable_id
from wsdbench.task import MAX_SENTENCE_TOKENS, Document, Instance, Token

_NOT_XMLS_OWN_ENTITY = re.compile(r"&(?!#|(amp|lt|gt|quot|apos);)[^\s&;]{1,100};")


class AllWordsReader(ABC):
    """A format says which tags each tag may hold, and what to do as each ends."""

    children: ClassVar[Mapping[str, Sequence[str]]]
    nesting: ClassVar[str]

    def __init__(self, path: Path, inventory: Inventory) -> None:
        self._path, self.inventory, self._parser = path, inventory, expat.ParserCreate()
        self._open: list[tuple[str, dict[str, str]]] = [("", {})]
        self._lines: dict[str, int] = {}
        self._characters: list[str] = []
        self.tokens: list[Token] = []
        self.sentences: list[tuple[Token, ...]] = []
        self.instances: list[Instance] = []
        self.documents: list[Document] = []

    @abstractmethod
    def end(self, tag: str, attributes: Mapping[str, str], text: str) -> None:
        """`text` is what stands before the end tag, since the last tag of any kind."""

    def read(self) -> tuple[Document, ...]:
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._characters.append
        self._parser.StartDoctypeDeclHandler = lambda *_: _refuse_entities(self._path)
        try:
            with reading(self._path), open_bytes(self._path) as stream:
                self._parser.ParseFile(stream)
        except (expat.ExpatError, LookupError, ValueError) as error:
            self.fail(
                f"malformed XML ({str(error).split(':')[0]}). Check its tags, & and encoding, "
                "and that nothing stands before <?xml."
            )
        return tuple(self.documents)

    def add_token(self, token: Token) -> None:
        self.tokens.append(token)
        if len(self.tokens) > MAX_SENTENCE_TOKENS:
            self.fail(f"a sentence may have at most {MAX_SENTENCE_TOKENS} tokens. Split it.")

    def add_instance(self, name: str, token: Token) -> None:
        """Before its token."""
        if not is_writable_id(name):
            self.fail(BAD_ID)
        if name in self._lines:
            self.fail(f"the id {name} is already on line {self._lines[name]}. Make ids unique.")
        self._lines[name] = self._parser.CurrentLineNumber
        place = len(self.sentences), len(self.tokens)
        self.instances.append(Instance(name, *place, token, self.inventory.candidates(token)))

    def end_sentence(self) -> None:
        self.sentences.append(tuple(self.tokens))
        self.tokens.clear()

    def end_document(self, attributes: Mapping[str, str]) -> None:
        name = attributes.get("id", f"d{len(self.documents)}")
        content = tuple(self.sentences), tuple(self.instances)
        self.documents.append(Document(name, *content, attributes.get("domain")))
        self.sentences.clear()
        self.instances.clear()

    def fail(self, problem: str) -> NoReturn:
        raise WsdError(f"{self._path}, line {self._parser.CurrentLineNumber}: {problem}")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, parent = tag.lower(), self._open[-1][0]
        if tag not in self.children.get(parent, ()):
            self.fail(f"<{tag}> is out of place. Nest {self.nesting}.")
        self._open.append((tag, {name.lower(): text.strip() for name, text in attributes.items()}))
        self._text_in(parent)

    def _end(self, _: str) -> None:
        tag, attributes = self._open.pop()
        self.end(tag, attributes, self._text_in(tag))

    def _text_in(self, tag: str) -> str:
        text = " ".join("".join(self._characters).split())
        self._characters.clear()
        if text and tag == "sentence":
            tags = " or ".join(f"<{name}>" for name in self.children[tag])
            self.fail(f"this text is outside any token. Put each word in a {tags}.")
        return text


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
    with suppress(expat.ExpatError), open_bytes(path) as stream:  # the reader reports those
        parser.ParseFile(stream)
