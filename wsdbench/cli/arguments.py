"""Which verb was typed. Each verb is a module, with `add_arguments` and `main`."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from wsdbench import __version__
from wsdbench.errors import unknown

VERBS = {
    "tag": "give the words of your text their senses",
    "serve": "do the same over HTTP, and on a page in the browser",
    "score": "score anyone's answers",
    "compare": "test whether two systems really differ, and show where",
    "leaderboard": "rebuild the leaderboard from the result files",
    "published": "add published systems' answers and papers' figures to the leaderboard",
    "study": "run one of the papers' experiments",
    "fit": "train a system, and save it as a checkpoint",
    "list": "show the systems, datasets and resources",
    "fetch": "download ahead of time",
}
RESULTS = Path("results")
EXAMPLES = """examples:
  wsdbench system=cla dataset=se2                 one run; these are the defaults
  wsdbench system=cla system.window=1 vectors=nltk
  wsdbench system=ppr data=my.data.xml gold=my.gold.key.txt
  wsdbench -m 'system=glob(*)' dataset=se2,all    a sweep
  wsdbench -m system.alpha=1,4,8 dataset=se7 hydra/launcher=joblib
  wsdbench system=fusion_open train=labelled.csv data=others.csv
  wsdbench system=ppr --cfg                       show every setting
  echo "The bank raised its rates." | wsdbench tag
  wsdbench score se2 answers.key.txt --save mine --class supervised
  wsdbench compare se2 cla first_sense

verbs (each has its own --help):
"""


def parse(argv: Sequence[str]) -> tuple[ModuleType, Namespace]:
    """The verb's module and its arguments. With no verb, it is a run."""
    if not argv or argv[0].startswith(("-", "~")) or "=" in argv[0]:
        arguments = _run_parser().parse_intermixed_args(argv)
        return import_module("wsdbench.cli.verbs.run"), arguments  # so --help imports nothing heavy
    verb, *rest = argv
    if verb not in VERBS:
        raise unknown("verb", verb, VERBS)
    module = import_module(f"wsdbench.cli.verbs.{verb}")
    parser = ArgumentParser(f"wsdbench {verb}", description=VERBS[verb].capitalize() + ".")
    module.add_arguments(parser)
    if parser.get_default("results_dir"):
        rest = list(map(_as_option, rest))
    return module, parser.parse_intermixed_args(rest)


def add_settings(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("overrides", nargs="*", metavar="NAME=VALUE", help=purpose)
    add_config_dir(parser)


def add_config_dir(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--config-dir",
        "-cd",
        dest="config_dirs",
        action="append",
        type=Path,
        default=[],
        metavar="FOLDER",
        help="a folder of your own systems or inventories",
    )


def add_tagger(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--system", help="the default is the best that uses nothing non-commercial")
    add("--language", help="as for a run")
    add("--inventory", help="as for a run")
    add(
        "--glossary", action="append", metavar="FILE", help="your own terms, whose senses are added"
    )
    add("--train", action="append", metavar="FILE", help="labelled sentences to learn from")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting")
    add_config_dir(parser)


def add_results_dir(parser: ArgumentParser) -> None:
    parser.add_argument("--results-dir", type=Path, default=RESULTS, metavar="FOLDER")


def _as_option(argument: str) -> str:
    """The verbs that read results also take their options as a run spells them."""
    if argument == "whole=true":
        return "--whole"
    names = r"^(results_dir|numbering|inventory|glossary|language)="
    return re.sub(names, lambda match: f"--{match[0].replace('_', '-')}", argument)


def _run_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "wsdbench",
        description="Run a word sense disambiguation system on a dataset, and score it.",
        epilog=EXAMPLES + "\n".join(f"  {verb:<12} {purpose}" for verb, purpose in VERBS.items()),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("-m", "--multirun", action="store_true", help="sweep over lists of values")
    parser.add_argument("--cfg", nargs="?", const="job", choices=["job"], help="show the settings")
    parser.add_argument("--version", action="version", version=f"wsdbench {__version__}")
    add_settings(parser, "a system, dataset or setting")
    return parser
