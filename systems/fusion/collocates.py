"""How near a context's words are to the words that a sense is known to occur with."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from wsdbench.arrays import Array, Arrays, owners_of, starts_of
from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.packed import Rows
from wsdbench.resources.syntagnet import collocations, syntagnet_version
from wsdbench.resources.vectors import Vectors
from wsdbench.resources.wordnet import WordNet, load_wordnet
from wsdbench.task import Instance, Token

FLOOR = 0.3  # unrelated words have about this cosine


def collocate_scores(
    vectors: Vectors, contexts: Sequence[tuple[Instance, Sequence[Token]]]
) -> Iterator[Array]:
    """For each sense, the greatest cosine between its SyntagNet partners and the context."""
    wordnet = load_wordnet()
    inputs = [1, wordnet.version, vectors.version, syntagnet_version()]
    partners = Rows(
        cached_arrays("collocates", inputs, lambda: _partners(wordnet, vectors)), "partners"
    )
    lemmas = list({word.lemma for _, words in contexts for word in words})
    row_of = dict(zip(lemmas, vectors.rows(lemmas).tolist(), strict=True))
    for instance, words in contexts:
        scores = np.full(len(instance.senses), FLOOR)
        rows = [row_of[word.lemma] for word in words if word.pos in ("NOUN", "VERB")]
        groups = [partners[sense.synset] for sense in instance.senses]
        if rows and len(known := np.concatenate(groups)):
            nearest = (vectors.unit(known) @ vectors.unit(np.array(rows)).T).max(axis=1)
            np.maximum.at(scores, owners_of(starts_of(map(len, groups))), nearest)
        yield scores


def _partners(wordnet: WordNet, vectors: Vectors) -> Arrays:
    pairs = collocations(wordnet)
    pairs = np.vstack([pairs, pairs[:, ::-1]])
    rows = vectors.rows(wordnet.lemmas(synset)[0] for synset in pairs[:, 1].tolist())
    found = defaultdict(set)
    for synset, row in zip(pairs[:, 0].tolist(), rows.tolist(), strict=True):
        found[synset].add(row)
    return Rows.pack("partners", [sorted(found[synset] - {-1}) for synset in range(wordnet.size)])
