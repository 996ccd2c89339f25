"""Finding an encoder's files, in a folder or on Hugging Face."""

import logging
from functools import cache
from pathlib import Path

from wsdbench.errors import WsdError, require

FILES = ("config.json", "tokenizer.json", "model.safetensors")

log = logging.getLogger(__name__)


def model_folder(model: str, revision: str | None) -> Path:
    folder = Path(model) if Path(model).is_dir() else _from_hub(model, revision)
    for name in FILES:
        require((folder / name).is_file(), f"The encoder {model} lacks {name}. Choose another.")
    return folder


@cache
def _from_hub(model: str, revision: str | None) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    # A model that is here already needs no network, and does not change under its user.
    try:
        found = [try_to_load_from_cache(model, name, revision=revision) for name in FILES]
        if all(isinstance(path, str) for path in found):
            return Path(str(found[0])).parent
        log.info("Fetching %s", model)
        return Path(str(snapshot_download(model, revision=revision, allow_patterns=list(FILES))))
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        raise WsdError(
            f"Cannot get the encoder {model} ({type(error).__name__}). Check the name, or download "
            f"{', '.join(FILES)} from https://huggingface.co/{model} into a folder, and give "
            "that folder as the encoder's model."
        ) from None  # the cause may quote a token, or a URL with its password
