from dataclasses import replace

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import milp_total, tree_constraints
from scipy.sparse import csc_array, csr_array
from scipy.special import softmax
from sklearn.naive_bayes import MultinomialNB
from wsdbench.systems.bayes.counting import class_counts
from wsdbench.systems.bayes.examples import Acquirer
from wsdbench.systems.bayes.nouns import nouns_of
from wsdbench.systems.bayes.ontology import Tree, flat, ontology
from wsdbench.systems.bayes.tree_model import SparseBayes, best_paths

from wsdbench import Token, evaluate


def tree_of(noun, wordnet, **options):
    synsets = [sense.synset for sense in wordnet.senses(noun, "NOUN")]
    return ontology(wordnet, synsets, **options).networkx(wordnet)


@given(st.integers(2, 14), st.integers(0, 999))
def test_the_e_step_solves_the_papers_program(size, seed):
    random = np.random.default_rng(seed)
    tree = Tree(range(size), [-1, *(random.integers(node) for node in range(1, size))], [])
    posteriors = random.dirichlet(np.full(size, 0.5), 3)
    memberships, constraints = (
        tree.paths[best_paths(tree, np.log(posteriors))].toarray(),
        tree_constraints(tree.parents),
    )
    for chosen, posterior in zip(memberships, posteriors, strict=True):
        assert (constraints.A @ chosen <= constraints.ub).all()
        assert chosen @ posterior == pytest.approx(milp_total(constraints, posterior), abs=1e-6)


@given(st.integers(0, 999), st.booleans())
def test_the_sparse_model_is_scikit_learns(seed, is_smoothing_even):
    random = np.random.default_rng(seed)
    counts, sentences = random.poisson(0.7, (2, 6, 20)).astype(np.float32)
    prior, alpha = (
        random.dirichlet(np.ones(6)),
        1.0 if is_smoothing_even else random.uniform(0.1, 2, 20),
    )
    theirs = MultinomialNB(alpha=alpha, class_prior=prior).fit(counts, np.arange(6))
    ours = SparseBayes(csc_array(counts), alpha, prior).predict_joint_log_proba(
        csr_array(sentences)
    )
    assert softmax(ours, axis=1) == pytest.approx(theirs.predict_proba(sentences), abs=1e-4)


@given(st.integers(2, 90), st.integers(0, 999))
def test_many_classes_and_sentences_get_scikit_learns_paths(size, seed):
    random = np.random.default_rng(seed)
    tree = Tree(range(size), [-1, *(random.integers(node) for node in range(1, size))], [])
    counts = random.poisson(np.geomspace(0.002, 5, 40), (size, 40)).astype(np.float32)
    sentences, prior = csr_array(random.poisson(0.2, (600, 40))), random.dirichlet(np.ones(size))
    theirs = MultinomialNB(class_prior=prior).fit(counts, np.arange(size)).predict_proba(sentences)
    model = SparseBayes(csc_array(counts), 1.0, prior)
    leaves = best_paths(tree, model.predict_joint_log_proba(sentences))
    totals = theirs @ tree.paths.T
    assert totals[np.arange(600), leaves] == pytest.approx(totals.max(axis=1), abs=1e-4)


@given(st.integers(1, 20), st.integers(0, 999), st.sampled_from([0.0, 0.1, 1.0]))
def test_the_m_step_counts_as_the_matrix_product_does(size, seed, density):
    random = np.random.default_rng(seed)
    tree = Tree(range(size), [random.integers(-1, node) for node in range(size)], [])
    members = random.random((30, size)) * (random.random((30, size)) < density)
    sentences = random.poisson(np.geomspace(0.01, 3, 12), (30, 12)).astype(np.float32)
    counts = class_counts(tree, csr_array(members), csc_array(sentences))
    assert counts.toarray() == pytest.approx((members @ tree.paths).T @ sentences)


def test_the_ontology_has_senses_siblings_and_ancestors(inventory):
    tree = tree_of("bank", inventory)
    assert networkx.is_arborescence(tree)
    assert set(tree.successors("slope.n.01")) == {"bank.n.01", "hillside.n.01"}
    assert [node for node, is_sense in tree.nodes(data="sense") if is_sense] == [
        "bank.n.01",
        "bank.n.02",
    ]
    assert "hillside.n.01" not in tree_of("bank", inventory, most_siblings=0)


def test_examples_come_from_monosemous_relatives_with_the_relative_removed(load, dataset):
    nb = load("nb").system
    noun = next(nouns_of(dataset.documents, Acquirer(nb.corpus, nb.glosses), flat, unlabelled=True))
    examples, terms = noun.examples, nb.glosses.terms
    rows = zip(examples.nodes[2:], examples.counts[2:].toarray(), strict=False)
    acquired = {
        (node, *sorted(terms[examples.terms[at]] for at in row.nonzero()[0])) for node, row in rows
    }
    assert (0, "fish", "river", "swim") in acquired  # found by "riverside"
    assert (1, "cash", "loan", "pay") in acquired  # found by "lender"
    assert len(acquired) == 4


def test_nb_takes_no_vocabulary_from_its_input(load, dataset):
    nb, first = load("nb").system, dataset.documents[0]
    other = replace(first, sentences=((Token("music", "music", "NOUN"), *first.sentences[0][1:]),))
    assert np.array_equal(nb.score([first])[0], nb.score([first, other])[0])


def test_nb_is_scikit_learns_on_the_same_sentences(load, dataset):
    nb = load("nb").system
    examples = next(
        nouns_of(dataset.documents, Acquirer(nb.corpus, nb.glosses), flat, unlabelled=False)
    ).examples
    sizes = np.bincount(examples.nodes) + 1
    model = MultinomialNB(class_prior=sizes / sizes.sum()).fit(
        examples.counts[: len(examples.nodes)], examples.nodes
    )
    scores = nb.score(dataset.documents)
    assert np.allclose(scores[:4], model.predict_joint_log_proba(examples.input_counts))
    assert evaluate("nb", dataset).result.backoffs == scores[4:].count(None) == 2  # the verbs


@pytest.mark.parametrize("switch", ["prior", "confident", "calibrate"])
def test_each_repair_changes_the_scores(load, dataset, switch):
    on, off = (load("glofin_plus", **{switch: value}).system for value in (True, False))
    assert not np.allclose(on.score(dataset.documents)[:4], off.score(dataset.documents)[:4])


@pytest.mark.real
def test_tree_sizes_are_near_the_papers(wordnet):
    papers = {
        "fan": 175,
        "goal": 80,
        "chip": 74,
        "competition": 71,
        "conversion": 162,
        "division": 139,
    }
    papers |= {"fishing": 26, "level": 272, "manager": 15, "tie": 116, "top": 206, "transfer": 476}
    for noun, size in papers.items():
        assert networkx.is_arborescence(tree := tree_of(noun, wordnet))
        assert len(tree) == pytest.approx(size, rel=0.04)


def test_scores_that_overflowed_still_end_at_a_leaf():
    tree = Tree(range(5), [-1, 0, 0, 1, 2], [])
    assert set(best_paths(tree, np.full((2, 5), np.nan, np.float32))) <= {3, 4}


def test_paths_far_less_likely_than_the_root_are_still_told_apart():
    tree = Tree(range(5), [-1, 0, 0, 1, 2], [])
    assert best_paths(tree, np.array([[0, -110, -200, -300, -250]], np.float32)) == [3]
    assert best_paths(tree, np.array([[0, -200, -110, -250, -300]], np.float32)) == [4]
