"""A dataset, carried over to an inventory that grew from its own."""

import logging
from dataclasses import replace

from wsdbench.errors import require
from wsdbench.inventory.index import Inventory
from wsdbench.task import Dataset, Document, Instance

log = logging.getLogger(__name__)


def carried(dataset: Dataset, inventory: Inventory) -> Dataset:
    """An instance is kept if its word still has one of its gold synsets."""
    assert inventory.origin
    before, synsets, gold = dataset.inventory, inventory.origin.synsets, {}

    def with_new_senses(instance: Instance) -> Instance:
        senses = inventory.senses(instance.token.lemma, instance.token.pos)
        right = [one.synset for one in map(before.sense, dataset.gold.get(instance.id, ())) if one]
        if keys := tuple(one.key for one in senses if synsets[one.synset] in right):
            gold[instance.id] = keys
        return replace(instance, senses=senses, choice=None)

    def with_what_is_kept(document: Document) -> Document:
        instances = list(map(with_new_senses, document.instances))
        return replace(document, instances=tuple(one for one in instances if one.id in gold))

    documents = tuple(map(with_what_is_kept, dataset.documents))
    require(
        gold, f"{inventory.title} has none of the gold senses of {dataset.name}. Choose another."
    )
    if lost := len(dataset.gold) - len(gold):
        log.info("Left out %d instances, whose gold %s lacks", lost, inventory.title)
    parts = {name: replace(part, ids=part.ids & {*gold}) for name, part in dataset.parts.items()}
    return replace(dataset, documents=documents, gold=gold, parts=parts, inventory=inventory)
