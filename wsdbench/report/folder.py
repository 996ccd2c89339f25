"""The folder of results: where each file goes, and what it may replace."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from wsdbench.errors import WsdError, require
from wsdbench.plumbing.files import free_place, staged, write_text, writing_to
from wsdbench.report.records import Result
from wsdbench.report.results import DamagedResultError, as_json, is_result, load
from wsdbench.scoring.keys import Answers, format_keys
from wsdbench.storage.hashing import digest, sha256

LOCK = ".wsdbench-lock"
LEDGER = ".wsdbench-answers"  # the hash of each file of answers that was written here

log = logging.getLogger(__name__)


def file_name(name: str) -> str:
    """A name that is safe as a file's, and differs when the names differ."""
    safe = re.sub(r"[^\w-]+", "_", name)[:80]
    return name if safe == name else f"{safe}-{digest(name)[:6]}"


def stem_of(results_dir: Path, dataset: str, system: str) -> Path:
    return results_dir / file_name(dataset) / file_name(system)


def result_path(results_dir: Path, dataset: str, system: str) -> Path:
    """Where that result is, or would go."""
    return free_place(stem_of(results_dir, dataset, system).with_suffix(".json"), is_result)


@contextmanager
def locked(results_dir: Path) -> Iterator[None]:
    with writing_to(results_dir):
        results_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(results_dir / LOCK):
            yield


def store(result: Result, answers: Answers | None, results_dir: Path, again: bool = True) -> Path:
    """Write a result and its answers. Unless `again`, it may not replace other answers."""
    names = result.dataset["name"], result.system["name"]
    with locked(results_dir):
        path = result_path(results_dir, *names)
        _require_one_spelling(path)
        earlier = _earlier(path)
        is_same = earlier is not None and _same_answers(earlier, result)
        if earlier:
            remedy = "Choose another name, or delete that file."
            require(
                earlier.origin == result.origin, f"{path} holds a {earlier.origin} result. {remedy}"
            )
            require(again or is_same, f"{path} holds other answers of {names[1]}. {remedy}")
            if is_same and result.coarse_f1 is None:
                result = replace(result, coarse_f1=earlier.coarse_f1)
        if answers is not None:
            keys = stem_of(results_dir, *names).with_suffix(".key")
            with staged(keys, [format_keys(answers).encode()]) as scratch:
                _put_answers(scratch, keys, results_dir)
        write_text(path, as_json(result))
    if earlier and not (is_same and earlier.signature == result.signature):
        log.warning("Replaced %s, which held %s", path, _described(earlier))
    return path


def store_answers(path: Path, chunks: Iterable[bytes], results_dir: Path) -> Path:
    """Write answers that have no gold to `path`, or beside it if that is someone else's file."""
    with staged(path, chunks) as scratch, locked(results_dir):
        return _put_answers(scratch, path, results_dir)


def _put_answers(scratch: Path, wanted: Path, results_dir: Path) -> Path:
    """Answers carry no mark of ours, which other scorers would stumble on; so we keep a ledger."""
    with (results_dir / LEDGER).open("a+", encoding="ascii", errors="replace") as ledger:
        ledger.seek(0)
        ours, new = set(ledger.read().split()), sha256(scratch)
        if new not in ours:
            ledger.write(f"{new}\n")
    path = free_place(wanted, lambda file: sha256(file) in ours | {new})
    if path != wanted:
        log.warning("%s is not as wsdbench wrote it, so the answers are in %s", wanted, path)
    return scratch.replace(path)


def _require_one_spelling(path: Path) -> None:
    """Results get copied to disks that ignore case, where two such names would be one file."""
    for other in path.parent.glob("*.json"):
        if other.name != path.name and other.name.lower() == path.name.lower() and is_result(other):
            raise WsdError(
                f"{other} has the name {path.stem} but for its letter case. Choose another name."
            )


def _earlier(path: Path) -> Result | None:
    try:
        return load(path) if path.exists() else None
    except DamagedResultError:
        return None


def _same_answers(earlier: Result, result: Result) -> bool:
    hashes = earlier.system.get("answers"), result.system.get("answers")
    return (
        earlier.dataset["version"] == result.dataset["version"]
        and (earlier.outcomes, earlier.scores) == (result.outcomes, result.scores)
        and hashes[0] in (hashes[1], None)  # not every result has the hash
    )


def _described(result: Result) -> str:
    """Its score, and the hashes in its signature. The settings there may hold a secret."""
    hashes = [
        field for field in result.signature.split("|") if re.fullmatch(r"\w+:[\w.@-]+", field)
    ]
    score = f"F1 {result.scores['f1']:.2f}" if "f1" in result.scores else "other figures"
    return f"{score} under {'|'.join(hashes)}" if hashes else score
