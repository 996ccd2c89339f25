"""The result file: one system's scores on one dataset."""

import base64
import json
import os
import re
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from wsdbench.arrays import Array
from wsdbench.config.names import CLASSES
from wsdbench.errors import WsdError
from wsdbench.files import MAX_BYTES, reading
from wsdbench.redaction import is_secret, without_passwords
from wsdbench.scoring.breakdowns import Breakdown
from wsdbench.scoring.metrics import METRICS
from wsdbench.scoring.significance import f1_of
from wsdbench.task import Role

FORMAT = 1
MAX_INSTANCES = 100_000_000

Origin: TypeAlias = Literal["run", "re-scored", "quoted"]

_OPENING = re.compile(rb'\{\s*"format": \d+,\s*"origin": "(run|re-scored|quoted)"')
_TELLING_FIELDS = {"format", "origin", "signature", "outcomes"}


class DamagedResultError(WsdError):
    """A result file that cannot be read, and that a new result may therefore replace."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """Its fields are the keys of the JSON file, which docs/results.md describes."""

    format: int = FORMAT
    origin: Origin
    signature: str
    system: dict[str, Any] = field(repr=False)
    dataset: dict[str, Any] = field(repr=False)
    scores: dict[str, float]
    by_part: Breakdown = field(default_factory=dict, repr=False)
    by_pos: Breakdown = field(default_factory=dict, repr=False)
    by_polysemy: Breakdown = field(default_factory=dict, repr=False)
    by_sense_rank: Breakdown = field(default_factory=dict, repr=False)
    by_lemma: Breakdown = field(default_factory=dict, repr=False)
    coarse_f1: float | None = None
    answered: int | None = None
    backoffs: int | None = None
    not_in_wordnet: int | None = None
    extra_ids: int | None = None
    seconds: float | None = None
    outcomes: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def label(self) -> str:
        """The system's name, and the settings that are not its defaults, less any secret."""
        changes = [f"{k}={v}" for k, v in self.system["changed"].items() if not is_secret(k, v)]
        suffix = f" ({without_passwords(', '.join(changes))})" if changes else ""
        return f"{self.system['name']}{suffix}"

    def outcomes_on(self, part: str | None = None) -> Array:
        """Each instance's outcome, in the order of the ids. A quoted result has none."""
        outcomes = unpack(self.outcomes)
        return outcomes[unpack(self.dataset["parts"][part]["members"]) > 0] if part else outcomes

    def scores_on(self, part: str | None = None) -> dict[str, float]:
        return self.by_part.get(part, {}) if part else self.scores


def pack(values: Array) -> dict[str, Any]:
    """Numbers with few distinct values: those values, and each number's place among them."""
    levels, codes = np.unique(values.astype(np.float64), return_inverse=True)
    planes = [np.packbits(codes >> bit & 1) for bit in range((len(levels) - 1).bit_length())]
    data = base64.b64encode(zlib.compress(b"".join(plane.tobytes() for plane in planes)))
    return {"size": len(values), "values": levels.tolist(), "bits": data.decode()}


def unpack(packed: dict[str, Any]) -> Array:
    size, levels = packed["size"], np.array(packed["values"], np.float64)
    if not 0 < size <= MAX_INSTANCES:
        raise ValueError(f"{size} instances")
    depth, width = (len(levels) - 1).bit_length(), -(-size // 8)
    data = zlib.decompressobj().decompress(base64.b64decode(packed["bits"]), depth * width + 1)
    planes = np.unpackbits(np.frombuffer(data, np.uint8).reshape(depth, width), axis=1, count=size)
    return np.asarray(levels[(1 << np.arange(depth)) @ planes])


def ranked_part(dataset: dict[str, Any]) -> str | None:
    """What scores are compared on: the `test` part, where a dataset has development data too."""
    return "test" if dataset["role"] == "mixed" and "test" in dataset["parts"] else None


def as_json(result: Result) -> str:
    # One field to a line keeps the files short and their diffs readable.
    fields = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in asdict(result).items()]
    return "{\n" + ",\n".join(fields) + "\n}\n"


def is_result(path: Path) -> bool:
    """Whether a file is one of ours, even if it was cut short, or another program laid it out."""
    with reading(path), path.open("rb") as stream:
        opening = stream.read(100)
        if _OPENING.match(opening):
            return True
        content = opening + stream.read(MAX_BYTES)
    try:
        return b'"outcomes"' in content and {*json.loads(content)} >= _TELLING_FIELDS
    except (ValueError, TypeError, RecursionError):
        return False


def load(path: Path) -> Result:
    with reading(path):
        content = path.read_bytes()
    try:
        fields = json.loads(content)
        if fields["format"] > FORMAT:
            raise WsdError(
                f"{path} has format {fields['format']}, which is newer. Upgrade wsdbench."
            )
        result = Result(**fields)
        _verify(result)
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        zlib.error,
    ) as error:
        raise DamagedResultError(
            f"{path} is damaged ({type(error).__name__}: {error}). Run it again, or move it away."
        ) from error
    return result


def load_all(results_dir: Path) -> list[Result]:
    """Every result, or one error that names every file of ours that cannot be read."""
    results, problems = [], []
    for path in sorted(results_dir.glob("*/*.json")):
        try:
            if path.is_file() and os.access(path, os.R_OK) and is_result(path):
                results.append(load(path))
        except WsdError as error:
            problems.append(str(error))
    if problems:
        raise WsdError("\n".join(problems))
    return results


def _verify(result: Result) -> None:
    """Touch all that the leaderboard reads, so that damage shows here, with the file's name."""
    system, dataset = result.system, result.dataset
    roles = [dataset["role"], *(part["role"] for part in dataset["parts"].values())]
    texts = [system["name"], system["paper"], *system["uses"], dataset["name"], dataset["version"]]
    texts += [
        *system["changed"].keys(),
        *(part["domain"] or "" for part in dataset["parts"].values()),
    ]
    subsets = [
        result.by_part,
        result.by_pos,
        result.by_polysemy,
        result.by_sense_rank,
        result.by_lemma,
    ]
    tables = [result.scores, *(scores for subset in subsets for scores in subset.values())]
    numbers = [value for scores in tables for value in scores.values()]
    numbers += [result.seconds or 0, result.coarse_f1 or 0, dataset["instances"]]
    numbers += [system["non_commercial"], dataset["lexical_sample"]]
    if not (
        result.origin in get_args(Origin)
        and system["class"] in CLASSES
        and set(roles) <= set(get_args(Role))
        and all(isinstance(text, str) for text in texts)
        and all(isinstance(number, int | float) and number >= 0 for number in numbers)
        and (result.origin == "quoted" or all(set(METRICS) <= set(scores) for scores in tables))
    ):
        raise ValueError("a field has an impossible value")
    for part in [None, *dataset["parts"]] if result.origin != "quoted" else []:
        if abs(f1_of(result.outcomes_on(part)) - result.scores_on(part)["f1"]) > 1e-4:
            raise ValueError("its scores and its outcomes disagree")
