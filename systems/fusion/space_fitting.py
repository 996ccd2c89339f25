"""Fitting an encoder's `Space` on usage examples, each taken out of its own sense."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from wsdbench.encoders import Encoder
from wsdbench.encoders.protocol import Memory
from wsdbench.errors import UnmetNeedError
from wsdbench.language import Lexicon
from wsdbench.plumbing.arrays import Array, Arrays
from wsdbench.plumbing.once import once
from wsdbench.plumbing.progress import progress
from wsdbench.plumbing.ragged import row_of_each_value, starts_of
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.hashing import digest, sha256
from wsdbench.training.checkpoint import Checkpoint

from ..shared.encoded_targets import encode_targets
from ..shared.normalising import softmax
from .sense_texts import encode_senses
from .space import EXAMPLE, GLOSS, LEMMA, Space, flat, sense_vectors, senses_of_examples
from .student import Student, path_of_map, student_of
from .tuning.tuning import Tuning, part_of_tuning, path_of_tuning

SHIPPED = Path(__file__).with_name("spaces")
WORDS, WORDS_ON_FIRST_USE = 3000, 500  # the most frequent ambiguous ones
RANK = 128
SHRINKAGE = 3  # towards no damping, in mean eigenvalues
TEMPERATURE, LEARNING_RATE, MOMENTUM, STEPS = 10, 4, 0.7, 16  # stopping early keeps the map small


@dataclass(frozen=True)
class FittedSpace:
    """An encoder's space: the one in a checkpoint, or the one that ships, or else one that
    is fitted on first use."""

    lexicon: Lexicon
    encoder: Encoder
    checkpoint: Checkpoint | None = None
    use_table: bool = True
    use_student: bool = False
    use_tuning: bool = False

    @property
    def path(self) -> Path:
        return SHIPPED / f"{self.encoder.model_version}.npz"

    @property
    def part(self) -> str:
        return f"space-{self.encoder.model_version}"

    @property
    def version(self) -> str:
        if self.checkpoint and self.part in self.checkpoint.card.parts:
            return self.checkpoint.card.parts[self.part].sha256
        return sha256(self.path) if self.path.exists() else "fitted on first use"

    @property
    def basis(self) -> str:
        """A hash of all that the vector of a word in context depends on."""
        student = [sha256(path_of_map(self.encoder))] if self.student else []
        tuning = [self.tuning_version] if self.use_tuning else []
        return digest(self.encoder.model_version, self.version, *student, *tuning)

    def load(self) -> Space:
        return _load(self, self.version)

    def arrays(self) -> Arrays:
        """As they are saved."""
        lexicon, encoder = self.lexicon, self.encoder
        if self.checkpoint and (saved := self.checkpoint.arrays(self.part)):
            return saved
        if not self.path.exists():
            return cached_arrays(
                "space", lambda: fit_space(lexicon, encoder, WORDS_ON_FIRST_USE), lexicon, encoder
            )
        with np.load(self.path) as saved:
            return dict(saved)

    @property
    def student(self) -> Student | None:
        return student_of(self.encoder) if self.use_student else None

    @property
    def tuning_version(self) -> str | None:
        if not self.use_tuning:
            return None
        if self.checkpoint and (
            part := self.checkpoint.card.parts.get(part_of_tuning(self.encoder))
        ):
            return part.sha256
        return sha256(path) if (path := path_of_tuning(self.encoder)).exists() else None

    @property
    def tuning(self) -> Tuning | None:
        return _load_tuning(self, version) if (version := self.tuning_version) else None

    @property
    def text_encoder(self) -> Encoder:
        return reader.encoder if (reader := self.student or self.tuning) else self.encoder

    def encoded(
        self, targets: Sequence[tuple[tuple[str, ...], int]], memory: Memory | None
    ) -> Array:
        """The `text_encoder`'s vectors of words in their sentences."""
        return encode_targets(self.text_encoder, targets, memory)

    def features(self, vectors: Array) -> Array:
        """From the `text_encoder`'s vectors to flat ones, which begin with those in the space."""
        if tuning := self.tuning:
            return tuning.features(self.load(), vectors)
        own = student.as_teacher(vectors) if (student := self.student) else vectors
        return flat(self.load().project(own))

    def in_space(self, features: Array) -> Array:
        return tuning.changed(features) if (tuning := self.tuning) else features

    def contexts(self, features: Array) -> Array:
        return self.load().as_contexts(self.in_space(features))


