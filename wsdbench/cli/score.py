"""`wsdbench score GOLD ANSWERS`."""

import json
import logging
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from wsdbench.api import load_dataset
from wsdbench.cli.arguments import RESULTS
from wsdbench.cli.summary import summary
from wsdbench.config.loading import dataset_version, declaration
from wsdbench.config.names import options
from wsdbench.errors import HeadlessTableError, PlainTextError, require
from wsdbench.evaluation import outside_entry, score
from wsdbench.files import TABLES, uncompressed
from wsdbench.report.folder import store
from wsdbench.report.leaderboard import rebuild
from wsdbench.scoring.keys import read_answers, read_gold
from wsdbench.task import Dataset

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    name, kind = arguments.save, arguments.kind
    require((name is None) == (kind is None), "--save and --class go together. Give both.")
    require(
        name is None or (name.strip() and name.isprintable()),
        f"--save needs a name for the system, with no control character. It got {name!r}.",
    )
    if name is None and arguments.results_dir != RESULTS:
        log.warning("Nothing goes to %s without --save", arguments.results_dir)
    dataset = gold_dataset(arguments.gold, arguments.numbering)
    answers = read_answers(arguments.answers)
    about = declaration({"class": kind or "baseline"}) | {"class": kind}
    result = score(
        outside_entry(name or arguments.answers.name, about), dataset, answers, arguments.coarse
    )
    print(json.dumps(asdict(result)) if arguments.json else summary(result))
    if name:
        path = store(result, answers, arguments.results_dir, again=False)
        log.info("Wrote %s and %s", path, rebuild(arguments.results_dir)[0])


def gold_dataset(gold: str, numbering: str | None = None) -> Dataset:
    """A dataset by name, a table with senses, or the gold of a key file alone."""
    path = Path(gold)
    require(path.suffix.lower() != ".xml", f"{gold} is the data. Give its gold key file.")
    is_name = gold in options("dataset") or not (path.suffix or path.exists())
    if is_name or uncompressed(path).suffix.lower() in TABLES:
        with suppress(PlainTextError, HeadlessTableError):  # a key file is one or the other
            dataset = load_dataset(gold, numbering=numbering)
            require(dataset.gold, f"{gold} has no senses to score against. Add a sense column.")
            return dataset
    require(not numbering, f"--numbering is for a table's synset names, and {gold} is a key file.")
    dataset = Dataset(path.name.partition(".")[0], (), read_gold(path))
    return replace(dataset, name=f"{dataset.name}-{dataset_version(dataset)[:8]}")
