import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from wsdbench.api import evaluate, load_dataset
from wsdbench.harness import ambiguous_only
from wsdbench.resources.nltk_data import nltk_package

CONTEXT = ["fish", "river"]  # of the tiny dataset's first instance


def terms(synset, system):
    inventory = system.inventory
    parts = [inventory.definition(synset), *inventory.examples(synset), *inventory.lemmas(synset)]
    return Counter(system.lexicon.terms_of_text(" ".join(parts)))


def extended(synset, weight, system):
    synsets = [synset] * weight + system.inventory.related(synset)
    return sum((terms(other, system) for other in synsets), Counter())


def test_enhanced_lesk_follows_its_formula(load, dataset):
    pytest.importorskip("gensim")
    system, senses = load("enhanced_lesk").system, dataset.documents[0].instances[0].senses
    keyed, glosses = system.vectors.keyed, [extended(sense.synset, 2, system) for sense in senses]
    expected = []
    for sense, gloss in zip(senses, glosses, strict=True):
        weights = [
            n * (1 + np.log2(2 / sum(term in bag for bag in glosses))) for term, n in gloss.items()
        ]
        vector = keyed.get_mean_vector(list(gloss), weights)
        cosine = keyed.cosine_similarities(vector, [keyed.get_mean_vector(CONTEXT)])[0]
        expected.append(0.5 * cosine + 0.5 * (sense.count + 1) / 11)
    assert next(system.score(dataset.documents)) == pytest.approx(expected, abs=1e-5)


def test_extended_lesk_follows_its_formula(inventory, load, dataset):
    system, size = load("extended_lesk").system, inventory.size
    idf = {
        term: np.log(size / sum(term in terms(other, system) for other in range(size)))
        for term in CONTEXT
    }
    expected = [
        sum(np.log1p(extended(sense.synset, 1, system)[term]) * idf[term] for term in CONTEXT)
        for sense in dataset.documents[0].instances[0].senses
    ]
    assert next(system.score(dataset.documents)) == pytest.approx(expected)


@pytest.mark.real
def test_nltk_lesk_gives_nltks_answers():
    program = """
import sys
from nltk.wsd import lesk
for line in sys.stdin:
    lemma, letter, *words = line.rstrip("\\n").split("\\t")
    print(getattr(lesk(words, lemma, letter), "offset", int)())
"""
    dataset, letters = load_dataset("se7"), {"NOUN": "n", "VERB": "v"}
    pairs = [(d, i) for d in ambiguous_only(dataset.documents) for i in d.instances]
    lines = [
        "\t".join([i.token.lemma, letters[i.token.pos], *(t.text for t in d.sentences[i.sentence])])
        for d, i in pairs
    ]
    # NLTK finds WordNet for itself there, as it does for its users.
    shutil.copytree(
        nltk_package("corpora/wordnet").parent, "data/corpora", copy_function=shutil.copyfile
    )
    environment = os.environ | {"NLTK_DATA": str(Path("data").absolute())}
    command = [sys.executable, "-c", program]
    theirs = subprocess.check_output(command, input="\n".join(lines), text=True, env=environment)
    answers, inventory = evaluate("nltk_lesk", dataset, backoff=False).answers, dataset.inventory
    for (_, instance), offset in zip(pairs, map(int, theirs.split()), strict=True):
        keys = [s.key for s in instance.senses if int(inventory.synset_ids[s.synset][:8]) == offset]
        assert list(answers.get(instance.id, ())) == keys
