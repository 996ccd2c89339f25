from collections import Counter

import numpy as np
import pytest

from wsdbench import load_system
from wsdbench.resources.glosses import terms_of_text
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.resources.wordnet.morphology import morphology_of

CONTEXT = ["fish", "river"]  # of the tiny dataset's first instance


def terms(synset):
    wordnet = load_wordnet()
    text = " ".join(
        [wordnet.definition(synset), *wordnet.examples(synset), *wordnet.lemmas(synset)]
    )
    return Counter(terms_of_text(text, morphology_of(wordnet)))


def extended(synset, own_weight):
    related = load_wordnet().related(synset)
    return sum(map(terms, [synset] * own_weight + related), Counter())


def test_enhanced_lesk_follows_its_formula(dataset):
    system, senses = load_system("enhanced_lesk").system, dataset.documents[0].instances[0].senses
    keyed, glosses = system.vectors.keyed, [extended(sense.synset, 2) for sense in senses]
    expected = []
    for sense, gloss in zip(senses, glosses, strict=True):
        weights = [
            n * (1 + np.log2(2 / sum(term in own for own in glosses))) for term, n in gloss.items()
        ]
        vector = keyed.get_mean_vector(list(gloss), weights)
        cosine = keyed.cosine_similarities(vector, [keyed.get_mean_vector(CONTEXT)])[0]
        expected.append(0.5 * cosine + 0.5 * (sense.count + 1) / 11)
    assert next(system.score(dataset.documents)) == pytest.approx(expected, abs=1e-5)


def test_extended_lesk_follows_its_formula(dataset):
    size = load_wordnet().size
    idf = {term: np.log(size / sum(term in terms(own) for own in range(size))) for term in CONTEXT}
    expected = [
        sum(np.log1p(extended(sense.synset, 1)[term]) * idf[term] for term in CONTEXT)
        for sense in dataset.documents[0].instances[0].senses
    ]
    assert next(load_system("extended_lesk").system.score(dataset.documents)) == pytest.approx(
        expected
    )
