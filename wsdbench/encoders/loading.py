"""An encoder by its name, on the back end that can run it."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from wsdbench.encoders.hub import ONNX_FILES, model_folder, transformers_folder
from wsdbench.encoders.onnx.encoder import OnnxEncoder, obstacle_in
from wsdbench.encoders.protocol import Encoder
from wsdbench.errors import UnmetNeedError, require
from wsdbench.plumbing.files import read_json_object
from wsdbench.plumbing.once import once
from wsdbench.storage.hashing import sha256


def load_encoder(
    model: str,
    revision: str | None = None,
    layers: Sequence[int] = (),
    quantize: bool = True,
    backend: Literal["auto", "onnx", "torch"] = "auto",
) -> Encoder:
    """`model` is a name on Hugging Face, or a folder. `auto` is ONNX where that can run it."""
    config = read_json_object(model_folder(model, revision, ["config.json"]) / "config.json")
    obstacle = obstacle_in(config) if backend != "torch" else "backend=torch was asked for"
    if not obstacle:
        folder = model_folder(model, revision, ONNX_FILES)
        missing = [name for name in ONNX_FILES if not (folder / name).is_file()]
        if not missing:
            hashes = tuple(sha256(folder / name) for name in ONNX_FILES)
            return _on_onnx(folder, hashes, tuple(layers), quantize)
        obstacle = f"it lacks {missing[0]}"
    require(backend != "onnx", f"ONNX cannot run {model}: {obstacle}. Leave out backend=onnx.")
    if not (find_spec("torch") and find_spec("transformers")):
        raise UnmetNeedError(
            f"The encoder {model} needs PyTorch, since {obstacle}. In the checkout, run: "
            "pip install '.[torch]'"
        )
    folder, files = transformers_folder(model, revision)
    return _on_torch(folder, tuple(sha256(folder / name) for name in files), tuple(layers))


@once
def _on_onnx(
    folder: Path, hashes: tuple[str, ...], layers: tuple[int, ...], quantize: bool
) -> Encoder:
    return OnnxEncoder(folder, hashes, layers, quantize)


@once
def _on_torch(folder: Path, hashes: tuple[str, ...], layers: tuple[int, ...]) -> Encoder:
    from wsdbench.encoders.pytorch import TorchEncoder

    return TorchEncoder(folder, hashes, layers)
