"""What the lexical samples share: each sentence is a document, with one instance."""

from collections.abc import Sequence

from wsdbench.inventory import Inventory
from wsdbench.task import Document, Instance, Token


def document_of(
    name: str,
    tokens: Sequence[Token],
    position: int,
    target: Token,
    domain: str | None,
    inventory: Inventory,
) -> Document:
    """`target` stands in for whatever the tagger made of the token at `position`."""
    sentence = (*tokens[:position], target, *tokens[position + 1 :])
    instance = Instance(name, 0, position, target, inventory.candidates(target))
    return Document(name, (sentence,), (instance,), domain)
