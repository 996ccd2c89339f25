class Overlap:
    """Simplified Lesk: a sense scores the words that its definition shares with the sentence."""

    def __init__(self, inventory, shortest: int) -> None:
        self.inventory = inventory
        self.shortest = shortest

    def score(self, documents):
        for document in documents:
            for instance in document.instances:
                sentence = document.sentences[instance.sentence]
                words = {token.lemma for token in sentence if len(token.lemma) >= self.shortest}
                glosses = [self.inventory.definition(sense.synset) for sense in instance.senses]
                yield [len(words & set(gloss.split())) for gloss in glosses]
