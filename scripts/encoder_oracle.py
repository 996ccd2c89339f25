"""Store PyTorch's vectors, against which the tests check the ONNX graph of each architecture.

It needs the `torch` extra. Each model is tiny and random, but for the default encoder.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModel

from wsdbench.config.merging import default_choices, merged
from wsdbench.encoders.loading import load_encoder
from wsdbench.encoders.onnx.encoder import ARCHITECTURES

WORDS = "she sat on the bank of a river , and it raised its interest rates .".split()  # noqa: SIM905
# The long one reaches every class of MPNet's relative positions.
SENTENCES = [WORDS[:8], ["riverbanks", *WORDS[8:]], WORDS * 9]
SIZES = {
    "hidden_size": 16,
    "num_hidden_layers": 3,
    "num_attention_heads": 4,
    "intermediate_size": 24,
}


def main(root: Path) -> None:
    torch.manual_seed(0)
    root.mkdir(parents=True, exist_ok=True)
    (root / "sentences.json").write_text(json.dumps(SENTENCES))
    for architecture in ARCHITECTURES:
        write_model(architecture, folder := root / architecture)
        vectors = load_encoder(str(folder), layers=[1, 3], backend="torch").encode(SENTENCES)
        np.save(root / f"{architecture}.npy", np.concatenate(vectors))
    default = merged(default_choices()).encoder
    encoder = load_encoder(default.model, default.revision, default.layers, backend="torch")
    np.save(root / "default.npy", encoder.encode(SENTENCES[:1])[0].astype(np.float16))


def write_model(architecture: str, folder: Path) -> None:
    pieces = ["<s>", "<pad>", "</s>", "[UNK]", "##bank", "##s", *WORDS]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    framing: Any = processors.TemplateProcessing  # its stubs are wrong
    tokenizer.post_processor = framing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)])
    config = AutoConfig.for_model(
        architecture, vocab_size=len(pieces), max_position_embeddings=200, **SIZES
    )
    model = AutoModel.from_config(config)
    for parameter in model.parameters():  # as they are made, biases are zero and would go unchecked
        parameter.data += 0.3 * torch.randn_like(parameter)
    model.save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
