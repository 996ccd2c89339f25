import gzip
import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from zipfile import ZipFile

import pytest

from wsdbench.errors import WsdError
from wsdbench.resources import gensim_data
from wsdbench.resources.nltk_data import nltk_package
from wsdbench.resources.vectors import gensim_vectors
from wsdbench.storage import downloads
from wsdbench.storage.location import cache_root

CONTENT = b"the pinned bytes\n" * 1000
HASH = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A mirror on loopback that serves `server.body`, and claims `server.length` bytes."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            listener.requests.append(self.path)
            listener.body = listener.files.get(self.path, listener.body)
            self.send_response(listener.status)
            self.send_header("Content-Length", str(listener.length or len(listener.body)))
            self.end_headers()
            self.wfile.write(listener.body)

        def log_message(self, *_):
            pass

    listener = HTTPServer(("127.0.0.1", 0), Handler)
    listener.body, listener.length, listener.status, listener.requests = CONTENT, None, 200, []
    listener.files = {}
    threading.Thread(target=listener.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setitem(downloads.manifest(), "set/file.txt", {"sha256": HASH, "url": "pinned-url"})
    monkeypatch.setenv("WSDBENCH_MIRROR", f"http://127.0.0.1:{listener.server_port}/")
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))
    yield listener
    listener.shutdown()
    listener.server_close()


def test_a_file_is_fetched_once_and_again_if_damaged(server):
    path = downloads.fetch("set/file.txt")
    assert downloads.fetch("set/file.txt").read_bytes() == CONTENT
    assert server.requests == ["/set/file.txt"]
    path.write_bytes(CONTENT[:10])
    assert downloads.fetch("set/file.txt").read_bytes() == CONTENT


@pytest.mark.parametrize(
    "fault", [{"body": b"other"}, {"body": CONTENT[:99], "length": len(CONTENT)}, {"status": 404}]
)
def test_a_bad_download_is_explained_and_leaves_nothing(server, tmp_path, fault):
    vars(server).update(fault)
    with pytest.raises(
        WsdError, match=rf"(?s)set/file.txt.*pinned-url \(SHA-256 {HASH}\).*save it as"
    ):
        downloads.fetch("set/file.txt")
    assert [p for p in (tmp_path / "cache").rglob("*") if p.is_file() and p.suffix != ".lock"] == []
    vars(server).update(body=CONTENT, length=None, status=200)
    assert downloads.fetch("set/file.txt").read_bytes() == CONTENT


