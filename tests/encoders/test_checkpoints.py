"""An encoder's files, as they come: each runs, or gets one message."""

import json
import shutil
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from wsdbench import WsdError
from wsdbench.encoders.loading import load_encoder
from wsdbench.encoders.transformer import Transformer
from wsdbench.storage.location import cache_root

WORDS = ["the", "fish", "swim", "in", "rivers"]
EMBEDDINGS, POSITIONS = (f"embeddings.{kind}_embeddings.weight" for kind in ("word", "position"))


@pytest.fixture
def folder(world):
    return Path(shutil.copytree(world / "encoder", "mine"))


def change_tensors(folder, change):
    save_file(change(load_file(folder / "model.safetensors")), folder / "model.safetensors")


def change_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    "change",
    [
        lambda tensors: {k: v.astype(ml_dtypes.bfloat16) for k, v in tensors.items()},
        lambda tensors: {k: v.astype(np.float16) for k, v in tensors.items()},
        lambda tensors: {f"0.auto_model.{k}": v for k, v in tensors.items()},
    ],
    ids=["bf16", "fp16", "prefix"],
)
def test_other_ways_to_save_the_same_weights(process, data, world, folder, change):
    change_tensors(folder, change)
    process("system=context_knn", "encoder=./mine", *data)  # where nothing has imported ml_dtypes
    usual, changed = (
        load_encoder(str(path)).encode([WORDS]) for path in (world / "encoder", folder)
    )
    assert np.abs(usual[0] - changed[0]).max() < 0.1


def test_few_positions_mean_shorter_windows(world, folder):
    change_tensors(folder, lambda tensors: tensors | {POSITIONS: tensors[POSITIONS][:16]})
    short, long = load_encoder("mine").encode([WORDS, WORDS * 40])
    assert np.array_equal(short, load_encoder(str(world / "encoder")).encode([WORDS])[0])
    assert len(long) == 200


@pytest.mark.parametrize("name", ["model.safetensors", "config.json", "tokenizer.json"])
def test_a_truncated_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-20])
    with pytest.raises(WsdError, match=name):
        load_encoder("mine").encode([WORDS])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda t: {k.replace("embeddings.", "e."): v for k, v in t.items()}, "BERT's names"),
        (lambda t: {k.replace("query", "q_proj"): v for k, v in t.items()}, "no tensor.*query"),
        (lambda t: t | {EMBEDDINGS: t[EMBEDDINGS][:9]}, "do not fit each other"),
        (lambda t: t | {EMBEDDINGS: t[EMBEDDINGS] * np.nan}, "not finite"),
        (lambda t: t | {POSITIONS: t[POSITIONS][:4]}, "only 4 positions"),
    ],
    ids=range(5),
)
def test_tensors_that_do_not_fit_get_one_message(folder, change, message, capfd):
    change_tensors(folder, change)
    with pytest.raises(WsdError, match=message):
        load_encoder("mine").encode([WORDS])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "changes", [{"num_hidden_layers": 3}, {"num_attention_heads": None}, {"hidden_size": 64}]
)
def test_a_config_that_does_not_fit_gets_one_message(folder, changes):
    change_config(folder, **changes)
    with pytest.raises(WsdError, match="config"):
        load_encoder("mine").encode([WORDS])


def test_every_eight_bit_product_names_both_zero_points(folder, monkeypatch):
    """Without them, some versions of ONNX Runtime abort on processors that lack VNNI."""
    monkeypatch.setenv("WSDBENCH_CACHE", "cache")
    load_encoder("mine").encode([WORDS])
    graphs = [onnx.load(path).graph for path in cache_root().glob("encoder-*/*.onnx")]
    products = [node for graph in graphs for node in graph.node if "Integer" in node.op_type]
    assert {len(node.input) for node in products} == {6}


@pytest.mark.real
@pytest.mark.parametrize("name", ["roberta-base", "xlm-roberta-base"])
@pytest.mark.parametrize(
    ("tokens", "written"),
    [
        ("The bank , they said , fell .", "The bank, they said, fell."),
        ("I do n't know ( yet ) ; it 's $ 5 , or 9 % !", "I don't know (yet); it's $5, or 9%!"),
        ('He said : " A well - known bank . "', 'He said: "A well-known bank."'),
        ("`` No , '' said New_York 's mayor", '"No," said New York\'s mayor'),
    ],
    ids=range(4),
)
def test_roberta_sees_the_sentence_as_it_is_written(folder, monkeypatch, name, tokens, written):
    try:
        shutil.copyfile(hf_hub_download(f"FacebookAI/{name}", "tokenizer.json"), "t.json")
    except OSError as error:
        raise WsdError(f"Cannot get {name}") from error
    shutil.copyfile("t.json", folder / "tokenizer.json")
    seen = []

    def states(_, texts):  # each sub-word's state is its id
        seen.extend(texts)
        return [np.array(text, float)[:, None, None] for text in texts]

    monkeypatch.setattr(Transformer, "_states_of", states)
    (vectors,) = load_encoder("mine").encode([tokens.split()])
    tokenizer = Tokenizer.from_file("t.json")
    tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
    assert seen == [list(tokenizer.encode(written, add_special_tokens=False).ids)]
    for at, token in enumerate(tokens.split()):
        if token in ("bank", "said", "know"):
            assert vectors[at] == np.mean(tokenizer.encode(f" {token}").ids[1:-1])
