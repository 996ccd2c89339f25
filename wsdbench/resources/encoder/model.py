"""From tokenised sentences to one vector for each token."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from wsdbench.arrays import Array, starts_of
from wsdbench.cores import map_on_cores
from wsdbench.errors import WsdError, require
from wsdbench.files import read_json_object
from wsdbench.resources.cache import cached_folder, digest, sha256
from wsdbench.resources.encoder.checkpoint import position_count, read_tensors
from wsdbench.resources.encoder.hub import FILES, model_folder
from wsdbench.resources.encoder.runtime import open_session, saturates
from wsdbench.resources.encoder.subwords import Subwords

WINDOW = 192  # sub-words that are encoded together, if the encoder has so many positions
MARGINS_IN_WINDOW = 6  # at a cut, one margin is there only as context
BATCH = 512  # sub-words; more spills out of the processor's cache
ARCHITECTURES = ("bert", "roberta", "xlm-roberta", "mpnet")


class Encoder:
    """A token's vector is the mean of its sub-words' hidden states."""

    def __init__(self, folder: Path, layers: tuple[int, ...], quantize: bool) -> None:
        self._folder, self._quantize = folder, quantize
        self._config = read_json_object(folder / "config.json")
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
        for name in ("num_hidden_layers", "num_attention_heads", "hidden_size"):
            require(
                type(self._config.get(name)) is int,
                f"{folder / 'config.json'} has no whole number as {name}. Add it.",
            )
        depth = self._config["num_hidden_layers"]
        layers = layers or ((depth + 1) // 2, depth)
        self._layers = [layer if layer > 0 else depth + 1 + layer for layer in layers]
        require(
            all(1 <= layer <= depth for layer in self._layers),
            f"encoder.layers must be from 1 to {depth}, or count back from -1.",
        )
        self.shape: tuple[int, int] = len(layers), self._config["hidden_size"]
        self.subwords = Subwords(folder / "tokenizer.json")
        # All that is cached from an encoder goes by this: change it if its vectors change.
        inputs = [[sha256(folder / name) for name in FILES], self._layers, quantize]
        self.version = digest(*inputs, *(["as written"] if self.subwords.reads_spaces else []))
        self.members = (self,)

        # All but BERT number their positions from after the padding's.
        is_bert = self._config["model_type"] == "bert"
        self._first_position = 0 if is_bert else self._config.get("pad_token_id", 1) + 1
        positions = position_count(folder / "model.safetensors")
        self._window = min(WINDOW, positions - self._first_position - 2)
        require(
            self._window >= MARGINS_IN_WINDOW,
            f"The encoder in {folder} has only {positions} positions. Choose another encoder.",
        )

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Array]:
        """For each sentence, an array shaped (tokens, layers, width)."""
        split = [self.subwords.split(sentence) for sentence in sentences]
        windows = [list(_windows(len(ids), self._window)) for ids, _ in split]
        texts = [ids[span] for (ids, _), own in zip(split, windows, strict=True) for span, _ in own]
        states = iter(self._run(texts))
        vectors = []
        for (_, places), own in zip(split, windows, strict=True):
            whole = np.concatenate([next(states)[kept] for _, kept in own])
            by_token, starts = whole[list(chain(*places))], starts_of(map(len, places))
            sizes = np.diff(starts).astype(np.float32)[:, None, None]
            vectors.append(np.add.reduceat(by_token, starts[:-1]) / sizes if places else whole)
        return vectors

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
        session, (opening, closing) = self._session, self.subwords.frame

        def run(batch: list[int]) -> Array:
            ids = np.array([[opening, *texts[index], closing] for index in batch], np.int64)
            positions = np.arange(ids.shape[1], dtype=np.int64)[None] + self._first_position
            inputs = {"ids": ids, "positions": positions, "buckets": _buckets(ids.shape[1])}
            with self._mismatch_explained():
                states = session.run(None, inputs)[0][:, 1:-1]
                if states.shape[2:] != self.shape or not np.isfinite(states).all():
                    raise ValueError("the vectors have another width, or are not finite")
            return np.asarray(states)

        # A batch for each core is faster than all the cores on one batch.
        done = dict(zip(chain(*batches), chain(*map_on_cores(run, batches)), strict=True))
        return [done[index] for index in range(len(texts))]

    @cached_property
    def _session(self) -> Any:
        def build(folder: Path) -> None:
            from wsdbench.resources.encoder.graph import compile_encoder, compile_probe

            weights, target = self._folder / "model.safetensors", folder / "model.onnx"
            tensors = read_tensors(weights)
            with self._mismatch_explained():
                compile_encoder(tensors, self._config, self._layers, self._quantize, target)
            compile_probe(folder / "probe.onnx")

        folder = cached_folder("encoder", [3, self.version], build)
        unsigned = self._quantize and saturates(folder / "probe.onnx")
        # CUDA has no kernel for the eight-bit products.
        with self._mismatch_explained():
            return open_session(folder / "model.onnx", unsigned, gpu=not self._quantize)

    @contextmanager
    def _mismatch_explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, MemoryError):
            raise
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            is_missing = isinstance(error, KeyError)
            cause = f"no tensor {error}" if is_missing else " ".join(str(error).split())[-200:]
            raise WsdError(
                f"The weights, config and tokeniser in {self._folder} do not fit each other "
                f"({cause}). Get all three again, or choose another encoder."
            ) from error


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


def _windows(length: int, size: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping windows over a sentence, each with the part of it whose states are kept."""
    margin = size // MARGINS_IN_WINDOW
    step = size if length <= size else size - 2 * margin
    for start in range(0, max(length, 1), step):
        left = min(start, margin)
        yield slice(start - left, start + step + margin), slice(left, left + step)


@cache
def _buckets(length: int) -> Array:
    """MPNet's classes of relative position: exact up to 8 places away, then logarithmic."""
    offset = np.arange(length)[None] - np.arange(length)[:, None]
    distance = np.abs(offset)
    far = 8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.int64)
    buckets = np.where(distance < 8, distance, np.minimum(far, 15)) + 16 * (offset > 0)
    return np.asarray(buckets[None])
