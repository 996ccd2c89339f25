"""Getting files: those of the manifest by their hash, and NLTK's data by NLTK's convention."""

import csv
import logging
import os
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from wsdbench.errors import WsdError, require
from wsdbench.resources.cache import cache_root, digest, sha256, writing

NLTK_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages"
TIMEOUT_SECONDS = 15

log = logging.getLogger(__name__)


@cache
def manifest() -> dict[str, dict[str, str]]:
    """Each pinned download's `sha256`, `terms` and `url`, by its path in a mirror."""
    lines = Path(__file__).with_name("manifest.tsv").read_text(encoding="utf-8").splitlines()
    return {row["path"]: row for row in csv.DictReader(lines, delimiter="\t")}


def mirror() -> str:
    return os.environ.get("WSDBENCH_MIRROR", "").rstrip("/")


def fetch(name: str) -> Path:
    """A file of the manifest, from the cache, else from the mirror or its pinned URL."""
    entry = manifest()[name]
    path = cache_root() / "downloads" / name
    if not (path.is_file() and sha256(path) == entry["sha256"]):
        _retrieve(name, entry["url"], entry["sha256"], path)
    return path


def fetch_with(name: str, url: str, download: Callable[[], object], path: Path) -> None:
    """Get `path` through the library that lists and checks it, or from the mirror."""
    if mirror():
        return _retrieve(name, url, None, path)
    with writing(cache_root() / "downloads" / name), _explained(name, url, None, path):
        if not path.exists():
            download()
    return None


def nltk_package(name: str) -> Path:
    """The zip file or folder of one of NLTK's packages, such as `corpora/wordnet`."""
    chosen = [Path(part) for part in os.environ.get("NLTK_DATA", "").split(os.pathsep) if part]
    # NLTK's own search path, spelt out because importing NLTK takes a second.
    homes = ["~", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib"]
    homes += ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    ours = cache_root() / "downloads" / "nltk_data"
    for root in [*chosen, *(Path(home).expanduser() / "nltk_data" for home in homes), ours]:
        for path in (root / f"{name}.zip", root / name):
            if path.exists() and (root != ours or zipfile.is_zipfile(path)):
                return path

    def download() -> None:
        import nltk

        nltk.download(Path(name).name, str(ours), quiet=True, raise_on_error=True)

    path = ours / f"{name}.zip"
    if path.exists():  # cut short by a crash
        with writing(path):
            path.unlink(missing_ok=True)
    fetch_with(f"nltk_data/{name}.zip", f"{NLTK_URL}/{name}.zip", download, path)
    return path


@contextmanager
def opened(package: Path) -> Iterator[Traversable]:
    """The folder of an NLTK package, zipped or not."""
    try:
        yield zipfile.Path(package, f"{package.stem}/") if package.is_file() else package
    except (zipfile.BadZipFile, KeyError, FileNotFoundError) as error:
        raise WsdError(f"{package} is damaged ({error}). Delete it, and run again.") from error


def version_of(path: Path) -> str:
    """A short hash of a file, or of all the files in a folder."""
    if not path.is_dir():
        return sha256(path)[:12]
    files = sorted(file for file in path.rglob("*") if file.is_file())
    return digest([(file.relative_to(path).as_posix(), sha256(file)) for file in files])


def _retrieve(name: str, url: str, expected: str | None, path: Path) -> None:
    import pooch

    def copy(source: str, target: str, _: Any) -> None:
        shutil.copyfile(source, target)

    source = f"{mirror()}/{name}" if mirror() else url
    online = source.startswith(("http://", "https://"))
    get = pooch.HTTPDownloader(sys.stderr.isatty(), timeout=TIMEOUT_SECONDS) if online else copy
    pooch.get_logger().setLevel(logging.WARNING)
    log.info("Fetching %s", name)
    with writing(path), _explained(name, url, expected, path):
        pooch.retrieve(source, expected, path.name, path.parent, downloader=get)
        require(path.is_file(), f"Nothing arrived from {source}.")


@contextmanager
def _explained(name: str, url: str, expected: str | None, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        if isinstance(error, ValueError) and "hash of downloaded" in str(error):
            reason = "the file has the wrong hash"
        else:
            reason = getattr(error, "strerror", None) or type(error).__name__
        source = f"the mirror {mirror()}" if mirror() else "the network"
        checksum = f" (SHA-256 {expected})" if expected else ""
        raise WsdError(
            f"Cannot get {name} from {source}: {reason}.\n"
            f"Download {url}{checksum}, and save it as {path}."
        ) from error
