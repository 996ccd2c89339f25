"""What a run does behind its user's back: nothing."""

import os
import re
import sys
from pathlib import Path

import pytest
import sandbox

from wsdbench.storage.location import cache_root

CHANGES = "openat,open,creat,mkdir,mkdirat,rename,renameat,renameat2,link,linkat,symlink,symlinkat"


@pytest.fixture
def home(monkeypatch, tmp_path):
    """An empty home folder, on a machine where nobody has turned telemetry off."""
    hub = os.environ.get("HF_HOME") or Path.home() / ".cache/huggingface"
    monkeypatch.setenv("HF_HOME", str(hub))
    monkeypatch.setenv("WSDBENCH_CACHE", str(cache_root()))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("ORT_DISABLE_TELEMETRY", "CI", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    Path("home").mkdir()
    return Path("home")


@pytest.mark.parametrize("sweep", [[], ["-m", "hydra/launcher=joblib", "system.examples=1,2"]])
def test_the_encoder_leaves_no_device_id(process, data, world, home, sweep):
    arguments = ["system=context_knn", f"encoder={world / 'encoder'}", *data, *sweep]
    process(*arguments, prefix=sandbox.without_network())
    assert list(home.rglob("*")) == []


@pytest.mark.real
def test_a_warm_tag_opens_no_socket_and_writes_only_to_the_cache(cli, process, home, monkeypatch):
    sandbox.need("strace", "-o", os.devnull, sys.executable, "-c", "")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    Path("story.txt").write_text("She sat on the bank of the river.")
    cli("tag", "story.txt")
    process("tag", "story.txt")  # this process may hold in memory what a new one must build
    trace = ["strace", "-f", "-o", "trace", "-e", f"trace=%network,{CHANGES}"]
    assert "bank.n.01" in process("tag", "story.txt", prefix=sandbox.without_network() + trace).out
    calls = re.findall(r"^\d+ +(\w+\(.*)", Path("trace").read_text(), re.MULTILINE)
    assert len(calls) > 100
    changes = [call for call in calls if "O_RDONLY" not in call or "O_CREAT" in call]
    assert [call for call in changes if f'"{cache_root()}/' not in call] == []
