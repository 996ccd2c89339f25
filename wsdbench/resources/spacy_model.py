"""spaCy's large English model: the default vectors, tokeniser and tagger."""

import zipfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wsdbench.resources.cache import cached_folder
from wsdbench.resources.downloads import fetch

if TYPE_CHECKING:
    from spacy.language import Language

PACKAGE = "en_core_web_lg"
MODEL = f"{PACKAGE}-3.8.0"


def model_folder() -> Path:
    """The installed model, or else the manifest's wheel, unpacked."""
    spec = find_spec(PACKAGE)
    if spec and spec.origin and (folder := Path(spec.origin).with_name(MODEL)).is_dir():
        return folder

    def unpack(folder: Path) -> None:
        with zipfile.ZipFile(fetch(f"spacy/{MODEL}-py3-none-any.whl")) as wheel:
            wheel.extractall(folder)

    return cached_folder("spacy", MODEL, unpack) / PACKAGE / MODEL


def load_pipeline() -> "Language":
    return _load(model_folder())


@cache
def _load(folder: Path) -> "Language":
    import spacy
    import srsly

    # Tagging needs none of the vectors' words as strings, and few of their rows: most of a full
    # load's time and memory goes into those.
    pipeline = spacy.load(folder, exclude=["ner", "senter", "strings", "vectors"])
    vectors: Any = pipeline.vocab.vectors
    vectors.data = np.asarray(np.load(folder / "vocab" / "vectors", mmap_mode="r"))
    vectors.key2row = srsly.read_msgpack(folder / "vocab" / "key2row")
    return pipeline
