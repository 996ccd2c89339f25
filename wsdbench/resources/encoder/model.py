"""From tokenised sentences to one vector for each token."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from wsdbench.arrays import Array, starts_of
from wsdbench.cores import map_on_cores
from wsdbench.errors import require
from wsdbench.files import reading
from wsdbench.resources.cache import cached_folder, digest, sha256
from wsdbench.resources.encoder.hub import FILES, model_folder
from wsdbench.resources.encoder.runtime import open_session, saturates

WINDOW = 192  # sub-words that are encoded together
MARGIN = 32  # of which so many at a cut are there only as context
LONGEST_TOKEN = 16  # sub-words
BATCH = 512  # sub-words; more spills out of the processor's cache
ARCHITECTURES = ("bert", "roberta", "xlm-roberta", "mpnet")


class Encoder:
    """A token's vector is the mean of its sub-words' hidden states."""

    def __init__(self, folder: Path, layers: tuple[int, ...], quantize: bool) -> None:
        self._folder, self._quantize = folder, quantize
        with reading(folder / "config.json"):
            self._config = json.loads((folder / "config.json").read_bytes())
        require(
            self._config.get("model_type") in ARCHITECTURES,
            f"The encoder in {folder} is of type {self._config.get('model_type')!r}. "
            f"Choose one of these types: {', '.join(ARCHITECTURES)}.",
        )
        for name, usual in (("hidden_act", "gelu"), ("position_embedding_type", "absolute")):
            require(
                self._config.get(name, usual) == usual,
                f"The encoder in {folder} has another {name} than {usual}. Choose another encoder.",
            )
        depth = self._config["num_hidden_layers"]
        layers = layers or ((depth + 1) // 2, depth)
        self._layers = [layer if layer > 0 else depth + 1 + layer for layer in layers]
        require(
            all(1 <= layer <= depth for layer in self._layers),
            f"encoder.layers must be from 1 to {depth}, or count back from -1.",
        )
        self.shape: tuple[int, int] = len(layers), self._config["hidden_size"]
        # All that is cached from an encoder goes by this: change it if its vectors change.
        self.version = digest([sha256(folder / name) for name in FILES], self._layers, quantize)
        self.members = (self,)
        self._pieces = lru_cache(2**17)(self._split)

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Array]:
        """For each sentence, an array shaped (tokens, layers, width)."""
        pieces = [[self._pieces(token) for token in sentence] for sentence in sentences]
        ids = [list(chain.from_iterable(sentence)) for sentence in pieces]
        windows = [list(_windows(len(sentence))) for sentence in ids]
        texts = [row[span] for row, own in zip(ids, windows, strict=True) for span, _ in own]
        states = iter(self._run(texts))
        vectors = []
        for sentence, own in zip(pieces, windows, strict=True):
            whole = np.concatenate([next(states)[kept] for _, kept in own])
            starts = starts_of(map(len, sentence))
            sizes = np.diff(starts).astype(np.float32)[:, None, None]
            vectors.append(np.add.reduceat(whole, starts[:-1]) / sizes if sentence else whole)
        return vectors

    def _split(self, token: str) -> list[int]:
        # The space matters to byte-level tokenisers.
        text = " " + token.replace("_", " ").encode(errors="replace").decode()
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids[:LONGEST_TOKEN] or self._split("-")

    def _run(self, texts: list[list[int]]) -> list[Array]:
        """Hidden states. A batch holds texts of one length, so nothing is padded."""
        by_length = defaultdict(list)
        for index, text in enumerate(texts):
            by_length[len(text)].append(index)
        batches = [
            indices[start : start + size]
            for length, indices in sorted(by_length.items(), reverse=True)
            for size in [BATCH // (length + 2)]
            for start in range(0, len(indices), size)
        ]
        if not batches:
            return []
        session, (opening, closing) = self._session, self._tokenizer.encode("").ids
        first_position = 0 if self._config["model_type"] == "bert" else 2

        def run(batch: list[int]) -> Array:
            ids = np.array([[opening, *texts[index], closing] for index in batch], np.int64)
            positions = np.arange(ids.shape[1], dtype=np.int64)[None] + first_position
            inputs = {"ids": ids, "positions": positions, "buckets": _buckets(ids.shape[1])}
            return np.asarray(session.run(None, inputs)[0][:, 1:-1])

        # A batch for each core is faster than all the cores on one batch.
        done = dict(zip(chain(*batches), chain(*map_on_cores(run, batches)), strict=True))
        return [done[index] for index in range(len(texts))]

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        with reading(path := self._folder / "tokenizer.json"):
            settings = json.loads(path.read_bytes())
        # Without the special tokens, a "[SEP]" in the user's text stays text.
        added = [token for token in settings["added_tokens"] if not token["special"]]
        settings |= {"padding": None, "truncation": None, "added_tokens": added}
        tokenizer = Tokenizer.from_str(json.dumps(settings))
        # Version 1 must be compiled; version 0 is what transformers installs.
        return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer

    @cached_property
    def _session(self) -> Any:
        def build(folder: Path) -> None:
            from wsdbench.resources.encoder.graph import compile_encoder, compile_probe

            weights, target = self._folder / "model.safetensors", folder / "model.onnx"
            compile_encoder(weights, self._config, self._layers, self._quantize, target)
            compile_probe(folder / "probe.onnx")

        folder = cached_folder("encoder", [2, self.version], build)
        unsigned = self._quantize and saturates(folder / "probe.onnx")
        # CUDA has no kernel for the eight-bit products.
        return open_session(folder / "model.onnx", unsigned, gpu=not self._quantize)


class Ensemble:
    """Several encoders. A system runs each of them, and combines their scores."""

    def __init__(self, **members: Encoder) -> None:
        self.members = tuple(members.values())
        self.version = digest([member.version for member in self.members])


def load_encoder(
    model: str, revision: str | None = None, layers: Sequence[int] = (), quantize: bool = True
) -> Encoder:
    """The encoder `model`: a name on Hugging Face, or a folder."""
    folder = model_folder(model, revision)
    return _open(folder, tuple(layers), quantize, tuple(sha256(folder / name) for name in FILES))


@cache
def _open(folder: Path, layers: tuple[int, ...], quantize: bool, _hashes: object) -> Encoder:
    return Encoder(folder, layers, quantize)


def _windows(length: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping windows over a sentence, each with the part of it whose states are kept."""
    step = WINDOW if length <= WINDOW else WINDOW - 2 * MARGIN
    for start in range(0, max(length, 1), step):
        left = min(start, MARGIN)
        yield slice(start - left, start + step + MARGIN), slice(left, left + step)


@cache
def _buckets(length: int) -> Array:
    """MPNet's classes of relative position: exact up to 8 places away, then logarithmic."""
    offset = np.arange(length)[None] - np.arange(length)[:, None]
    distance = np.abs(offset)
    far = 8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.int64)
    buckets = np.where(distance < 8, distance, np.minimum(far, 15)) + 16 * (offset > 0)
    return np.asarray(buckets[None])
