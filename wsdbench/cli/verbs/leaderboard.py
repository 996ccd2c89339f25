"""`wsdbench leaderboard`."""

from argparse import ArgumentParser, Namespace

from wsdbench.cli.arguments import add_results_dir
from wsdbench.report.leaderboard import board_path, check, rebuild


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if it is out of date"
    )
    add_results_dir(parser)


def main(arguments: Namespace) -> None:
    if arguments.check:
        check(arguments.results_dir)
        print(f"{board_path(arguments.results_dir)} is up to date.")
    else:
        print("Wrote", ", ".join(map(str, rebuild(arguments.results_dir, every_format=True))))
