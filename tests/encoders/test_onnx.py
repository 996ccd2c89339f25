import json
import shutil
from itertools import chain
from pathlib import Path

import numpy as np
import pytest

from wsdbench import load_system
from wsdbench.encoders.loading import load_encoder
from wsdbench.encoders.onnx import encoder as onnx_encoder
from wsdbench.encoders.onnx.encoder import OnnxEncoder
from wsdbench.encoders.transformer import windows_over
from wsdbench.errors import WsdError

WORDS = ["the", "fish", "swim", "in", "rivers"]


def test_the_fast_products_are_used_only_where_they_are_exact(world, monkeypatch):
    chosen = OnnxEncoder(world / "encoder", ["tiny"], (), True).encode([WORDS])
    monkeypatch.setattr(onnx_encoder, "saturates", lambda _: True)
    assert np.array_equal(
        chosen, OnnxEncoder(world / "encoder", ["tiny"], (), True).encode([WORDS])
    )


def test_vectors_do_not_depend_on_the_batch(world):
    encoder = load_encoder(str(world / "encoder"))
    together = encoder.encode([["money"] * 5, WORDS, [], ["\u200b"], WORDS[:2]])
    assert np.array_equal(together[1], encoder.encode([WORDS])[0])
    assert [len(vectors) for vectors in together] == [5, 5, 0, 1, 2]


@pytest.mark.parametrize("length", [1, 191, 192, 193, 256, 257, 2000])
def test_windows_keep_each_sub_word_once_with_context(length):
    places = np.arange(length)
    windows = [(places[span], places[span][kept]) for span, kept in windows_over(length, 192)]
    assert np.array_equal(np.concatenate([kept for _, kept in windows]), places)
    for seen, kept in windows:
        assert len(seen) <= 192
        assert seen[0] <= max(kept[0] - 32, 0)
        assert seen[-1] >= min(kept[-1] + 32, length - 1)


def test_bad_encoders_are_explained(world, tmp_path):
    with pytest.raises(WsdError, match=r"lacks config\.json"):
        load_encoder(str(tmp_path))
    with pytest.raises(WsdError, match="from 1 to 2"):
        load_encoder(str(world / "encoder"), layers=[3])


@pytest.mark.real
def test_the_default_encoder_tells_two_banks_apart():
    encoder = load_system("context_knn").system.encoder
    texts = [
        "the bank of the river",
        "the bank raised its rates",
        "the shore of the lake",
        "the lender cut its fees",
    ]
    river, money, shore, lender = (
        vectors[1, -1] / np.linalg.norm(vectors[1, -1])
        for vectors in encoder.encode([t.split() for t in texts])
    )
    assert river @ shore > money @ shore
    assert money @ lender > river @ lender


def test_an_architecture_that_the_graph_lacks_is_refused(world):
    config = Path(shutil.copytree(world / "encoder", "relu"), "config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"hidden_act": "relu"}))
    with pytest.raises(WsdError, match="another hidden_act"):
        load_encoder("relu", backend="onnx")


def test_it_compiles_beside_the_users_weights_and_is_readable_by_others(world, monkeypatch):
    monkeypatch.setenv("WSDBENCH_CACHE", "cache")
    Path("weights").touch()
    OnnxEncoder(world / "encoder", ["tiny"], (), True).encode([WORDS])
    modes = {path.stat().st_mode for path in Path("cache").glob("encoder-*/*")}
    assert modes == {Path("weights").stat().st_mode}


@pytest.mark.real
def test_a_special_token_in_the_text_stays_text():
    encoder = load_system("context_knn").system.encoder
    assert set(encoder.subwords.split(["</s>"])[0]).isdisjoint(chain(*encoder.subwords.frame))
