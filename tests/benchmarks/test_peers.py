"""Our fast paths, side by side with the library calls that they replace."""

import shutil
import subprocess
import sys
from pathlib import Path

import networkx
import numpy as np
import oracles
import pytest
from scipy import stats
from threadpoolctl import threadpool_limits
from wsdbench.systems.bayes.ontology import ontology
from wsdbench.systems.bayes.tree_model import best_paths
from wsdbench.systems.graph import wordnet_graph
from wsdbench.systems.shared.context_words import contexts_of
from wsdbench.systems.shared.prior import sense_prior

from wsdbench import load_dataset, load_system
from wsdbench.harness import ambiguous_only, decide
from wsdbench.report import leaderboard
from wsdbench.report.ranking import rankings_of
from wsdbench.report.results import load_all
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.scoring import significance
from wsdbench.storage.downloads import fetch

ROOT = Path(__file__).parents[2]
WSDBENCH = ("-m", "wsdbench")


def answering(name, dataset):
    system, documents = load_system(name).system, load_dataset(dataset).documents
    return lambda: decide(system, documents, winners_only=True)


def against(ours, theirs):
    return f"{ours:.3g} s against {theirs:.3g} s", f"{theirs / ours:,.1f}× as fast"


@pytest.fixture(scope="module")
def gensim_loop(timed):
    """Its seconds on `all`, and its scores."""
    cla = load_system("cla").system
    problems = list(oracles.wmd_problems(cla, ambiguous_only(load_dataset("all").documents)))
    list(oracles.gensim_scores(cla, problems[:5]))
    with threadpool_limits(1):
        return timed(lambda: list(oracles.gensim_scores(cla, problems)))


@pytest.fixture(scope="module")
def plain_script():
    command = [
        sys.executable,
        Path(__file__).with_name("plain_cla.py"),
        fetch("raganato/senseval2.data.xml"),
    ]
    return min(float(subprocess.check_output(command)) for _ in range(2))


def test_cla(best, note, gensim_loop):
    seconds, theirs = gensim_loop
    with threadpool_limits(1):
        note(
            "cla on all; gensim", *against(best(run := answering("cla", "all"), 5), seconds), "20×"
        )
    ours = [choice for choice in run() if len(choice.instance.senses) > 1]
    for decision, scores in zip(ours, theirs, strict=True):
        assert scores[decision.instance.senses.index(decision.sense)] >= scores.max() - 1e-5


def test_the_whole_command(python, note, plain_script):
    cost = python(*WSDBENCH, "system=cla", "dataset=se2", rounds=4)
    note("the command on se2; plain script", *against(cost.seconds, plain_script), "5×")
    note("its memory", "", f"{cost.megabytes:.0f} MB", "under 1000")


def test_ppr(best, timed, python, note, monkeypatch):
    ppr, graph, dataset = load_system("ppr").system, wordnet_graph(), load_dataset("all")
    contexts = list(contexts_of(ambiguous_only(dataset.documents), ppr.context))
    seconds, _ = timed(
        lambda: [oracles.networkx_ranks(graph, ppr, *case, 1e-9) for case in contexts[::1500]]
    )
    theirs = seconds / len(contexts[::1500]) * len(dataset.gold)
    note("ppr on all; NetworkX", *against(best(answering("ppr", "all"), 2), theirs), "3,000×")
    note(
        "its memory",
        "",
        f"{python(*WSDBENCH, 'system=ppr', 'dataset=all').megabytes:.0f} MB",
        "under 2000",
    )

    # NetworkX spends most of a call on making its matrix. That is timed above, and not here.
    monkeypatch.setattr(
        networkx, "to_scipy_sparse_array", _first_answer(networkx.to_scipy_sparse_array)
    )
    sample = contexts[::28]
    same = [
        np.argmax(ours)
        == np.argmax(oracles.networkx_ranks(graph, ppr, *case, 1e-9) * sense_prior(case[0].senses))
        for case, ours in zip(sample, ppr.score_in(sample), strict=True)
        if ours is not None
    ]
    note(
        "ppr's answers; NetworkX's",
        f"{sum(same)} of {len(same)}",
        f"{np.mean(same):.1%} the same",
        "99.5%",
    )
    assert np.mean(same) >= 0.995


def test_the_e_step(best, timed, note):
    wordnet = load_wordnet()
    tree = ontology(wordnet, [sense.synset for sense in wordnet.senses("fan", "NOUN")])
    posteriors = np.random.default_rng(0).dirichlet(np.ones(len(tree.synsets)), 10_000)
    constraints = oracles.tree_constraints(tree.parents)
    seconds, _ = timed(lambda: [oracles.milp_total(constraints, row) for row in posteriors[:10]])
    note(
        "10,000 E-steps; milp",
        *against(best(lambda: best_paths(tree, np.log(posteriors))), seconds * 1000),
        "1,000×",
    )


@pytest.mark.parametrize(
    ("name", "dataset"),
    [
        ("extended_lesk", "all"),
        ("enhanced_lesk", "all"),
        ("glofin", "koeling12"),
        ("fusion", "all"),
    ],
)
def test_a_system_that_has_no_peer(best, python, note, name, dataset):
    note(f"{name} on {dataset}", f"{best(answering(name, dataset), 2):.3g} s")
    cost = python(*WSDBENCH, f"system={name}", f"dataset={dataset}")
    note("its memory", "", f"{cost.megabytes:.0f} MB", "under 3000")


def test_the_board(best, note):
    shutil.copytree(ROOT / "results", "results")

    def rebuild():
        significance._interval.cache_clear()
        leaderboard.rebuild(Path("results"), every_format=True)

    note("the board, in every format", f"{best(rebuild):.3g} s")


def test_the_intervals(best, timed, note):
    def ours():
        significance._interval.cache_clear()
        return list(map(significance.interval, samples))

    def f1(outcomes, axis):
        answered = (outcomes >= 0).sum(axis)
        return np.maximum(outcomes, 0).sum(axis) / (answered + outcomes.shape[axis])

    rankings = rankings_of(load_all(ROOT / "results"))
    samples = [
        result.outcomes_on(ranking.part) for ranking in rankings for result in ranking.results
    ]
    samples = samples[::12]
    seconds, _ = timed(
        lambda: [
            stats.bootstrap([sample], f1, method="percentile", batch=500) for sample in samples
        ]
    )
    note("a twelfth of the board's intervals; SciPy", *against(best(ours), seconds), "10×")


@pytest.mark.parametrize("verb", ["--help", "list"])
def test_start_up(python, note, verb):
    note(verb, f"{python(*WSDBENCH, verb, rounds=5).seconds:.2f} s", "", "under 0.5 s")


def test_the_sweep(python, note, plain_script):
    cost = python(*WSDBENCH, "-m", "system=glob(*, exclude=nltk_lesk)", rounds=2)
    measured, ratio = against(cost.seconds, plain_script)[0], cost.seconds / plain_script
    note(
        "the 21 systems of 0.1.0 on se2; plain script",
        measured,
        f"{ratio:.2f}× as long",
        "5× at most",
    )
    note("its memory", "", f"{cost.megabytes:.0f} MB")


def _first_answer(function):
    answers = []

    def remembered(*arguments, **options):
        if not answers:
            answers.append(function(*arguments, **options))
        return answers[0]

    return remembered
