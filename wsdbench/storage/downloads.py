"""Getting files into the cache, from a mirror or their own hosts, by the manifest's hashes."""

import csv
import gzip
import logging
import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from wsdbench.errors import WsdError
from wsdbench.storage.hashing import sha256
from wsdbench.storage.location import cache_root, writing
from wsdbench.storage.sharing import share

TIMEOUT_SECONDS = 15

log = logging.getLogger(__name__)


@cache
def manifest() -> dict[str, dict[str, str]]:
    """Each pinned download's `sha256`, `terms` and `url`, by its path in a mirror."""
    lines = Path(__file__).with_name("manifest.tsv").read_text(encoding="utf-8").splitlines()
    return {row["path"]: row for row in csv.DictReader(lines, delimiter="\t")}


def mirror() -> str:
    return os.environ.get("WSDBENCH_MIRROR", "").rstrip("/")


def download_path(name: str) -> Path:
    return cache_root() / "downloads" / name


def fetch(name: str) -> Path:
    """A file of the manifest, from the cache, else from the mirror or its pinned URL."""
    entry, path = manifest()[name], download_path(name)
    if not (path.is_file() and sha256(path) == entry["sha256"]):
        retrieve(name, entry["url"], entry["sha256"])
    return path


def retrieve(
    name: str, url: str, expected_hash: str | None, download: Callable[[Path], None] | None = None
) -> None:
    """Put a file at its `download_path`, whole or not at all. A library may `download` it."""
    import pooch

    path, source = download_path(name), f"{mirror()}/{name}" if mirror() else url

    def get(source: str, target: str, _: Any) -> None:
        if download:
            download(Path(target))
        elif source.startswith(("http://", "https://")):
            pooch.HTTPDownloader(sys.stderr.isatty(), timeout=TIMEOUT_SECONDS)(source, target, None)
        else:
            shutil.copyfile(source, target)
        # With no hash to check, a login page or half an archive would be kept for good.
        if not expected_hash and not _is_whole_archive(Path(target), path.suffix):
            raise OSError(0, "the file is not a whole archive")

    pooch.get_logger().setLevel(logging.WARNING)
    log.info("Fetching %s", name)
    with writing(path), _explained(name, url, expected_hash):
        pooch.retrieve(source, expected_hash, path.name, path.parent, downloader=get)
        share(path)


def discard_if_cut_short(archive: Path) -> bool:
    """Delete a download that is not a whole archive, and say whether it was one such."""
    if not archive.exists():
        return False
    with writing(archive):  # another process may be replacing it
        if is_cut_short := not _is_whole_archive(archive, archive.suffix):
            archive.unlink(missing_ok=True)
    return is_cut_short


def _is_whole_archive(path: Path, suffix: str) -> bool:
    if suffix == ".zip":
        return zipfile.is_zipfile(path)
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
        return stream.seek(0, os.SEEK_END) > 0
    return False


@contextmanager
def _explained(name: str, url: str, expected_hash: str | None) -> Iterator[None]:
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
        checksum = f" (SHA-256 {expected_hash})" if expected_hash else ""
        raise WsdError(
            f"Cannot get {name} from {source}: {reason}.\n"
            f"Download {url}{checksum}, and save it as {download_path(name)}."
        ) from None  # the cause quotes the mirror's URL, password and all
