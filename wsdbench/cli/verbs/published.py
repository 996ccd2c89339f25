"""`wsdbench published`: the rows of the board that were not run here."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import yaml

from wsdbench.api import load_dataset
from wsdbench.cli.arguments import add_results_dir
from wsdbench.config.about import declaration_of
from wsdbench.config.merging import read_config
from wsdbench.config.names import config_root, options
from wsdbench.declaration import undeclared
from wsdbench.evaluation import outside_record, score
from wsdbench.report.folder import store
from wsdbench.report.leaderboard import rebuild
from wsdbench.report.records import DatasetRecord, Result
from wsdbench.scoring.keys import read_answers
from wsdbench.storage.downloads import fetch


def add_arguments(parser: ArgumentParser) -> None:
    add_results_dir(parser)


def main(arguments: Namespace) -> None:
    published = yaml.safe_load((config_root() / "published.yaml").read_text(encoding="utf-8"))
    dataset_named = cache(load_dataset)
    for name, system in published["rescored"].items():
        record = outside_record(name, declaration_of(system, {}))
        for dataset_name, files in system["files"].items():
            dataset, answers = dataset_named(dataset_name), dict[str, Collection[str]]()
            for file, prefix in files.items():
                answers |= read_answers(fetch(f"predictions/{file}"), dataset.inventory, prefix)
            store(score(record, dataset, answers, coarse=True), answers, arguments.results_dir)
    for table in published["quoted"]:
        for result in _quoted(table):
            store(result, None, arguments.results_dir)
    print(f"Wrote {rebuild(arguments.results_dir)[0]}")


def _quoted(table: dict[str, Any]) -> Iterator[Result]:
    dataset = DatasetRecord(
        name=table["dataset"],
        version="quoted",
        instances=0,
        role="test",
        lexical_sample=table["breakdown"] == "by_lemma",
        parts={},
    )
    about = read_config(options("dataset")[table["dataset"]])["about"]
    for name, (kind, *figures) in table["rows"].items():
        cells = zip(table["columns"], figures, strict=True)
        scores = {column: {table["metric"]: figure} for column, figure in cells}
        whole = scores.pop("whole", {})
        breakdown: dict[str, Any] = {table["breakdown"]: scores}
        yield Result(
            origin="quoted",
            signature=table["source"],
            language=about["language"],
            inventory=about["inventory"],
            system=outside_record(f"{name}, as published", undeclared(kind, table["source"])),
            dataset=dataset,
            scores=whole,
            **breakdown,
        )
