"""Result files, of this format and of every earlier one."""

import json
import os
import re
import zlib
from pathlib import Path
from typing import Any

import msgspec

from wsdbench.errors import WsdError
from wsdbench.plumbing.files import MAX_BYTES, reading
from wsdbench.report.records import FORMAT, Result
from wsdbench.scoring.metrics import METRICS
from wsdbench.scoring.significance import f1_of

_OPENING = re.compile(rb'\{\s*"format": \d+,\s*"origin": "(run|re-scored|quoted)"')
_TELLING_FIELDS = {"format", "origin", "signature", "outcomes"}


class DamagedResultError(WsdError):
    """A result file that cannot be read, and that a new result may therefore replace."""


def as_json(result: Result) -> str:
    # One field to a line keeps the files short and their diffs readable.
    fields = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in vars(result).items()]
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
        content = Path(path).read_bytes()
    try:
        fields = json.loads(content)
        if fields["format"] > FORMAT:
            raise WsdError(
                f"{path} has format {fields['format']}, which is newer. Upgrade wsdbench."
            )
        result = msgspec.convert(
            _from_format_1(fields) if fields["format"] == 1 else fields, Result
        )
        _require_consistent(result)
    except (
        msgspec.ValidationError,
        ValueError,
        LookupError,
        TypeError,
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


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """It was all English and WordNet 3.0, and did not record the terms of each resource."""
    added = {"format": 2, "language": "en", "inventory": "wordnet"}
    system = {"terms": {}} | fields["system"]
    return fields | added | {"system": system, "outcomes": fields["outcomes"] or None}


def _require_consistent(result: Result) -> None:
    """What types cannot say: that every metric is there, and that F1 follows from the outcomes."""
    if result.origin == "quoted":
        return
    if result.outcomes is None:
        raise ValueError("it has no outcomes")
    for part in [None, *result.dataset["parts"]]:
        scores = result.scores_on(part)
        if not set(METRICS) <= set(scores):
            raise ValueError("it lacks a metric")
        if abs(f1_of(result.outcomes_on(part)) - scores["f1"]) > 1e-4:
            raise ValueError("its scores and its outcomes disagree")
