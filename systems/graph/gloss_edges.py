"""Edges from each synset to the senses of the words in its gloss, from WordNet alone.

A word's sense is the one with the greatest `prior * (similarity + 0.01) ** 3`, where similarity is
the TF-IDF cosine between the two synsets' extended glosses. A link that is too weak is dropped.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array

from wsdbench.arrays import Array, Arrays, owners_of, spans, starts_of
from wsdbench.progress import progress
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.glosses import glosses_of
from wsdbench.resources.wordnet import WordNet
from wsdbench.resources.wordnet.build import RELATIONS
from wsdbench.resources.wordnet.morphology import morphology_of, stop_words
from wsdbench.resources.wordnet.multiwords import Texts, multiwords_in

from ..jit import compiled
from ..prior import sense_prior

SCHEMA = 3  # of these edges, and of the graph that they go into
SIMILARITY_POWER = 3
LEAST_SIMILARITY = 0.05


def gloss_edges(wordnet: WordNet, disambiguate: bool) -> Array:
    """A row of two synsets for each edge. Without `disambiguate`, only monosemous words link."""
    edges = cached_arrays(
        "gloss-edges", [SCHEMA, glosses_of(wordnet).inputs], lambda: _derive(wordnet)
    )
    return edges["disambiguated" if disambiguate else "monosemous"]


def _derive(wordnet: WordNet) -> Arrays:
    glosses, mentioned, forms = _mentions(wordnet)
    analyses = morphology_of(wordnet).analyses
    readings = [[s for word in analyses(form) for s in wordnet.senses(*word)] for form in forms]
    synsets = np.array([sense.synset for senses in readings for sense in senses])
    priors = np.array([p for senses in readings for p in sense_prior(senses)])
    form_starts = starts_of(map(len, readings))

    # One row for each sense that each mention could have.
    sizes = np.diff(form_starts)[mentioned]
    starts = starts_of(sizes)
    mention = owners_of(starts)
    reading = spans(form_starts[mentioned], sizes)
    pairs = np.stack([glosses[mention], synsets[reading]], axis=1)
    texts = _extended_glosses(wordnet)
    similarity = _dots(texts.indptr, texts.indices, texts.data, pairs, texts.shape[1])
    scores = priors[reading] * (similarity + 0.01) ** SIMILARITY_POWER
    best = np.lexsort((-scores, mention))[starts[:-1]]
    return {
        "disambiguated": pairs[best[similarity[best] >= LEAST_SIMILARITY]].astype(np.int32),
        "monosemous": pairs[best[sizes == 1]].astype(np.int32),
    }


def _mentions(wordnet: WordNet) -> tuple[Array, Array, list[str]]:
    """The synset and the form of each content word or multiword of each gloss, and the forms."""
    morphology, stop = morphology_of(wordnet), stop_words()
    glosses = [(wordnet.definition(own), *wordnet.examples(own)) for own in range(wordnet.size)]
    texts = Texts.of(text for own in progress(glosses, "Linking glosses") for text in own)
    words, multiwords = texts.words(), multiwords_in(texts, wordnet)
    forms: dict[str, int] = {}
    places, numbers, start = [], [], 0
    while start < len(words):
        form, end = multiwords.get(start) or (words[start], start + 1)
        if words[start] in stop or words[end - 1] in stop:  # "a few", "used to"
            form, end = words[start], start + 1
        if form in forms or (form not in stop and morphology.analyses(form)):
            places.append(start)
            numbers.append(forms.setdefault(form, len(forms)))
        start = end
    owners = owners_of(starts_of(map(len, glosses)))[texts.owners[places]]
    synsets, mentioned = np.divmod(np.unique(owners * len(forms) + numbers), len(forms))
    return synsets, mentioned, list(forms)


def _extended_glosses(wordnet: WordNet) -> csr_array:
    """Unit rows, in which a synset's own words weigh as much as all its neighbours'."""
    from sklearn.preprocessing import normalize

    glosses = glosses_of(wordnet)
    own = normalize(glosses.counts_with_lemmas() @ diags_array(glosses.idf()))
    return normalize(own + normalize(glosses.neighbours(RELATIONS) @ own)).tocsr()


@compiled
def _dots(starts: Array, columns: Array, values: Array, pairs: Array, width: int) -> Array:
    """The dot product of each pair of sparse rows. Pairs with the same first row are adjacent."""
    dots, dense = np.zeros(len(pairs)), np.zeros(width)
    for at in range(len(pairs)):
        first, second = pairs[at]
        if at == 0 or first != pairs[at - 1, 0]:
            for entry in range(starts[first], starts[first + 1]):
                dense[columns[entry]] = values[entry]
        for entry in range(starts[second], starts[second + 1]):
            dots[at] += dense[columns[entry]] * values[entry]
        if at == len(pairs) - 1 or first != pairs[at + 1, 0]:
            for entry in range(starts[first], starts[first + 1]):
                dense[columns[entry]] = 0
    return dots
