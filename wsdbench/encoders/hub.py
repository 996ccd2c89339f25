"""Finding an encoder's files, in a folder or on Hugging Face."""

import logging
from collections.abc import Sequence
from pathlib import Path

from wsdbench.errors import WsdError, require
from wsdbench.plumbing.once import once

ONNX_FILES = ("config.json", "tokenizer.json", "model.safetensors")
# What `transformers` may read. Of the two kinds of weights, it needs one.
_SAFE_WEIGHTS, _PICKLED_WEIGHTS = "model*.safetensors*", "pytorch_model*.bin*"
_TOKENISER = ("tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model")

log = logging.getLogger(__name__)


def model_folder(model: str, revision: str | None, patterns: Sequence[str]) -> Path:
    """The folder with the model's files that fit these patterns, as far as it has any."""
    folder = Path(model) if Path(model).is_dir() else _from_hub(model, revision, tuple(patterns))
    require(
        (folder / "config.json").is_file(),
        f"The encoder {model} lacks config.json. Choose another.",
    )
    return folder


def transformers_folder(model: str, revision: str | None) -> tuple[Path, list[str]]:
    """The folder, and the files in it that decide the model's vectors."""
    for weights in (_SAFE_WEIGHTS, _PICKLED_WEIGHTS):
        folder = model_folder(model, revision, ["config.json", *_TOKENISER, weights])
        if names := sorted(path.name for path in folder.glob(weights)):
            others = {path.name for pattern in _TOKENISER for path in folder.glob(pattern)}
            tokeniser = ["tokenizer.json"] if "tokenizer.json" in others else sorted(others)
            return folder, ["config.json", *tokeniser, *names]
    raise WsdError(f"The encoder {model} lacks model.safetensors. Choose another.")


@once
def _from_hub(model: str, revision: str | None, patterns: tuple[str, ...]) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    # A model that is here already needs no network, and does not change under its user.
    try:
        config = try_to_load_from_cache(model, "config.json", revision=revision)
        needed = [pattern for pattern in patterns if pattern not in _TOKENISER]
        if isinstance(config, str) and all(any(Path(config).parent.glob(p)) for p in needed):
            return Path(config).parent
        log.info("Fetching %s of %s", needed[-1], model)
        return Path(str(snapshot_download(model, revision=revision, allow_patterns=list(patterns))))
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        raise WsdError(
            f"Cannot get the encoder {model} ({type(error).__name__}). Check the name, or download "
            f"{', '.join(ONNX_FILES)} from https://huggingface.co/{model} into a folder, and give "
            "that folder as the encoder's model."
        ) from None  # the cause may quote a token, or a URL with its password
