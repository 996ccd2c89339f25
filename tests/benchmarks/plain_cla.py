"""CLA as one would write it with NLTK and gensim. It prints its time, less that for vectors."""

# ruff: noqa: E402

import sys
import time

start = time.perf_counter()

from xml.etree import ElementTree

from gensim.parsing.preprocessing import STOPWORDS
from gensim.utils import tokenize
from nltk.corpus import wordnet

loading = time.perf_counter()
from wsdbench.resources.vectors import spacy_vectors

vectors = spacy_vectors().keyed
start += time.perf_counter() - loading

POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def words(text):
    return [word for word in tokenize(text, lowercase=True) if word not in STOPWORDS]


def gloss(synset):
    related = [synset, *synset.hypernyms(), *synset.hyponyms()]
    return words(" ".join(text for s in related for text in (s.definition(), *s.examples())))


answers = {}
for sentence in ElementTree.parse(sys.argv[1]).iter("sentence"):
    context = words(" ".join(token.get("lemma") for token in sentence if token.get("pos") in POS))
    for instance in sentence.iter("instance"):
        senses = wordnet.lemmas(instance.get("lemma"), POS[instance.get("pos")])
        if len(senses) > 1:
            counts = [sense.count() + 8 for sense in senses]
            distances = [vectors.wmdistance(context, gloss(sense.synset())) for sense in senses]
            costs = [(1 - n / sum(counts)) * d for n, d in zip(counts, distances, strict=True)]
            answers[instance.get("id")] = senses[costs.index(min(costs))].key()
print(time.perf_counter() - start)
