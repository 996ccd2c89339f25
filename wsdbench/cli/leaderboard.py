"""`wsdbench leaderboard`."""

from argparse import Namespace

from wsdbench.report.leaderboard import board_path, check, rebuild


def main(arguments: Namespace) -> None:
    if arguments.check:
        check(arguments.results_dir)
        print(f"{board_path(arguments.results_dir)} is up to date.")
    else:
        print("Wrote", ", ".join(map(str, rebuild(arguments.results_dir, every_format=True))))
