"""The GOLD argument of `score` and `compare`."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from wsdbench.api import load_dataset
from wsdbench.cli.arguments import add_config_dir
from wsdbench.config.configuration import Change, Request, configure, literal
from wsdbench.config.loading import lexicon_from
from wsdbench.config.merging import merged
from wsdbench.config.names import OF_A_LEXICON, options
from wsdbench.errors import HeadlessTableError, PlainTextError, require
from wsdbench.evaluation import named_by_content
from wsdbench.language import Lexicon
from wsdbench.plumbing.files import XML, uncompressed
from wsdbench.plumbing.tables import ANY_TABLE
from wsdbench.scoring.keys import read_gold
from wsdbench.task import Dataset


def add_gold(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a dataset's name, a key file or a table")
    parser.add_argument(
        "--numbering", help="of a table's satellite adjectives: nltk3.10 or nltk3.9"
    )
    parser.add_argument("--inventory", metavar="NAME", help="whose senses the files name")
    parser.add_argument("--glossary", metavar="FILE", help="terms whose senses are added to those")
    parser.add_argument("--language", metavar="CODE", help="of a table's sentences")
    add_config_dir(parser)


def gold_of(arguments: Namespace) -> Dataset:
    request = Request(arguments.config_dirs)
    if arguments.gold in options("dataset"):  # which names its inventory and its language
        request.choose("dataset", arguments.gold)
    for group in OF_A_LEXICON:
        if name := getattr(arguments, group):
            request.choose(group, name)
    request.changes += (
        [Change("glossary", literal(arguments.glossary))] if arguments.glossary else []
    )
    lexicon = lexicon_from(configure(request, merged))
    return gold_dataset(arguments.gold, lexicon, arguments.numbering)


def gold_dataset(gold: str, lexicon: Lexicon, numbering: str | None = None) -> Dataset:
    """A dataset by name, a table with senses, or the gold of a key file alone."""
    path, inventory, language = Path(gold), lexicon.inventory, lexicon.language
    if uncompressed(path).suffix.lower() in XML:
        dataset = load_dataset(gold, inventory=inventory, language=language)
        require(dataset.gold, f"{gold} is the data. Give its gold key file.")
        return dataset
    is_name = gold in options("dataset") or not (path.suffix or path.exists())
    if is_name or uncompressed(path).suffix.lower() in ANY_TABLE:
        with suppress(PlainTextError, HeadlessTableError):  # a key file is one or the other
            dataset = load_dataset(
                gold, numbering=numbering, inventory=inventory, language=language
            )
            require(dataset.gold, f"{gold} has no senses to score against. Add a sense column.")
            return dataset
    require(not numbering, f"--numbering is for a table's synset names, and {gold} is a key file.")
    name, keys = path.name.partition(".")[0], read_gold(path, inventory)
    return named_by_content(Dataset(name, (), keys, inventory=inventory, language=language))
