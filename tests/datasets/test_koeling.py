from collections import Counter

import pytest
from wsdbench.datasets.koeling import _agreed

from wsdbench import evaluate, load_dataset


@pytest.mark.parametrize(
    ("votes", "majority", "plurality"),
    [
        ("a% a% b%", "a%", "a%"),
        ("a% a% b% unclear", None, "a%"),
        ("a% unclear unlisted-sense", None, "a%"),
        ("a% b%", None, None),
        ("a%__b% a%__b% a%", None, None),
        ("unclear unclear", None, None),
    ],
)
def test_agreement(votes, majority, plurality):
    assert [_agreed(votes.split(), rule) for rule in ("majority", "plurality")] == [
        majority,
        plurality,
    ]


@pytest.mark.real
def test_counts_and_first_sense():
    domains = ("BNC", "Sports", "Finance")
    parts = evaluate("first_sense", "koeling").result.by_part
    assert [parts[domain]["instances"] for domain in domains] == [3167, 3108, 3177]
    assert [round(parts[domain]["f1"], 1) for domain in domains] == [37.0, 22.3, 36.6]
    looser = Counter(
        document.domain for document in load_dataset("koeling", agreement="plurality").documents
    )
    assert [looser[domain] for domain in domains] == [3470, 3378, 3327]


@pytest.mark.real
def test_the_twelve_nouns():
    result = evaluate("first_sense", "koeling12").result
    found = {noun: (row["instances"], round(row["f1"], 1)) for noun, row in result.by_lemma.items()}
    assert found == {
        "fan": (219, 12.8), "goal": (296, 50.3), "chip": (224, 2.7), "competition": (278, 46.0),
        "conversion": (261, 2.7), "division": (233, 0.9), "fishing": (206, 46.1),
        "level": (202, 64.9), "manager": (286, 59.4), "tie": (230, 17.0), "top": (179, 19.0),
        "transfer": (236, 17.8),
    }  # fmt: skip
    assert round(result.scores["lemma_accuracy"], 1) == 28.3
    assert result.by_part["test"]["instances"] == result.dataset["instances"] - 219 - 296
