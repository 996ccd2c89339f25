import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from wsdbench import load_system
from wsdbench.errors import WsdError
from wsdbench.resources.encoder import load_encoder, model

WORDS = ["the", "fish", "swim", "in", "rivers"]


def plain_bert(folder, ids):
    """BERT as its paper gives it."""
    tensors = load_file(folder / "model.safetensors")

    def linear(x, name):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * tensors[f"{name}.weight"] + tensors[f"{name}.bias"]

    x = tensors["embeddings.word_embeddings.weight"][ids]
    x = norm(
        x + tensors["embeddings.position_embeddings.weight"][: len(ids)], "embeddings.LayerNorm"
    )
    for at in ("encoder.layer.0", "encoder.layer.1"):
        q, k, v = (
            linear(x, f"{at}.attention.self.{n}").reshape(-1, 4, 8).swapaxes(0, 1)
            for n in ("query", "key", "value")
        )
        mixed = (softmax(q @ k.swapaxes(1, 2) / 8**0.5, axis=2) @ v).swapaxes(0, 1).reshape(x.shape)
        x = norm(
            x + linear(mixed, f"{at}.attention.output.dense"), f"{at}.attention.output.LayerNorm"
        )
        wide = linear(x, f"{at}.intermediate.dense")
        x = norm(
            x + linear(wide * (1 + erf(wide / 2**0.5)) / 2, f"{at}.output.dense"),
            f"{at}.output.LayerNorm",
        )
    return x


@pytest.mark.parametrize(("quantize", "tolerance"), [(False, 1e-4), (True, 0.1)])
def test_the_graph_computes_bert_and_pools_sub_words(world, quantize, tolerance):
    encoder = load_encoder(str(world / "encoder"), quantize=quantize)
    states = plain_bert(world / "encoder", encoder.subwords._tokenizer.encode(" ".join(WORDS)).ids)
    expected = np.vstack([states[1:5], states[5:7].mean(0)])  # "rivers" is two sub-words
    assert np.abs(encoder.encode([WORDS])[0][:, -1] - expected).max() < tolerance


def test_the_fast_products_are_used_only_where_they_are_exact(world, monkeypatch):
    chosen = model.Encoder(world / "encoder", (), True).encode([WORDS])
    monkeypatch.setattr(model, "saturates", lambda _: True)
    assert np.array_equal(chosen, model.Encoder(world / "encoder", (), True).encode([WORDS]))


def test_vectors_do_not_depend_on_the_batch(world):
    encoder = load_encoder(str(world / "encoder"))
    together = encoder.encode([["money"] * 5, WORDS, [], ["\u200b"], WORDS[:2]])
    assert np.array_equal(together[1], encoder.encode([WORDS])[0])
    assert [len(own) for own in together] == [5, 5, 0, 1, 2]


@pytest.mark.parametrize("length", [1, 191, 192, 193, 256, 257, 2000])
def test_windows_keep_each_sub_word_once_with_context(length):
    places = np.arange(length)
    windows = [(places[span], places[span][kept]) for span, kept in model._windows(length, 192)]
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
        own[1, -1] / np.linalg.norm(own[1, -1])
        for own in encoder.encode([t.split() for t in texts])
    )
    assert river @ shore > money @ shore
    assert money @ lender > river @ lender


def test_an_architecture_that_the_graph_lacks_is_refused(world):
    config = Path(shutil.copytree(world / "encoder", "relu"), "config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"hidden_act": "relu"}))
    with pytest.raises(WsdError, match="another hidden_act"):
        load_encoder("relu")


def test_it_compiles_beside_the_users_weights_and_is_readable_by_others(world, monkeypatch):
    monkeypatch.setenv("WSDBENCH_CACHE", "cache")
    Path("weights").touch()
    model.Encoder(world / "encoder", (), True).encode([WORDS])
    modes = {path.stat().st_mode for path in Path("cache").glob("encoder-*/*")}
    assert modes == {Path("weights").stat().st_mode}


@pytest.mark.real
def test_a_special_token_in_the_text_stays_text():
    encoder = load_system("context_knn").system.encoder
    assert set(encoder.subwords.split(["</s>"])[0]).isdisjoint(encoder.subwords.frame)
