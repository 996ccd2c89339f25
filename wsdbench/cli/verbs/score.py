"""`wsdbench score GOLD ANSWERS`."""

import json
import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from wsdbench.cli.arguments import RESULTS, add_results_dir
from wsdbench.cli.gold import add_gold, gold_of
from wsdbench.cli.summary import summary
from wsdbench.declaration import CLASSES, undeclared
from wsdbench.errors import require
from wsdbench.evaluation import outside_record, score
from wsdbench.report.folder import store
from wsdbench.report.leaderboard import rebuild
from wsdbench.scoring.keys import read_answers

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add_gold(parser)
    add = parser.add_argument
    add("answers", metavar="ANSWERS", type=Path, help="a key file")
    add("--json", action="store_true", help="print the whole result")
    add("--coarse", action="store_true", help="also score over CSI's classes (non-commercial)")
    add("--save", metavar="NAME", help="put it on the leaderboard")
    add("--class", dest="kind", choices=CLASSES, help="the saved system's class")
    add_results_dir(parser)


def main(arguments: Namespace) -> None:
    name, kind = arguments.save, arguments.kind
    require((name is None) == (kind is None), "--save and --class go together. Give both.")
    require(
        name is None or (name.strip() and name.isprintable()),
        f"--save needs a name for the system, with no control character. It got {name!r}.",
    )
    if name is None and arguments.results_dir != RESULTS:
        log.warning("Nothing goes to %s without --save", arguments.results_dir)
    dataset = gold_of(arguments)
    answers = read_answers(arguments.answers, dataset.inventory)
    record = outside_record(name or arguments.answers.name, undeclared(kind))
    result = score(record, dataset, answers, arguments.coarse)
    print(json.dumps(vars(result)) if arguments.json else summary(result))
    if name:
        path = store(result, answers, arguments.results_dir, again=False)
        log.info("Wrote %s and %s", path, rebuild(arguments.results_dir)[0])
