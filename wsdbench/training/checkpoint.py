"""A checkpoint: a card, `NAME.yaml`, and beside it the parts that it names, as NumPy's files.

A folder may hold the checkpoints of several systems. docs/guides/training.md describes the card.
"""

import hashlib
import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any
from zipfile import BadZipFile

import msgspec
import numpy as np
import yaml

from wsdbench.errors import WsdError, require
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.files import free_place, reading, write_bytes, write_text, writing_to
from wsdbench.storage.hashing import digest, sha256

FORMAT = 1
SENTENCES = "sentences"  # the part with a hash of each sentence that was trained on
_OPENING = b"checkpoint_format: "
_FileName = Annotated[str, msgspec.Meta(pattern=r"^[\w.-]+\.npz$")]


class Part(msgspec.Struct):
    file: _FileName
    sha256: str


class Card(msgspec.Struct, kw_only=True):
    checkpoint_format: int = FORMAT
    system: str
    made_by: str
    settings: dict[str, Any]
    changed: dict[str, bool | int | float] = {}  # the settings that go with it
    trained_on: dict[str, str]  # each dataset's hash
    developed_on: dict[str, str] = {}
    fitted_with: dict[str, str]  # what must be the same wherever it is used
    terms: dict[str, str]
    non_commercial: bool
    weights: dict[str, float] = {}
    parts: dict[str, Part] = {}


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    version: str
    card: Card = field(compare=False, repr=False)
    parts: Mapping[str, Arrays] = field(compare=False, repr=False)

    def arrays(self, part: str) -> Arrays:
        """Empty, if it has no such part."""
        return self.parts.get(part, {})


def open_checkpoint(folder: Path, system: str) -> Checkpoint:
    remedy = f"To make one, run: wsdbench fit system={system} train=... --out {folder}"
    require(not folder.is_file(), f"{folder} is a file. Give system.checkpoint its folder.")
    require(folder.is_dir(), f"There is no folder {folder}. Check system.checkpoint. {remedy}")
    if not (path := _place_of_card(folder, system)).exists():
        others = sorted(one.stem for one in folder.glob("*.yaml") if _is_card(one))
        only = f", only of {', '.join(others)}" if others else ""
        raise WsdError(f"{folder} has no checkpoint of {system}{only}. {remedy}")
    card = _read_card(path)
    for part in card.parts.values():
        require(
            (folder / part.file).is_file() and sha256(folder / part.file) == part.sha256,
            f"{folder / part.file} is missing or damaged. Copy it again, or fit it again.",
        )
    # They are read at once, since fitting again would take the files from under a running tagger.
    parts = {name: _arrays(folder / part.file) for name, part in card.parts.items()}
    return Checkpoint(folder, _version_of(card), card, parts)


def unsaved_checkpoint(card: Card, parts: Mapping[str, Arrays]) -> Checkpoint:
    """To try out. It is what opening it would give."""
    files = {name: _as_file(card, name, arrays)[0] for name, arrays in parts.items()}
    whole = msgspec.structs.replace(card, parts=files)
    return Checkpoint(Path(), _version_of(whole), whole, parts)


def save_checkpoint(folder: Path, card: Card, parts: Mapping[str, Arrays]) -> Path:
    """Gives the card's path. The system's earlier checkpoint stays whole until this one is."""
    path, outdated, card.parts = _place_of_card(folder, card.system), list[Part](), {}
    with suppress(WsdError):
        outdated += _read_card(path).parts.values()
    for name, arrays in parts.items():
        card.parts[name], content = _as_file(card, name, arrays)
        write_bytes(folder / card.parts[name].file, [content])
    fields = msgspec.to_builtins(card)
    write_text(path, yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=100))
    for part in (part for part in outdated if part not in card.parts.values()):
        with writing_to(folder / part.file):
            (folder / part.file).unlink(missing_ok=True)
    return path


def _version_of(card: Card) -> str:
    return digest(card.changed, card.weights, sorted(one.sha256 for one in card.parts.values()))


def _as_file(card: Card, name: str, arrays: Arrays) -> tuple[Part, bytes]:
    np.savez(content := io.BytesIO(), allow_pickle=False, **arrays)
    hashed = hashlib.sha256(content.getbuffer()).hexdigest()
    return Part(f"{name}-{digest(card.system, hashed)}.npz", hashed), content.getvalue()


def _place_of_card(folder: Path, system: str) -> Path:
    return free_place(folder / f"{system}.yaml", _is_card)


def _is_card(path: Path) -> bool:
    with reading(path), path.open("rb") as stream:
        return _OPENING in stream.read(100)


def _read_card(path: Path) -> Card:
    try:
        with reading(path):
            fields = yaml.safe_load(path.read_bytes())
        require(
            fields["checkpoint_format"] <= FORMAT,
            f"{path} has format {fields['checkpoint_format']}, which is newer. Upgrade wsdbench.",
        )
        return msgspec.convert(fields, Card)
    except (yaml.YAMLError, msgspec.ValidationError, TypeError, KeyError) as error:
        cause = " ".join(str(error).split())[:200]
        raise WsdError(f"{path} is damaged ({cause}). Copy it again, or fit it again.") from error


@lru_cache(8)  # a part's name has its hash
def _arrays(path: Path) -> Arrays:
    try:
        with reading(path), np.load(path) as saved:
            return dict(saved)
    except (BadZipFile, ValueError) as error:
        raise WsdError(f"{path} holds something other than arrays. Fit it again.") from error
