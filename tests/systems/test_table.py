"""The table of senses that ships, and the small encoder that shares it."""

from pathlib import Path

import numpy as np
import pytest
import yaml
from wsdbench.systems.fusion import table_fitting
from wsdbench.systems.fusion.similarity import ExactSenses, senses_in
from wsdbench.systems.fusion.table import SenseTable, _Codes

from wsdbench import disambiguate, load_dataset, load_system
from wsdbench.encoders.transformer import Transformer
from wsdbench.storage.hashing import sha256
from wsdbench.task import instances_of

ROOT = Path(__file__).parents[2]
SHIPPED = [path for top in ("systems", "wsdbench") for path in (ROOT / top).rglob("*.npz")]


@pytest.mark.parametrize("seed", range(3))
def test_four_bits_lose_what_theory_says(seed):
    """Max (1960) gives a squared error of 0.95% for a normal variable."""
    random = np.random.default_rng(seed)
    rows = random.normal(size=(900, 64)).astype(np.float32) * random.uniform(0.1, 5, (900, 1))
    lengths = random.permutation(np.repeat([32, 16, 0], [700, 100, 100]))
    codes = _Codes(table_fitting._coded("a", rows, lengths, np.eye(64, dtype=np.float32)), "a")
    order = random.permutation(len(rows))
    decoded, rows, lengths = codes.decoded(order) @ codes.basis, rows[order], lengths[order]
    errors = ((decoded - rows) ** 2).sum(axis=1) / (rows**2).sum(axis=1)
    assert errors[lengths == 32].mean() == pytest.approx(0.0095, rel=0.2)
    assert not decoded[lengths == 0].any()
    kept = (decoded * rows).sum(axis=1) / (rows**2).sum(axis=1)
    assert kept[lengths > 0] == pytest.approx(1, abs=0.01)


def test_what_ships_is_small_and_is_what_its_cards_describe():
    assert 30e6 < sum(path.stat().st_size for path in SHIPPED) < 60e6
    for path in SHIPPED:
        assert yaml.safe_load(path.with_suffix(".yaml").read_bytes())["sha256"] == sha256(path)


@pytest.mark.real
def test_the_table_scores_as_the_exact_vectors_do():
    (fitted,) = load_system("fusion_open").system.fitted_spaces
    table, exact = senses_in(fitted), ExactSenses(fitted)
    assert isinstance(table, SenseTable)
    document = load_dataset("se7").documents[0]
    instances = [one for one in instances_of([document]) if 1 < len(one.senses) < 6][:30]
    targets = [
        (tuple(token.text for token in document.sentences[one.sentence]), one.position)
        for one in instances
    ]
    contexts, words = (
        fitted.contexts(fitted.features(fitted.encoded(targets, None))),
        [i.word for i in instances],
    )
    ours, theirs = (
        np.hstack([
            source.compare(source.vectors([word])[word], query)
            for word, query in zip(words, source.queries(contexts), strict=True)
        ])
        for source in (table, exact)
    )  # fmt: skip
    assert np.corrcoef(ours[0], theirs[0])[0, 1] > 0.95
    assert np.corrcoef(ours[1], theirs[1])[0, 1] > 0.9


@pytest.mark.real
@pytest.mark.parametrize("name", ["fusion_semcor_open", "fusion_open", "fusion_fast"])
def test_only_the_text_is_encoded_however_rare_its_words(name, monkeypatch):
    seen, encode = [], Transformer._states_of
    monkeypatch.setattr(
        Transformer, "_states_of", lambda self, texts: seen.extend(texts) or encode(self, texts)
    )
    words = disambiguate("The cooper drove a spigot into the bung of the firkin.", name)
    assert {"spigot", "bung", "firkin"} <= {word.lemma for word in words}
    assert len(seen) == 1
