"""Put conda-forge's copies of NLTK's data and the spaCy model into this virtual environment."""

import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from wsdbench.errors import WsdError
from wsdbench.resources.nltk_data import nltk_package
from wsdbench.resources.spacy_model import LARGE_ENGLISH

PACKAGE = LARGE_ENGLISH.package
CORPORA = ("wordnet", "semcor", "brown", "reuters", "abc", "gutenberg", "webtext", "movie_reviews")
NLTK_PACKAGES = (*(f"corpora/{name}" for name in CORPORA), "models/word2vec_sample")


def main(client: str) -> None:
    if not client:
        sys.exit("Follow the message above, or install micromamba or conda, and run this again.")
    wanted = [] if find_spec(PACKAGE) else [f"spacy-model-{PACKAGE}={LARGE_ENGLISH.release}"]
    try:
        nltk_package("corpora/wordnet"), nltk_package("corpora/semcor")
    except WsdError:
        wanted.append("nltk_data")
    if not wanted:
        sys.exit("The resources are here already, so follow the message above.")
    print(
        f"Taking {' and '.join(wanted)} from conda-forge. It takes a few minutes.", file=sys.stderr
    )
    prefix = Path(sys.prefix, "from-conda")
    shutil.rmtree(prefix, ignore_errors=True)
    options = ["--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"]
    if subprocess.run([client, "create", *options, "--prefix", prefix, *wanted]).returncode:
        sys.exit("conda-forge did not serve them either. Follow the first message above.")

    for folder in prefix.glob(f"**/{PACKAGE}/__init__.py"):
        _install(folder.parent, Path(sysconfig.get_path("purelib"), PACKAGE))
    for name in NLTK_PACKAGES:
        for path in [
            *prefix.glob(f"**/nltk_data/{name}"),
            *prefix.glob(f"**/nltk_data/{name}.zip"),
        ][:1]:
            _install(path, Path(sys.prefix, "nltk_data", name).with_name(path.name))
    shutil.rmtree(prefix)


def _install(source: Path, target: Path) -> None:
    """Copy, since conda's files are links, and NLTK refuses those that its group can write."""
    if target.exists():
        return
    scratch = target.with_name(f".{target.name}.tmp")
    scratch.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, scratch, copy_function=shutil.copyfile, dirs_exist_ok=True)
    else:
        shutil.copyfile(source, scratch)
    for path in (scratch, *scratch.rglob("*")):
        path.chmod(path.stat().st_mode & ~0o022)
    scratch.rename(target)


if __name__ == "__main__":
    main(sys.argv[1])
