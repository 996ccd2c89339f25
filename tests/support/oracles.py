"""The plain library calls that the fast paths are tested and timed against."""

import networkx
import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array
from wsdbench.systems.shared.context_words import terms_of, window_words


def wmd_problems(cla, documents):
    """Each instance, its context and its glosses as lists of words, for gensim."""
    names = cla.vectors.keyed.index_to_key
    for document in documents:
        for instance in document.instances:
            terms = terms_of(window_words(document, instance.sentence, cla.window), cla.lexicon)
            bags = [cla.mover.gloss(sense.synset) for sense in instance.senses]
            glosses = [
                [names[w] for w in np.repeat(words, counts.astype(int))] for words, counts in bags
            ]
            yield instance, terms, glosses


def gensim_scores(cla, problems):
    for instance, context, glosses in problems:
        counts = np.array([sense.count + cla.alpha for sense in instance.senses])
        distances = np.array([cla.vectors.keyed.wmdistance(context, gloss) for gloss in glosses])
        with np.errstate(invalid="ignore"):
            yield -distances * (1 - counts / counts.sum() if cla.frequency else 1)


def networkx_ranks(graph, ppr, instance, words, tol=1e-12):
    inventory, teleport = ppr.inventory, {}
    for word in {(word.lemma, word.pos): word for word in words}.values():
        senses = inventory.candidates(word)
        weights = [sense.count + 1 if ppr.frequency else 1 for sense in senses]
        for sense, weight in zip(senses, weights, strict=True):
            name = inventory.name(sense.synset)
            teleport[name] = teleport.get(name, 0) + weight / sum(weights)
    ranks = networkx.pagerank(graph, ppr.damping, teleport, max_iter=1000, tol=tol)
    return np.array([ranks[inventory.name(sense.synset)] for sense in instance.senses])


def tree_constraints(parents):
    """The paper's program: a member of a node is in its parent, and in no node off its line."""
    lines = []
    for node in range(len(parents)):
        lines.append({node})
        while (node := parents[node]) >= 0:
            lines[-1].add(node)
    rules = [(node, up, -1, 0) for node, up in enumerate(parents) if up >= 0]
    rules += [
        (a, b, 1, 1)
        for a in range(len(parents))
        for b in range(a)
        if a not in lines[b] and b not in lines[a]
    ]
    first, second, signs, limits = np.array(rules, int).reshape(-1, 4).T
    rows = np.tile(np.arange(len(rules)), 2)
    matrix = csr_array(
        (np.r_[np.ones(len(rules)), signs], np.array([rows, np.r_[first, second]], np.int32)),
        (len(rules), len(parents)),
    )
    return LinearConstraint(matrix, ub=limits)


def milp_total(constraints, posterior):
    solution = milp(
        -posterior,
        constraints=constraints,
        integrality=1,
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0},
    )
    return -solution.fun
