"""`wsdbench fit system=NAME`."""

import logging
from argparse import Namespace

from wsdbench.api import load_dataset
from wsdbench.cli.job import Job
from wsdbench.files import write_text
from wsdbench.fitting import sample_of

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> None:
    job = Job.typed(arguments.overrides, arguments.config_dirs)
    loaded = job.system()
    datasets = [(load_dataset(name), share) for name, share in job.config.development.items()]
    sample = sample_of(loaded.system, datasets)
    weights = zip(sample.names, sample.fit(), strict=True)
    text = "weights:\n" + "".join(f"  {name}: {weight + 0:.3g}\n" for name, weight in weights)
    print(text, end="")
    write_text(path := arguments.out / f"{loaded.name}.yaml", text)
    files = loaded.system.fit_files(arguments.out) if hasattr(loaded.system, "fit_files") else []
    log.info("Wrote %s", ", ".join(map(str, [path, *files])))