@once
def _load_tuning(fitted: FittedSpace, _version: str) -> Tuning:
    encoder, inventory = fitted.encoder, fitted.lexicon.inventory
    if fitted.checkpoint and (saved := fitted.checkpoint.arrays(part_of_tuning(encoder))):
        return Tuning(saved, encoder, inventory)
    with np.load(path_of_tuning(encoder)) as arrays:
        return Tuning(arrays, encoder, inventory)


@once
def _load(fitted: FittedSpace, _version: str) -> Space:
    return Space(**{name: array.astype(np.float32) for name, array in fitted.arrays().items()})


def fit_space(lexicon: Lexicon, encoder: Encoder, count: int = WORDS) -> Arrays:
    inventory = lexicon.inventory
    is_ambiguous = np.diff(inventory.word_synsets.starts) > 1
    chosen = np.argsort(-(inventory.word_counts() + 1) * is_ambiguous, kind="stable")[:count]
    words = [inventory.senses(*inventory.words[word].split()) for word in chosen]
    texts = encode_senses(lexicon, encoder, [sense for senses in words for sense in senses])
    sense_of = senses_of_examples(texts)
    if not len(sense_of):
        raise UnmetNeedError(
            f"No map ships for this encoder, and {inventory.title} has no usage examples to fit "
            "one on. Choose the default encoder."
        )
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
            sense_vectors(uses[sense_of] - examples, glosses[sense_of]),
        )

    examples, _, held_out = vectors()
    directions, damping = zip(*map(_nuisance, (examples - held_out).swapaxes(0, 1)), strict=True)
    space = replace(space, directions=np.array(directions), damping=np.array(damping))
    word_of = row_of_each_value(starts_of(map(len, words)))
    examples, senses, held_out = map(flat, vectors())
    left, right = _bilinear_map(examples, senses, held_out, sense_of, word_of)
    fitted = replace(space, left=left, right=right)
    return {name: array.astype(np.float16) for name, array in vars(fitted).items()}


def _nuisance(differences: Array) -> tuple[Array, Array]:
    """Within-class covariance normalisation (Hatch et al. 2006), in its leading directions."""
    values, directions = np.linalg.eigh(differences.T @ differences)
    rank = min(RANK, len(values) // 2)
    scales = (values + SHRINKAGE * values.mean()) ** -0.5
    return directions[:, -rank:], 1 - scales[-rank:] / scales[:-rank].mean()


def _bilinear_map(
    examples: Array, senses: Array, held_out: Array, sense_of: Array, word_of: Array
) -> tuple[Array, Array]:
    """Gradient descent on the cross-entropy of each example's sense among its word's senses."""
    # A sense with no example is never the answer here, so it must not be learned as a wrong one.
    exemplified = np.unique(sense_of)
    edges = np.searchsorted(word_of[exemplified], np.arange(word_of[-1] + 2))
    rivals = [exemplified[edges[word] : edges[word + 1]] for word in word_of[sense_of]]
    starts = starts_of(map(len, rivals))
    rows, columns = row_of_each_value(starts), np.concatenate(rivals)
    is_gold = columns == sense_of[rows]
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
        errors = is_gold - np.concatenate([softmax(row) for row in logits])
        pull = csr_array(
            (errors.astype(np.float32), columns, starts), (len(sense_of), len(candidates))
        )
        gradient = TEMPERATURE * examples.T @ (pull @ candidates) / len(sense_of)
        velocity = MOMENTUM * velocity + gradient
        weights += LEARNING_RATE * velocity
    left, values, right = np.linalg.svd(weights)
    return left[:, :RANK] * np.sqrt(values[:RANK]), right[:RANK].T * np.sqrt(values[:RANK])
