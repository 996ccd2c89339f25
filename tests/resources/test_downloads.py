import gzip
import hashlib
import json
import socket
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from wsdbench.errors import WsdError
from wsdbench.resources import downloads
from wsdbench.resources.cache import cache_root
from wsdbench.resources.vectors import gensim_vectors

CONTENT = b"the pinned bytes\n" * 1000
HASH = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A mirror on loopback that serves `server.body`, and claims `server.length` bytes."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            own.requests.append(self.path)
            own.body = own.files.get(self.path, own.body)
            self.send_response(own.status)
            self.send_header("Content-Length", str(own.length or len(own.body)))
            self.end_headers()
            self.wfile.write(own.body)

        def log_message(self, *_):
            pass

    own = HTTPServer(("127.0.0.1", 0), Handler)
    own.body, own.length, own.status, own.requests = CONTENT, None, 200, []
    own.files = {}
    threading.Thread(target=own.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setitem(downloads.manifest(), "set/file.txt", {"sha256": HASH, "url": "pinned-url"})
    monkeypatch.setenv("WSDBENCH_MIRROR", f"http://127.0.0.1:{own.server_port}/")
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))
    yield own
    own.shutdown()
    own.server_close()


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
    downloads.nltk_package("corpora/other").write_bytes(whole[:40])
    assert downloads.nltk_package("corpora/other").read_bytes() == whole


@pytest.mark.parametrize("remains", ["v_tmp/v.gz", "v/v.gz", "v/__init__.py"])
def test_gensims_own_downloader_after_an_interruption(server, monkeypatch, capsys, remains):
    downloader = pytest.importorskip("gensim.downloader")
    url, content = f"http://127.0.0.1:{server.server_port}", gzip.compress(b"river 1 2\n")
    entry = {"file_name": "v.gz", "checksum": hashlib.md5(content).hexdigest(), "parts": 1}
    server.files = {"/list": json.dumps({"corpora": {}, "models": {"v": entry}}).encode()}
    monkeypatch.delenv("WSDBENCH_MIRROR")
    monkeypatch.setattr(downloader, "_load_info", partial(downloader._load_info, f"{url}/list"))
    monkeypatch.setattr(downloader, "DOWNLOAD_BASE_URL", url)
    server.files["/v/v.gz"] = b"wrong"
    with pytest.raises(WsdError, match="Checksum"):
        gensim_vectors("v")
    server.files["/v/v.gz"] = content
    (path := cache_root() / "downloads/gensim" / remains).parent.mkdir()
    path.write_bytes(content[:-9])
    assert gensim_vectors("v").matrix.tolist() == [[1, 2]]
    assert capsys.readouterr().out == ""
    assert (path.parent.parent / "v").stat().st_mode == cache_root().stat().st_mode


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
    assert downloads.nltk_package("corpora/abc") == world / "nltk_data/corpora/abc.zip"
