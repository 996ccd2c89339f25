"""`wsdbench published`: the rows of the board that were not run here."""

from argparse import Namespace
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import yaml

from wsdbench.api import load_dataset
from wsdbench.config.loading import declaration
from wsdbench.config.names import config_root
from wsdbench.evaluation import outside_entry, score
from wsdbench.report.folder import store
from wsdbench.report.leaderboard import rebuild
from wsdbench.report.results import Result
from wsdbench.resources.downloads import fetch
from wsdbench.scoring.keys import read_answers


def main(arguments: Namespace) -> None:
    published = yaml.safe_load((config_root() / "published.yaml").read_text(encoding="utf-8"))
    dataset_named = cache(load_dataset)
    for name, system in published["rescored"].items():
        entry = outside_entry(name, declaration(system["about"]))
        for dataset, files in system["files"].items():
            answers: dict[str, Collection[str]] = {}
            for file, prefix in files.items():
                answers |= read_answers(fetch(f"predictions/{file}"), prefix)
            store(
                score(entry, dataset_named(dataset), answers, coarse=True),
                answers,
                arguments.results_dir,
            )
    for table in published["quoted"]:
        for result in _quoted(table):
            store(result, None, arguments.results_dir)
    print(f"Wrote {rebuild(arguments.results_dir)[0]}")


def _quoted(table: dict[str, Any]) -> Iterator[Result]:
    dataset = {"name": table["dataset"], "version": "quoted", "instances": 0, "role": "test"}
    dataset |= {"lexical_sample": table["breakdown"] == "by_lemma", "parts": {}}
    for name, (kind, *figures) in table["rows"].items():
        scores = {
            c: {table["metric"]: figure}
            for c, figure in zip(table["columns"], figures, strict=True)
        }
        whole = scores.pop("whole", {})
        breakdown: dict[str, Any] = {table["breakdown"]: scores}
        about = declaration({"class": kind, "paper": table["source"]})
        system = outside_entry(f"{name}, as published", about)
        yield Result(
            origin="quoted",
            signature=table["source"],
            system=system,
            dataset=dataset,
            scores=whole,
            **breakdown,
        )
