"""Fitting an encoder's `Space` on WordNet's usage examples, each taken out of its own sense."""

import io
from dataclasses import replace
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from scipy.sparse import csr_array

from wsdbench.arrays import Array, Arrays, owners_of, starts_of
from wsdbench.errors import WsdError, require
from wsdbench.files import reading, write_bytes
from wsdbench.progress import progress
from wsdbench.resources.cache import cached_arrays, digest, sha256
from wsdbench.resources.encoder import Encoder
from wsdbench.resources.wordnet import WordNet

from ..arithmetic import softmax
from .sense_texts import SCHEMA, encode_senses
from .space import EXAMPLE, GLOSS, LEMMA, Space, flat, sense_vectors, senses_of_examples

SHIPPED = Path(__file__).with_name("spaces")
WORDS, WORDS_ON_FIRST_USE = 3000, 500  # the most frequent ambiguous ones
RANK = 128
SHRINKAGE = 3  # towards no damping, in mean eigenvalues
TEMPERATURE, LEARNING_RATE, MOMENTUM, STEPS = 10, 4, 0.7, 16  # stopping early keeps the map small


def space_version(wordnet: WordNet, encoder: Encoder, folder: Path) -> str:
    path = folder / f"{encoder.version}.npz"
    require(
        folder == SHIPPED or path.exists(),
        f"{folder} has no space for this encoder. Make one with: wsdbench fit --out {folder}",
    )
    return sha256(path) if path.exists() else digest(1, SCHEMA, wordnet.version, encoder.version)


def space_of(wordnet: WordNet, encoder: Encoder, folder: Path) -> Space:
    """This encoder's space in `folder`. If none ships for it, one is fitted on first use."""
    return _space(wordnet, encoder, folder, space_version(wordnet, encoder, folder))


def save_space(wordnet: WordNet, encoder: Encoder, folder: Path) -> None:
    np.savez(content := io.BytesIO(), allow_pickle=False, **fit_space(wordnet, encoder))
    write_bytes(folder / f"{encoder.version}.npz", [content.getvalue()])


@cache
def _space(wordnet: WordNet, encoder: Encoder, folder: Path, version: str) -> Space:
    if not (path := folder / f"{encoder.version}.npz").exists():
        arrays = cached_arrays(
            "space", version, lambda: fit_space(wordnet, encoder, WORDS_ON_FIRST_USE)
        )
        return Space(**{name: array.astype(np.float32) for name, array in arrays.items()})
    try:
        with reading(path), np.load(path) as saved:
            return Space(**{name: array.astype(np.float32) for name, array in saved.items()})
    except (BadZipFile, ValueError, TypeError) as error:
        raise WsdError(f"{path} is damaged. Fit it again.") from error


def fit_space(wordnet: WordNet, encoder: Encoder, count: int = WORDS) -> Arrays:
    starts = wordnet.word_synsets.starts
    frequencies = np.add.reduceat(wordnet.counts, starts[:-1]) + 1
    chosen = np.argsort(-frequencies * (np.diff(starts) > 1), kind="stable")[:count]
    words = [wordnet.senses(*wordnet.words[word].split()) for word in chosen]
    texts = encode_senses(wordnet, encoder, [sense for senses in words for sense in senses])
    owners = senses_of_examples(texts)
    means = np.zeros((3, *encoder.shape), np.float32)
    means[EXAMPLE] = np.concatenate([text.examples for text in texts]).mean(0, np.float32)
    means[LEMMA] = np.mean([text.lemma for text in texts], 0, np.float32)
    means[GLOSS] = np.mean([text.gloss for text in texts], 0, np.float32)
    nothing = np.zeros((*encoder.shape, 0), np.float32)  # at first, the space only centres
    space = Space(means, nothing, nothing[:, 0], nothing[0], nothing[0])

    def vectors() -> tuple[Array, Array, Array]:
        """Of the examples, of the senses, and of each example's sense without that example."""
        examples, uses, glosses = space.parts(texts)
        return (
            examples,
            sense_vectors(uses, glosses),
            sense_vectors(uses[owners] - examples, glosses[owners]),
        )

    examples, _, held_out = vectors()
    directions, damping = zip(*map(_nuisance, (examples - held_out).swapaxes(0, 1)), strict=True)
    space = replace(space, directions=np.array(directions), damping=np.array(damping))
    word_of = owners_of(starts_of(map(len, words)))
    examples, senses, held_out = map(flat, vectors())
    left, right = _bilinear_map(examples, senses, held_out, owners, word_of)
    fitted = replace(space, left=left, right=right)
    return {name: array.astype(np.float16) for name, array in vars(fitted).items()}


def _nuisance(differences: Array) -> tuple[Array, Array]:
    """Within-class covariance normalisation (Hatch et al. 2006), in its leading directions."""
    values, directions = np.linalg.eigh(differences.T @ differences)
    rank = min(RANK, len(values) // 2)
    scales = (values + SHRINKAGE * values.mean()) ** -0.5
    return directions[:, -rank:], 1 - scales[-rank:] / scales[:-rank].mean()


def _bilinear_map(
    examples: Array, senses: Array, held_out: Array, owners: Array, word_of: Array
) -> tuple[Array, Array]:
    """Gradient descent on the cross-entropy of each example's sense among its word's senses."""
    # A sense with no example is never the answer here, so it must not be learned as a wrong one.
    exemplified = np.unique(owners)
    edges = np.searchsorted(word_of[exemplified], np.arange(word_of[-1] + 2))
    rivals = [exemplified[edges[word] : edges[word + 1]] for word in word_of[owners]]
    starts = starts_of(map(len, rivals))
    rows, columns = owners_of(starts), np.concatenate(rivals)
    is_gold = columns == owners[rows]
    columns = np.where(is_gold, len(senses) + rows, columns)
    candidates = np.vstack([senses, held_out])

    weights = np.zeros((examples.shape[1],) * 2, np.float32)
    velocity = np.zeros_like(weights)
    for _ in progress(range(STEPS), "Fitting the map"):
        mapped = TEMPERATURE * (examples + examples @ weights)
        logits = [
            candidates[columns[a:b]] @ row
            for row, a, b in zip(mapped, starts, starts[1:], strict=False)
        ]
        errors = is_gold - np.concatenate([softmax(own) for own in logits])
        pull = csr_array(
            (errors.astype(np.float32), columns, starts), (len(owners), len(candidates))
        )
        gradient = TEMPERATURE * examples.T @ (pull @ candidates) / len(owners)
        velocity = MOMENTUM * velocity + gradient
        weights += LEARNING_RATE * velocity
    left, values, right = np.linalg.svd(weights)
    return left[:, :RANK] * np.sqrt(values[:RANK]), right[:RANK].T * np.sqrt(values[:RANK])
