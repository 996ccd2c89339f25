"""Getting files: those of the manifest by their hash, and NLTK's data by NLTK's convention."""

import csv
import gzip
import logging
import os
import shutil
import socket
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from importlib import import_module
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from wsdbench.errors import WsdError
from wsdbench.resources.cache import cache_root, sha256, writing
from wsdbench.resources.sharing import share

NLTK_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages"
GENSIM_URL = "https://github.com/RaRe-Technologies/gensim-data/releases/download"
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


def gensim_file(name: str) -> Path:
    """One of the sets that gensim's downloader lists and checks, from there or from the mirror."""
    entry, url = f"gensim/{name}/{name}.gz", f"{GENSIM_URL}/{name}/{name}.gz"
    path = cache_root() / "downloads" / entry
    if not path.is_file() and mirror():
        _retrieve(entry, url, None, path)
    elif not path.is_file():
        log.info("Fetching %s", entry)
        with writing(path.parent), _explained(entry, url, None, path):
            if not path.is_file():  # another process may have fetched it while we waited
                _load_with_gensim(path.parent)
                share(path.parent)
    return path


def discard_if_cut_short(archive: Path) -> bool:
    """Delete a download that is not a whole archive, and say whether it was one such."""
    with writing(archive):
        if is_cut_short := not _is_whole_archive(str(archive), archive.suffix):
            archive.unlink(missing_ok=True)
    return is_cut_short


def import_gensim(module: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise WsdError(
            f"{purpose} needs gensim, which is not installed. Install it (gensim 4.4 needs Python "
            "3.13 or earlier), or give a text file of vectors as vectors=FILE."
        ) from error


def _load_with_gensim(folder: Path) -> None:
    downloader = import_gensim("gensim.downloader", f"Downloading {folder.name}")
    # gensim takes any folder for a finished one, and fails for good on its own half-moved one.
    for remains in (folder, folder.with_name(f"{folder.name}_tmp")):
        shutil.rmtree(remains, ignore_errors=True)
    usual_folder, usual_timeout = downloader.BASE_DIR, socket.getdefaulttimeout()
    try:
        downloader.BASE_DIR = str(folder.parent)
        socket.setdefaulttimeout(TIMEOUT_SECONDS)  # gensim sets none
        with redirect_stdout(sys.stderr):
            downloader.load(folder.name, return_path=True)
    except Exception as error:  # gensim raises the base class on a wrong checksum
        raise OSError(0, " ".join(str(error).split())) from error
    finally:
        downloader.BASE_DIR = usual_folder
        socket.setdefaulttimeout(usual_timeout)


def nltk_package(name: str) -> Path:
    """The zip file or folder of one of NLTK's packages, such as `corpora/wordnet`."""
    chosen = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    # NLTK's own search path, spelt out because importing NLTK takes a second.
    homes = ["~", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib"]
    homes += ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    ours = cache_root() / "downloads" / "nltk_data"
    theirs = [*chosen, *(f"{home}/nltk_data" for home in homes)]
    for root in [*(Path(folder).expanduser() for folder in theirs), ours]:
        for path in (root / f"{name}.zip", root / name):
            if path.exists() and (root != ours or zipfile.is_zipfile(path)):
                return path

    path = ours / f"{name}.zip"
    if path.exists():  # cut short by a crash, unless another process has just fetched it
        discard_if_cut_short(path)
    # NLTK's own downloader refuses a folder that its group can write to, as many users' is. Its
    # packages are replaced in place, so they have no fixed hash; a zip file has checksums inside.
    _retrieve(f"nltk_data/{name}.zip", f"{NLTK_URL}/{name}.zip", None, path)
    return path


@contextmanager
def opened(package: Path) -> Iterator[Traversable]:
    """The folder of an NLTK package, zipped or not."""
    try:
        yield zipfile.Path(package, f"{package.stem}/") if package.is_file() else package
    except (zipfile.BadZipFile, zlib.error, KeyError, FileNotFoundError) as error:
        raise WsdError(f"{package} is damaged ({error}). Delete it, and run again.") from error


def _retrieve(name: str, url: str, expected: str | None, path: Path) -> None:
    import pooch

    source = f"{mirror()}/{name}" if mirror() else url

    def get(source: str, target: str, _: Any) -> None:
        if source.startswith(("http://", "https://")):
            pooch.HTTPDownloader(sys.stderr.isatty(), timeout=TIMEOUT_SECONDS)(source, target, None)
        else:
            shutil.copyfile(source, target)
        # With no hash to check, a login page or half an archive would be kept for good.
        if not expected and not _is_whole_archive(target, path.suffix):
            raise OSError(0, "the file is not a whole archive")

    pooch.get_logger().setLevel(logging.WARNING)
    log.info("Fetching %s", name)
    with writing(path), _explained(name, url, expected, path):
        pooch.retrieve(source, expected, path.name, path.parent, downloader=get)
        share(path)


def _is_whole_archive(path: str, suffix: str) -> bool:
    if suffix == ".zip":
        return zipfile.is_zipfile(path)
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
        return stream.seek(0, os.SEEK_END) > 0
    return False


@contextmanager
def _explained(name: str, url: str, expected: str | None, path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        if isinstance(error, ValueError) and "hash of downloaded" in str(error):
            reason = "the file has the wrong hash"
        elif (response := getattr(error, "response", None)) is not None:
            reason = f"HTTP status {response.status_code}"
        else:
            reason = getattr(error, "strerror", None) or type(error).__name__
        source = f"the mirror {mirror()}" if mirror() else "the network"
        checksum = f" (SHA-256 {expected})" if expected else ""
        raise WsdError(
            f"Cannot get {name} from {source}: {reason}.\n"
            f"Download {url}{checksum}, and save it as {path}."
        ) from None  # the cause quotes the mirror's URL, password and all
