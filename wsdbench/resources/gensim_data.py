"""The sets of vectors that gensim's downloader lists and checks."""

import os
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from wsdbench.errors import UnmetNeedError
from wsdbench.storage.downloads import TIMEOUT_SECONDS, download_path, mirror, retrieve

URL = "https://github.com/RaRe-Technologies/gensim-data/releases/download"
# gensim reads its folder from the environment when it is imported, and sets no time-out.
_DOWNLOAD = f"""
import socket, sys
from gensim import downloader
socket.setdefaulttimeout({TIMEOUT_SECONDS})
downloader.load(sys.argv[1], return_path=True)
"""


def gensim_file(name: str) -> Path:
    """One set's archive, from the cache, else from the mirror or through gensim."""
    entry = f"gensim/{name}/{name}.gz"
    if not (path := download_path(entry)).is_file():
        retrieve(
            entry, f"{URL}/{name}/{name}.gz", None, None if mirror() else partial(_download, name)
        )
    return path


def require_gensim(purpose: str) -> None:
    if not find_spec("gensim"):
        raise UnmetNeedError(
            f"{purpose} needs gensim, which is not installed. Install it (gensim 4.4 needs Python "
            "3.13 or earlier), or give a text file of vectors as vectors=FILE."
        )


def _download(name: str, target: Path) -> None:
    require_gensim(f"Downloading {name}")
    # In a new folder each time, since gensim never recovers from an interrupted download.
    with TemporaryDirectory(dir=target.parent) as folder:
        environment = os.environ | {"GENSIM_DATA_DIR": folder, "TMPDIR": folder}
        command = [sys.executable, "-c", _DOWNLOAD, name]
        # It shows its progress on standard output, which is for our results.
        shown = sys.stderr.fileno() if sys.stderr.isatty() else subprocess.DEVNULL
        done = subprocess.run(
            command, env=environment, stdout=shown, stderr=subprocess.PIPE, text=True
        )
        if done.returncode:
            raise OSError(0, done.stderr.strip().rpartition("\n")[2])
        Path(folder, name, f"{name}.gz").replace(target)