def test_a_closed_port_gives_one_message(cli, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WSDBENCH_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        error = cli("system=first_sense", code=1).err
    assert "Cannot get raganato/senseval2.data.xml" in error
    assert downloads.manifest()["raganato/senseval2.data.xml"]["sha256"] in error


def test_a_folder_is_a_mirror_too(server, monkeypatch, tmp_path):
    (tmp_path / "mirror" / "set").mkdir(parents=True)
    (tmp_path / "mirror" / "set" / "file.txt").write_bytes(CONTENT)
    monkeypatch.setenv("WSDBENCH_MIRROR", str(tmp_path / "mirror"))
    assert downloads.fetch("set/file.txt").read_bytes() == CONTENT
    assert server.requests == []


def test_a_half_package_of_nltk_is_fetched_again(server, world):
    whole = (world / "nltk_data/corpora/abc.zip").read_bytes()
    server.body = whole
    nltk_package("corpora/other").write_bytes(whole[:40])
    assert nltk_package("corpora/other").read_bytes() == whole


@pytest.mark.parametrize("remains", ["v_tmp/v.gz", "v/v.gz", "v/__init__.py"])
def test_gensims_own_downloader_after_an_interruption(server, monkeypatch, capfd, remains):
    pytest.importorskip("gensim")
    url, content = f"http://127.0.0.1:{server.server_port}", gzip.compress(b"river 1 2\n")
    entry = {"file_name": "v.gz", "checksum": hashlib.md5(content).hexdigest(), "parts": 1}
    server.files = {"/list": json.dumps({"corpora": {}, "models": {"v": entry}}).encode()}
    monkeypatch.delenv("WSDBENCH_MIRROR")
    our_server = (
        "import functools\nfrom gensim import downloader as d\n"
        f"d._load_info = functools.partial(d._load_info, '{url}/list')\n"
        f"d.DOWNLOAD_BASE_URL = '{url}'"
    )
    monkeypatch.setattr(gensim_data, "_DOWNLOAD", our_server + gensim_data._DOWNLOAD)
    server.files["/v/v.gz"] = b"wrong"
    with pytest.raises(WsdError, match="Checksum"):
        gensim_vectors("v")
    server.files["/v/v.gz"] = content
    (path := cache_root() / "downloads/gensim" / remains).parent.mkdir(exist_ok=True)
    path.write_bytes(content[:-9])
    assert gensim_vectors("v").matrix.tolist() == [[1, 2]]
    assert capfd.readouterr().out == ""


def test_nltks_own_downloader_fills_a_cache_that_a_group_shares(server, monkeypatch, tmp_path):
    from nltk import data, downloader

    (served := tmp_path / "served").mkdir(0o700)
    with ZipFile(served / "other.zip", "w") as archive:
        archive.writestr("other/text.txt", "Some words.")
    content = (served / "other.zip").read_bytes()
    sums = f'checksum="{hashlib.md5(content).hexdigest()}" '
    sums += f'sha256_checksum="{hashlib.sha256(content).hexdigest()}"'
    sizes = f'size="{len(content)}" unzipped_size="11" unzip="0"'
    package = (
        f'<package id="other" subdir="corpora" url="{served.as_uri()}/other.zip" {sums} {sizes}/>'
    )
    (served / "index.xml").write_text(f"<nltk_data><packages>{package}</packages></nltk_data>")
    monkeypatch.setattr(downloader.Downloader, "DEFAULT_URL", f"{served.as_uri()}/index.xml")
    monkeypatch.setattr(data, "path", [str(served)])
    monkeypatch.delenv("WSDBENCH_MIRROR")
    cache_root().mkdir()
    cache_root().chmod(0o2770)
    assert nltk_package("corpora/other").read_bytes() == content
    with pytest.raises(
        WsdError, match=r"Cannot get nltk_data/corpora/none\.zip.*not found in index"
    ):
        nltk_package("corpora/none")


def test_nltks_data_is_wherever_nltk_would_look(monkeypatch, world, tmp_path):
    """NLTK knows places that we do not, such as %APPDATA% on Windows."""
    Path("site/nltk").mkdir(parents=True)
    Path("site/nltk/__init__.py").write_text("print('imported')")
    Path("site/nltk/data.py").write_text("import os; path = [os.environ['APPDATA']]")
    program = "from wsdbench.resources.nltk_data import *; print(nltk_package('corpora/abc'))"
    changes = {"NLTK_DATA": "", "APPDATA": str(world / "nltk_data"), "PYTHONPATH": "site"}
    environment = os.environ | changes | {"WSDBENCH_CACHE": str(tmp_path / "cache")}
    cold, warm = (
        subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
        for _ in range(2)
    )
    assert warm == f"{world}/nltk_data/corpora/abc.zip\n"
    assert cold == f"imported\n{warm}"


@pytest.mark.parametrize("cut", [False, True])
def test_a_page_or_half_an_archive_is_not_kept(server, cut):
    whole = gzip.compress(b"river 1 2\n")
    server.body = whole[:-6] if cut else b"<html>Log in</html>"
    with pytest.raises(WsdError, match="not a whole archive"):
        gensim_vectors("v")
    server.body = whole
    assert gensim_vectors("v").matrix.tolist() == [[1, 2]]


def test_a_refusal_gives_its_status(server):
    server.status = 403
    with pytest.raises(WsdError, match="HTTP status 403"):
        downloads.fetch("set/file.txt")


def test_others_can_read_a_download_as_they_can_any_file(server):
    path = downloads.fetch("set/file.txt")
    (ordinary := path.with_name("ordinary")).touch()
    assert path.stat().st_mode == ordinary.stat().st_mode


def test_nltk_data_may_start_with_a_tilde(monkeypatch, world):
    monkeypatch.setenv("HOME", str(world.parent))
    monkeypatch.setenv("NLTK_DATA", f"~/{world.name}/nltk_data")
    assert nltk_package("corpora/abc") == world / "nltk_data/corpora/abc.zip"
