import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st
from oracles import gensim_scores, wmd_problems
from wsdbench.systems.lesk.transport import Bag
from wsdbench.systems.prior import sense_prior

from wsdbench import Token, disambiguate, load_dataset, load_system
from wsdbench.harness import ambiguous_only
from wsdbench.resources.wordnet import load_wordnet
from wsdbench.task import instances_of


def assert_agrees_with_gensim(cla, documents):
    pytest.importorskip("gensim")
    expected = gensim_scores(cla, wmd_problems(cla, documents))
    for exact, pruned, theirs in zip(
        cla.score(documents), cla.score_winners(documents), expected, strict=True
    ):
        assert np.allclose(exact, theirs, atol=1e-4)
        assert exact.argmax() == pruned.argmax()


@pytest.mark.parametrize("examples", ["none", "replace", "concat"])
@pytest.mark.parametrize("extended", [False, True])
def test_every_switch_agrees_with_gensim(dataset, examples, extended):
    cla = load_system("cla", examples=examples, extended=extended).system
    for variant in (cla, replace(cla, frequency=False), replace(cla, alpha=1, window=2)):
        assert_agrees_with_gensim(variant, dataset.documents)


@pytest.mark.parametrize(
    ("examples", "extended", "expected"),
    [
        ("none", False, "sloping land river"),
        ("replace", False, "fished bank river"),
        ("concat", False, "sloping land river fished bank river"),
        ("replace", True, "fished bank river raise land water valley"),
    ],
)
def test_the_bag_of_a_gloss(examples, extended, expected):
    cla = load_system("cla", examples=examples, extended=extended).system
    words, counts = cla.mover.bag(load_wordnet().synset("bank.n.01"))
    assert sorted(np.repeat(words, counts.astype(int))) == sorted(
        cla.vectors.rows(expected.split())
    )


def test_pruning_never_changes_the_winner():
    cla, bags = load_system("cla").system, st.integers(0, load_wordnet().size - 1)

    @given(
        st.dictionaries(st.integers(0, len(tiny.vocabulary()) - 1), st.integers(1, 3), min_size=1),
        st.lists(st.tuples(bags, st.sampled_from([0.9, 0.95, 1.0])), min_size=2),
    )
    def check(counts, rivals):
        context, (synsets, factors) = Bag.of(counts), zip(*rivals, strict=True)
        (pruned,) = cla.mover.contest(context, [synsets], factors)
        assert pruned.argmax() == (cla.mover.distances(context, synsets) * factors).argmin()

    check()


def test_a_gloss_with_no_known_word_does_not_win():
    sentence = [Token("zork", "zork", "NOUN"), Token("fish", "fish", "NOUN")]
    word = disambiguate(sentence, load_system("cla", extended=False))[0]
    assert (word.sense, word.scores[tiny.key("zork.0")]) == (tiny.key("zork.1"), None)


def test_senses_without_counts_are_equally_likely():
    senses = load_wordnet().senses("bass", "NOUN")
    assert sense_prior(senses, 8) == sense_prior(senses, 0) == [0.5, 0.5]


def test_pot_still_imports_after_its_solver_was_loaded_alone():
    program = (
        "import sys; from wsdbench.systems.lesk.transport import _network_simplex as load; load(); "
        "assert 'sklearn' not in sys.modules; import ot, numpy; "
        "print(ot.emd2([], [], numpy.array([[1.0, 3], [3, 2]])))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "1.5"


@pytest.mark.real
def test_real_distances_agree_with_gensim():
    documents = ambiguous_only(load_dataset("se7").documents)
    assert len(list(instances_of(documents))) == 429
    assert_agrees_with_gensim(load_system("cla").system, documents)
