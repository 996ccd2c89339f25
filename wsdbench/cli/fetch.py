"""`wsdbench fetch`."""

from argparse import Namespace
from dataclasses import replace

from wsdbench.api import disambiguate
from wsdbench.cli.job import Job
from wsdbench.config.compose import compose
from wsdbench.errors import PlainTextError, require
from wsdbench.harness import ambiguous_only, decide
from wsdbench.resources import spacy_model
from wsdbench.resources.cache import cache_root
from wsdbench.resources.csi import coarse_classes
from wsdbench.resources.downloads import fetch, manifest, nltk_package
from wsdbench.resources.encoder.hub import model_folder
from wsdbench.resources.wordnet import load_wordnet


def main(arguments: Namespace) -> None:
    if arguments.overrides:
        _fetch_for(Job.typed(arguments.overrides, arguments.config_dirs))
    else:
        require(not arguments.config_dirs, "--config-dir needs system=NAME, the one to fetch for.")
        _fetch_defaults()
    print(f"All is at hand. The cache is in {cache_root()}")


def _fetch_for(job: Job) -> None:
    # Systems fetch some things only when they first answer.
    try:
        documents = [own for own in ambiguous_only(job.dataset().documents) if own.instances][:1]
    except PlainTextError:
        disambiguate("The bank raised its rates.", job.system())
    else:
        decide(job.system().system, [replace(d, instances=d.instances[:1]) for d in documents])
    if job.config.coarse:
        coarse_classes(load_wordnet())


def _fetch_defaults() -> None:
    """All that the systems, with their defaults, and the datasets need."""
    config = compose([])
    for name in ("wordnet", "semcor", *config.corpus.names):
        nltk_package(f"corpora/{name}")
    spacy_model.model_folder()
    for name in manifest():
        if not name.startswith(("spacy/", "predictions/")):
            fetch(name)
    model_folder(config.encoder.model, config.encoder.revision)
