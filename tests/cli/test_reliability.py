"""Crashes, full disks and damage: a run recovers or says what to do, and no result is lost."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from wsdbench.report.results import load_all

KILLED = """
import os, signal, sys, numpy, shutil, pathlib
from wsdbench.cli.main import main
{} = lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
main(sys.argv[1:])
"""


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def outcomes():
    return {own.system["name"]: own.outcomes for own in load_all(Path("results"))}


@pytest.mark.parametrize("moment", ["numpy.save", "pathlib.Path.rename", "os.fsync"])
def test_killed_while_building_or_writing(process, data, cache, moment):
    process("system=extended_lesk", *data)
    before = outcomes()
    shutil.rmtree(cache)
    killed = subprocess.run(
        [sys.executable, "-c", KILLED.format(moment), "system=extended_lesk", *data]
    )
    assert killed.returncode == -signal.SIGKILL
    assert outcomes() == before
    process("system=extended_lesk", *data)
    assert outcomes() == before


def test_killed_while_downloading(process, data, cache, world, monkeypatch, tmp_path):
    Path("mirror/nltk_data/corpora").mkdir(parents=True)
    shutil.copy(world / "nltk_data/corpora/abc.zip", "mirror/nltk_data/corpora/abc.zip")
    shutil.copytree(world / "nltk_data", "local", ignore=shutil.ignore_patterns("abc.zip"))
    monkeypatch.setenv("WSDBENCH_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "local"))
    monkeypatch.setenv("HOME", str(tmp_path))
    arguments = ["system=nb", "corpus.names=[abc]", *data]
    program = "import sys; sys.prefix = '.'" + KILLED.format("shutil.copyfile")
    assert subprocess.run([sys.executable, "-c", program, *arguments]).returncode == -signal.SIGKILL
    assert not list(cache.rglob("abc.zip"))
    process(*arguments)
    assert len(outcomes()) == 1


def test_every_cache_file_truncated(process, data, cache, world):
    sweep = ["-m", "system=cla,nb,ims,context_knn", f"encoder={world / 'encoder'}", *data]
    process(*sweep)
    before = outcomes()
    files = [path for path in cache.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} >= {".npy", ".sqlite", ".onnx", ".nbi", ".nbc"}
    for path in files:
        if path.name != "hashes.json" or "wordnet" in path.parent.name:
            os.truncate(path, path.stat().st_size // 2)
    shutil.rmtree("results")
    process(*sweep)
    assert outcomes() == before


@pytest.mark.parametrize("is_warm", [False, True])
def test_a_full_disk(process, data, cache, is_warm):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    process("system=first_sense", *data)
    before = outcomes()
    if not is_warm:
        shutil.rmtree(cache)
    assert "Free some space" in process("system=first_sense", *data, preexec_fn=fill, code=1).err
    assert outcomes() == before
    assert not list(Path().rglob("*.tmp"))


def test_a_read_only_cache_serves_what_it_has(cli, data, monkeypatch):
    def refuse(*_, **__):  # permissions would not stop root
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    cli("system=enhanced_lesk", *data)
    mkdir, root = Path.mkdir, os.environ["WSDBENCH_CACHE"]
    monkeypatch.setattr(
        Path, "mkdir", lambda p, *a, **k: (refuse if p.is_relative_to(root) else mkdir)(p, *a, **k)
    )
    cli("system=enhanced_lesk", *data)
    Path("v.txt").write_text("river 1 7 7\n")
    assert "set WSDBENCH_CACHE" in cli("vectors=v.txt", *data, code=1).err


def test_two_sweeps_at_once_in_one_folder(cli, data, cache):
    command = [sys.executable, "-m", "wsdbench", "-m", "system=random", *data]
    sweeps = [
        subprocess.Popen([*command, f"system.seed=range({start},{start + 8})"]) for start in (0, 4)
    ]
    assert [sweep.wait(300) for sweep in sweeps] == [0, 0]
    assert len(outcomes()) == 12
    cli("leaderboard", "--check")
