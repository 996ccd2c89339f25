from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score, recall_score

from wsdbench import evaluate, load_dataset
from wsdbench.inventory import Inventory, SenseEntry, SynsetEntry, build_index
from wsdbench.report.results import load_all
from wsdbench.scoring import metrics
from wsdbench.scoring.keys import read_answers
from wsdbench.scoring.metrics import scores_of
from wsdbench.storage.downloads import fetch

IDS = [f"{lemma}{number}" for lemma in "ab" for number in range(3)]
KEYS, (A, B, C, *_) = st.sampled_from(IDS), IDS
SYNSETS = [SynsetEntry(name, "NOUN", [name[0]]) for name in IDS]
INVENTORY = Inventory(build_index(SYNSETS, [SenseEntry(name, name[0], name) for name in IDS]), "ab")
judge = partial(metrics.judge, inventory=INVENTORY)


@given(st.lists(st.tuples(KEYS, KEYS), min_size=1))
def test_single_keys_agree_with_scikit_learn(pairs):
    gold, answers = zip(*pairs, strict=True)
    scores = scores_of(
        judge(*({str(at): (key,) for at, key in enumerate(keys)} for keys in (gold, answers)))
    )
    macro = {"labels": sorted(set(gold)), "average": "macro", "zero_division": 0}
    assert scores["f1"] == pytest.approx(100 * accuracy_score(gold, answers), abs=1e-5)
    assert scores["macro_recall"] == pytest.approx(
        100 * recall_score(gold, answers, **macro), abs=1e-5
    )
    assert scores["macro_f1"] == pytest.approx(100 * f1_score(gold, answers, **macro), abs=1e-5)


@given(
    *[
        st.dictionaries(
            st.text("xyz", max_size=2),
            st.frozensets(KEYS, min_size=1).map(lambda keys: tuple(sorted(keys))),
            min_size=1,
        )
    ]
    * 2
)
def test_scores_are_ordered_and_gold_is_perfect(gold, answers):
    scores = scores_of(judge(gold, answers))
    assert 0 <= scores["recall"] <= scores["f1"] <= scores["precision"] <= 100
    assert set(scores_of(judge(gold, gold)).values()) == {100}


def test_a_worked_example():
    gold = {"1": (A, B), "2": (A,), "3": (C,), "4": ("b0",)}
    scores = scores_of(judge(gold, {"1": (B,), "2": (A, C), "3": (A,), "extra": (A,)}))
    assert scores["precision"] == pytest.approx(100 * 1.5 / 3)
    assert scores["recall"] == pytest.approx(100 * 1.5 / 4)
    assert scores["macro_recall"] == pytest.approx(100 * (0.75 + 1 + 0 + 0) / 4)
    assert scores["lemma_accuracy"] == pytest.approx(100 * (0.5 + 0) / 2)


# Measured by separate code on the same files.
@pytest.mark.real
@pytest.mark.parametrize(
    ("name", "size", "first", "macro", "mfs"),
    [
        ("se2", 2282, 66.78, 62.32, 66.87),
        ("se3", 1850, 66.22, 60.47, 66.05),
        ("se7", 455, 55.16, 53.87, 55.60),
        ("se13", 1644, 62.96, 64.16, 63.87),
        ("se15", 1022, 67.81, 64.69, 67.71),
        ("all", 7253, 65.19, 59.81, 65.39),
        ("all_amended", 4917, 60.91, 56.26, None),
        ("42d", 370, 0.00, None, None),
        ("hard_en", 476, 0.63, None, None),
    ],
)
def test_counts_and_baselines(name, size, first, macro, mfs):
    dataset = load_dataset(name)
    scores = evaluate("first_sense", dataset).scores
    assert (len(dataset.gold), round(scores["f1"], 2)) == (size, first)
    assert macro in (None, round(scores["macro_recall"], 2))
    assert mfs in (None, round(evaluate("mfs", dataset).scores["f1"], 2))


@pytest.mark.real
def test_breakdowns_add_up():
    result = evaluate("first_sense", "all").result
    assert [row["instances"] for row in result.by_pos.values()] == [4300, 1652, 955, 346]
    test = result.by_part.pop("test")
    assert (test["instances"], round(test["f1"], 1)) == (6798, 65.9)
    for breakdown in (result.by_part, result.by_pos, result.by_polysemy, result.by_sense_rank):
        assert sum(row["instances"] for row in breakdown.values()) == 7253
        right = sum(row["instances"] * row["recall"] for row in breakdown.values())
        assert right / 7253 == pytest.approx(result.scores["recall"])


PUBLISHED = {
    ("esc", "all"): (80.68, 77.44, 76.43),
    ("esc", "all_amended"): (81.59, 79.35, 78.67),
    ("esc", "42d"): (54.05, 58.90, 58.99),
    ("bem", "all"): (78.97, 75.16, 73.92),
    ("bem", "all_amended"): (79.50,),
    ("bem", "42d"): (47.84,),
    ("ewiser", "all"): (78.33, 74.43, 73.31),
    ("ares", "all"): (77.91, 73.94, 72.85),
    ("glossbert", "all"): (76.92, 72.76, 71.29),
    ("generationary", "all"): (76.29, 71.75, 70.74),
    ("lmms", "all"): (75.43, 73.25, 72.35),
    ("sref-kb", "all"): (73.47, 71.21, 70.37),  # its F1 was published as 73.5
    ("syntagrank", "all"): (71.67, 66.21, 64.13),
    ("syntagrank", "all_amended"): (68.54, 63.36, 61.42),
    ("syntagrank", "42d"): (28.11, 32.60, 32.78),
}


@pytest.mark.real
def test_published_systems_are_scored_as_published(cli, wordnet):
    assert len(read_answers(fetch("predictions/esc.ALL.key.txt"), wordnet)) == 7251
    cli("published")
    results = {(r.system["name"], r.dataset["name"]): r for r in load_all(Path("results"))}
    for name, expected in PUBLISHED.items():
        scores = [results[name].scores[metric] for metric in ("f1", "macro_recall", "macro_f1")]
        assert tuple(round(score, 2) for score in scores[: len(expected)]) == expected, name
    assert results["syntagrank", "all_amended"].extra_ids == 23
    assert results["esc", "all"].coarse_f1 > results["esc", "all"].scores["f1"]
    assert "p < 0.0001: significant" in cli("compare", "all", "esc", "syntagrank").out
    assert (
        "| CLA, as published | knowledge-based | F1, from Barros"
        in Path("leaderboard.md").read_text()
    )
