"""Sweeps in other processes. Ray runs cut off from the network, since it contacts other hosts."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import sandbox

from wsdbench.report.results import load_all

EXAMPLE = Path(__file__).parents[2] / "examples" / "my_systems"
RAY = Path(sys.executable).with_name("ray")
# The worker has a cache of its own, and sees nothing in `unshared`, nor can write there.
CLUSTER = """
start="{ray} start --node-ip-address=127.0.0.1 --disable-usage-stats"
start="env -u WSDBENCH_CACHE XDG_CACHE_HOME=$PWD/nodes $start --object-store-memory=80000000"
(cd head; $start --head --port=6379 --num-cpus=0 --include-dashboard=false --temp-dir={logs})
(cd worker; unshare --mount sh -ec \\
    "mount -t tmpfs -o ro none ../unshared; $start --address=127.0.0.1:6379 --num-cpus=1")
export RAY_ADDRESS=127.0.0.1:6379 WSDBENCH_CACHE=cache
sweep="{python} -m wsdbench -m hydra/launcher=ray"
(cd shared; $sweep system=first_sense,mfs {data}; $sweep {keyed})
(cd unshared/run; $sweep system=first_sense dataset=semcor_sample)
"""
KEYED = """
class Keyed:
    def __init__(self, api_key):
        assert api_key == "sk-2retnuh"[:3] + "2retnuh"[::-1]

    def score(self, documents):
        return [None for document in documents for _ in document.instances]
"""


@pytest.fixture(params=["joblib", "submitit_local", "ray"])
def launcher(request):
    extra = request.param.partition("_")[0]
    sandbox.need(sys.executable, "-c", f"import hydra_plugins.hydra_{extra}_launcher")
    return request.param


def outcomes(folder):
    return {result.system["name"]: result.outcomes for result in load_all(Path(folder))}


def test_launchers_racing_on_a_cold_cache_give_the_same_scores(
    cli, process, data, monkeypatch, tmp_path, launcher
):
    sweep = ["-m", "system=enhanced_lesk,nb,mfs,overlap", *data, "--config-dir", EXAMPLE]
    cli(*sweep, "results_dir=plain")
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cold"))
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    prefix = sandbox.without_network() if launcher == "ray" else []
    process(*sweep, f"hydra/launcher={launcher}", prefix=prefix)
    assert outcomes("results") == outcomes("plain")
    assert len(outcomes("results")) == 4


@pytest.mark.parametrize("launcher", ["ray"], indirect=True)
def test_a_clusters_results_reach_the_folder_of_the_sweep(data, launcher):
    for folder in ("head", "worker", "shared", "unshared/run", "mine/system"):
        Path(folder).mkdir(parents=True)
    for file in Path().glob("tiny.*"):
        file.rename("shared" / file)
    Path("mine/keyed.py").write_text(KEYED)
    Path("mine/system/keyed.yaml").write_text("_target_: keyed.Keyed\nabout: {class: baseline}")
    keyed = ["--config-dir", "../mine", "system=keyed", "+system.api_key=sk-hunter2", *data]
    with tempfile.TemporaryDirectory() as logs:  # a socket's path must be short
        names = {"ray": RAY, "python": sys.executable, "logs": logs}
        script = CLUSTER.format(**names, data=shlex.join(data), keyed=shlex.join(keyed))
        command = [*sandbox.without_network(), "sh", "-ec", script]
        done = subprocess.run(command, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr
        files = [p for root in (logs, ".") for p in Path(root).rglob("*") if p.is_file()]
        assert [path for path in files if b"hunter2" in path.read_bytes()] == []
    assert "hunter2" not in done.stdout + done.stderr
    assert set(outcomes("shared/results")) == {"first_sense", "mfs", "keyed"}
    assert set(outcomes("unshared/run/results")) == {"first_sense"}
    assert "first_sense" in Path("unshared/run/leaderboard.md").read_text()
    assert list(Path("shared/cache").glob("wordnet-*"))
    assert [*Path("head").iterdir(), *Path("worker").iterdir()] == []
