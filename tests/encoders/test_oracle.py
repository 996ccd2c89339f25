"""Both back ends against vectors from `transformers`, which scripts/encoder_oracle.py stored."""

import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from wsdbench import WsdError, evaluate, load_system
from wsdbench.encoders.loading import load_encoder
from wsdbench.encoders.onnx.encoder import ARCHITECTURES
from wsdbench.errors import UnmetNeedError

ORACLE = Path(__file__).parent.parent / "cases/encoders"
SENTENCES = json.loads((ORACLE / "sentences.json").read_text())
needs_torch = pytest.mark.skipif(not find_spec("transformers"), reason="needs the torch extra")


def cosines(first, second):
    return (
        (first * second).sum(-1) / np.linalg.norm(first, axis=-1) / np.linalg.norm(second, axis=-1)
    )


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("backend", ["onnx", pytest.param("torch", marks=needs_torch)])
def test_each_architecture(architecture, backend):
    encoder = load_encoder(str(ORACLE / architecture), None, [1, 3], False, backend)
    expected = np.load(ORACLE / f"{architecture}.npy")
    assert np.concatenate(encoder.encode(SENTENCES)) == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_each_architecture_in_eight_bits(architecture):
    vectors = np.concatenate(
        load_encoder(str(ORACLE / architecture), None, [1, 3]).encode(SENTENCES)
    )
    assert cosines(vectors, np.load(ORACLE / f"{architecture}.npy")).min() > 0.99


@pytest.mark.real
@pytest.mark.parametrize(("quantize", "least"), [(False, 0.9999), (True, 0.97)])
def test_the_default_encoder(quantize, least):
    encoder = load_system("context_knn", encoder={"quantize": quantize}).system.encoder
    expected = np.load(ORACLE / "default.npy").astype(np.float32)
    assert cosines(encoder.encode(SENTENCES[:1])[0], expected).min() > least


def test_another_architecture_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    Path("modern").mkdir()
    Path("modern/config.json").write_text('{"model_type": "modernbert"}')
    with pytest.raises(UnmetNeedError, match=r"of type 'modernbert'.*pip install '\.\[torch\]'"):
        load_encoder("modern")


def saved(architecture, **sizes):
    from transformers import AutoConfig, AutoModel

    model = AutoModel.from_config(AutoConfig.for_model(architecture, vocab_size=32, **sizes))
    model.save_pretrained(architecture)
    shutil.copy(ORACLE / "bert/tokenizer.json", architecture)
    return model.eval()


SMALL = {
    "hidden_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 8,
}
TOKENS = dict.fromkeys(["pad", "bos", "eos", "cls", "sep"], 1)


@needs_torch
@pytest.mark.parametrize(
    ("architecture", "sizes"),
    [
        ("modernbert", SMALL | {f"{name}_token_id": 1 for name in TOKENS}),
        ("distilbert", {"dim": 16, "n_layers": 2, "n_heads": 2, "hidden_dim": 8}),
        ("deberta-v2", SMALL),
        ("t5", {"d_model": 16, "num_layers": 2, "num_heads": 2, "d_ff": 8, "d_kv": 8}),
    ],
)
def test_pytorch_takes_any_encoder_and_pools_sub_words(architecture, sizes, dataset):
    import torch

    model = saved(architecture, **sizes)
    model = model.get_encoder() if architecture == "t5" else model
    ids = torch.tensor([[0, 9, 13, 4, 5, 2]])  # the river ##bank ##s
    states = model(ids, output_hidden_states=True).hidden_states[-1][0].detach().numpy()
    (vectors,) = load_encoder(architecture).encode([["the", "riverbanks"]])
    assert vectors[:, -1] == pytest.approx(np.array([states[1], states[2:5].mean(0)]), abs=1e-5)
    loaded = load_system("fusion_open", encoder=f"./{architecture}")
    assert evaluate(loaded, dataset).result.answered == 6


@needs_torch
def test_pytorch_makes_up_no_missing_tensor():
    saved("bert", **SMALL)
    config = Path("bert/config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"num_hidden_layers": 3}))
    with pytest.raises(WsdError, match=r"no tensor encoder\.layer\.2"):
        load_encoder("bert", backend="torch").encode(SENTENCES)
