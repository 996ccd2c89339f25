from wsdbench.resources.wordnet import load_wordnet


class Overlap:
    """Simplified Lesk: a sense scores the words that its definition shares with the sentence."""

    def __init__(self, shortest: int) -> None:
        self.shortest = shortest
        self.wordnet = load_wordnet()

    def score(self, documents):
        for document in documents:
            for instance in document.instances:
                sentence = document.sentences[instance.sentence]
                words = {token.lemma for token in sentence if len(token.lemma) >= self.shortest}
                definitions = [self.wordnet.definition(sense.synset) for sense in instance.senses]
                yield [len(words & set(definition.split())) for definition in definitions]
