"""What can be typed."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path

from wsdbench import __version__
from wsdbench.config.names import CLASSES
from wsdbench.errors import unknown

VERBS = {
    "tag": "give the words of plain text their senses",
    "score": "score anyone's answers",
    "compare": "test whether two systems really differ, and show where",
    "leaderboard": "rebuild the leaderboard from the result files",
    "published": "add published systems' answers and papers' figures to the leaderboard",
    "study": "run one of the papers' experiments",
    "fit": "fit a system's weights again on the development data",
    "list": "show the systems, datasets and resources",
    "fetch": "download ahead of time",
}
RESULTS = Path("results")
STUDIES = ("cla_tuning", "cla_ablation", "per_lemma", "glofin_drift", "ablation")
_READ_RESULTS = ("score", "compare", "leaderboard", "published")
EXAMPLES = """examples:
  wsdbench system=cla dataset=se2                 one run; these are the defaults
  wsdbench system=cla system.window=1 vectors=nltk
  wsdbench system=ppr data=my.data.xml gold=my.gold.key.txt
  wsdbench -m 'system=glob(*)' dataset=se2,all    a sweep
  wsdbench -m system.alpha=1,4,8 dataset=se7 hydra/launcher=joblib
  wsdbench system=ppr --cfg                       show every setting
  echo "The bank raised its rates." | wsdbench tag
  wsdbench score se2 answers.key.txt --save mine --class supervised
  wsdbench compare se2 cla first_sense

verbs (each has its own --help):
"""


def parse(argv: Sequence[str]) -> tuple[str, Namespace]:
    """The verb, which is `run` if none is given, and its arguments."""
    if not argv or argv[0].startswith(("-", "~")) or "=" in argv[0]:
        return "run", _run_parser().parse_intermixed_args(argv)
    verb = argv[0]
    if verb not in VERBS:
        raise unknown("verb", verb, VERBS)
    rest = map(_as_option, argv[1:]) if verb in _READ_RESULTS else argv[1:]
    return verb, _verb_parser(verb).parse_intermixed_args(list(rest))


def _as_option(argument: str) -> str:
    """These verbs also take their options as a run spells them."""
    if argument == "whole=true":
        return "--whole"
    return re.sub(r"^(results_dir|numbering)=", lambda m: f"--{m[0].replace('_', '-')}", argument)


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
    _add_settings(parser, "a system, dataset or setting")
    return parser


def _verb_parser(verb: str) -> ArgumentParser:
    parser = ArgumentParser(f"wsdbench {verb}", description=VERBS[verb].capitalize() + ".")
    add = parser.add_argument
    if verb in ("score", "compare"):
        add("gold", metavar="GOLD", help="a dataset's name, a key file or a table")
        add("--numbering", help="of a table's satellite adjectives: nltk3.10 or nltk3.9")
    if verb == "tag":
        add("files", nargs="*", type=Path, metavar="FILE", help="UTF-8 text; else standard input")
        add("--system", help="the default is the best that uses nothing non-commercial")
        add("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting")
        add("--known", action="append", default=[], metavar="WORD=SENSE", help="a sense to keep")
        add("--json", action="store_true", help="one object for each word, one to a line")
    elif verb == "score":
        add("answers", metavar="ANSWERS", type=Path, help="a key file")
        add("--json", action="store_true", help="print the whole result")
        add("--coarse", action="store_true", help="also score over CSI's classes (non-commercial)")
        add("--save", metavar="NAME", help="put it on the leaderboard")
        add("--class", dest="kind", choices=CLASSES, help="the saved system's class")
    elif verb == "compare":
        add("first", metavar="A", help="a key file, or the name of a stored system")
        add("second", metavar="B", help="likewise")
        add("--whole", action="store_true", help="include the dataset's development data")
    elif verb == "leaderboard":
        add("--check", action="store_true", help="write nothing, and fail if it is out of date")
    elif verb == "study":
        add("name", choices=STUDIES)
        add("options", nargs="*", metavar="NAME=VALUE", help="the study's options")
        add("--out", type=Path, default=Path("studies"), help="the folder for its files")
    elif verb == "fit":
        add("--out", type=Path, default=Path("fitted"), help="the folder for what is fitted")
        _add_settings(parser, "the system and its settings, as for a run")
    elif verb == "fetch":
        _add_settings(parser, "fetch and build only what this run needs")
    if verb in ("tag", "list"):
        _add_config_dir(parser)
    if verb in _READ_RESULTS:
        add("--results-dir", type=Path, default=RESULTS, metavar="FOLDER")
    return parser


def _add_settings(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("overrides", nargs="*", metavar="NAME=VALUE", help=purpose)
    _add_config_dir(parser)


def _add_config_dir(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--config-dir",
        "-cd",
        dest="config_dirs",
        action="append",
        type=Path,
        default=[],
        metavar="FOLDER",
        help="a folder of your own systems",
    )
