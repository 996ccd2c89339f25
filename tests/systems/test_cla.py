from dataclasses import replace

import numpy as np
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st
from oracles import gensim_scores, wmd_problems
from wsdbench.systems.lesk.transport import Bag
from wsdbench.systems.shared.prior import sense_prior

from wsdbench import Token, disambiguate, load_dataset, load_system
from wsdbench.harness import ambiguous_only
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
def test_every_switch_agrees_with_gensim(load, dataset, examples, extended):
    cla = load("cla", examples=examples, extended=extended).system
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
def test_the_bag_of_a_gloss(inventory, load, examples, extended, expected):
    cla = load("cla", examples=examples, extended=extended).system
    words, counts = cla.mover.gloss(inventory.synset("bank.n.01"))
    assert sorted(np.repeat(words, counts.astype(int))) == sorted(
        cla.vectors.rows(expected.split())
    )


def test_pruning_never_changes_the_winner(
    inventory,
    load,
):
    cla, bags = load("cla").system, st.integers(0, inventory.size - 1)

    @given(
        st.dictionaries(st.integers(0, len(tiny.vocabulary()) - 1), st.integers(1, 3), min_size=1),
        st.lists(st.tuples(bags, st.sampled_from([0.9, 0.95, 1.0])), min_size=2),
    )
    def check(counts, rivals):
        context, (synsets, factors) = Bag.of(counts), zip(*rivals, strict=True)
        (pruned,) = cla.mover.contest(context, [synsets], factors)
        assert pruned.argmax() == (cla.mover.distances(context, synsets) * factors).argmin()

    check()


def test_a_gloss_with_no_known_word_does_not_win(load):
    sentence = [Token("zork", "zork", "NOUN"), Token("fish", "fish", "NOUN")]
    word = disambiguate(sentence, load("cla", extended=False))[0]
    assert (word.sense, word.scores[tiny.key("zork.0")]) == (tiny.key("zork.1"), None)


def test_senses_without_counts_are_equally_likely(inventory):
    senses = inventory.senses("bass", "NOUN")
    assert sense_prior(senses, 8) == sense_prior(senses, 0) == [0.5, 0.5]


@pytest.mark.real
def test_real_distances_agree_with_gensim():
    documents = ambiguous_only(load_dataset("se7").documents)
    assert len(list(instances_of(documents))) == 429
    assert_agrees_with_gensim(load_system("cla").system, documents)
