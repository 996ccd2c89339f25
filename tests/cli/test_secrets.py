"""Wherever a secret is given, it reaches the system, and no file or stream."""

import json
import socket
import traceback
from pathlib import Path

import pytest
import spacy

from wsdbench import WsdError, evaluate, load_system
from wsdbench.resources.spacy_model import model_folder

KEY = "sk-Zq7hunter2Xw"
CODE = """
import hashlib, os, pathlib

class Remote:
    def __init__(self, **settings):
        self.settings = settings

    def score(self, documents):
        text = str(self.settings)
        assert os.environ.get("EXPECTED", "")[::-1] in text, "the secret did not arrive"
        # While a sweep runs, its launcher's files are on disk.
        for path in pathlib.Path().glob(".sweep-*/**/*"):
            assert not (path.is_file() and b"hunter2" in path.read_bytes()), f"{path} has it"
        if self.settings.get("fail"):
            raise RuntimeError(f"the service refused {text}")
        return [None for document in documents for _ in document.instances]
"""
CONFIG = """
_target_: remote_service.Remote
about: {class: baseline}
api_key: null
url: http://localhost/v1
model: small
fail: false
"""
# Lines for the system's YAML, and arguments.
PLACES = {
    "yaml": (f"password: {KEY}", []),
    "variable": ("auth_token: ${oc.env:SERVICE}", []),
    "argument": ("", [f"system.api_key={KEY}"]),
    "new argument": ("", [f"+system.clientSecret={KEY}"]),
    "odd characters": ("", [f"system.api_key=({KEY}=!"]),
    "nested": (f"headers: {{Authorization: Bearer {KEY}}}", []),
    "in a list": (f"hosts: [{{name: a, hf_token: {KEY}}}]", []),
    "in braces": ("client: {api_key: null}", [f"system.client={{api_key:{KEY}}}"]),
    "referred to": (f"secret: {KEY}\npath: v1/${{.secret}}", []),
    "url": ("", [f"system.url=https://me:{KEY}@localhost/v1"]),
    "url in yaml": (f"proxy: https://me:a/b@{KEY}@localhost", []),
    "query": ("", [f"system.url=https://localhost/v1?version=2&api-key={KEY}"]),
    "with a variable": ("", ["+system.authorization=Bearer ${oc.env:SERVICE}"]),
    "under a secret": (f"token: {{value: {KEY}}}\naccess_token: [{KEY}]", []),
    "other names": (f"api_key_backup: {KEY}\npwd: {KEY}\napitoken: {KEY}", []),
    "connection": (f"dsn: Server=db;PWD={KEY}", [f"system.url=host=db user=me password={KEY}"]),
    "header": (f"headers: ['Authorization: Bearer {KEY}']", []),
    "other variable": ("deployment: ${oc.env:SERVICE}", []),
}


@pytest.fixture(autouse=True)
def plugin(environment, tmp_path_factory, monkeypatch):
    """Writes the system's YAML, outside the current folder, and gives the arguments to run it."""
    folder = tmp_path_factory.getbasetemp() / "remote"
    (folder / "system").mkdir(parents=True, exist_ok=True)
    (folder / "remote_service.py").write_text(CODE)
    monkeypatch.setenv("SERVICE", KEY)

    def write(lines=""):
        (folder / "system/remote.yaml").write_text(CONFIG + lines)
        return ["--config-dir", folder, "system=remote"]

    return write


def files_with_it():
    return [p for p in Path().rglob("*") if p.is_file() and b"hunter2" in p.read_bytes()]


def signature():
    (path,) = Path("results").glob("*/remote*.json")
    return json.loads(path.read_text())["signature"]


@pytest.mark.parametrize("place", PLACES)
def test_no_verb_stores_or_prints_it(cli, data, plugin, monkeypatch, place):
    monkeypatch.setenv("EXPECTED", KEY[::-1])
    lines, settings = PLACES[place]
    system = [*plugin(lines), *settings]
    Path("story.txt").write_text("The bank.")
    tag = ["tag", "story.txt", *system[:2], *(f"--set={setting}" for setting in system[2:])]
    runs = [cli(*system, *data), cli(*system, "--cfg"), cli("-m", *system, *data), cli(*tag)]
    runs += [cli(*system, "data=story.txt"), cli("fetch", *system, *data), cli("leaderboard")]
    runs += [cli(*flag, *system, *data, "system.oops=1", code=1) for flag in ([], ["-m"])]
    for flag in ([], ["-m"]):
        runs.append(cli(*flag, *system, *data, "system.fail=true", code=1, crash=True))
        assert "the service refused" in runs[-1].err
    assert [ran for ran in runs if "hunter2" in ran.out + ran.err] == []
    assert files_with_it() == []
    assert len(list(Path("results").glob("*/*.json"))) == 1  # the sweep's is the run's


@pytest.mark.parametrize("launcher", ["joblib", "submitit_local"])
def test_no_launcher_writes_it_down(process, data, plugin, monkeypatch, launcher):
    pytest.importorskip(f"hydra_plugins.hydra_{launcher.partition('_')[0]}_launcher")
    monkeypatch.setenv("EXPECTED", f"{KEY}-typed"[::-1])
    settings = [f"system.api_key={KEY}-typed", f"system.url=http://me:{KEY}@a,http://me:{KEY}@b"]
    ran = process("-m", *plugin(f"password: {KEY}"), *settings, *data, f"hydra/launcher={launcher}")
    assert "hunter2" not in ran.out + ran.err
    assert files_with_it() == []
    assert len(list(Path("results").glob("*/*.json"))) == 2


def test_a_secret_is_not_hashed(cli, data, plugin):
    cli(*plugin(), *data)
    plain = signature()
    cli(*plugin("password: other"), *data, f"system.api_key={KEY}")
    assert signature() == plain
    signatures = set()
    for password in ("one", "two"):
        cli(*plugin(f"proxy: http://me:{password}@localhost"), *data)
        signatures.add(signature())
    assert len(signatures) == 1


def test_nor_is_a_number_or_a_file_that_holds_one(cli, data, plugin):
    signatures = set()
    for key in ("918273645546", "123456789012"):
        Path("k").write_text(key)
        ran = cli(*plugin(f"access_key: {key}\ntoken_file: k"), *data, f"+system.token={key}")
        signatures.add(signature())
        assert key not in ran.out + next(Path("results").glob("*/*.json")).read_text()
    assert len(signatures) == 1


def test_any_other_variable_is_hashed(cli, data, plugin, monkeypatch):
    signatures = set()
    for value in ("first", "second", "first"):
        monkeypatch.setenv("SERVICE", value)
        cli(*plugin("deployment: ${oc.env:SERVICE}"), *data)
        signatures.add(signature())
    assert len(signatures) == 2
    for value in ("first", "second"):
        monkeypatch.setenv("SERVICE", value)
        cli(*plugin(), *data, "-m", "system.url=${oc.env:SERVICE}")
    assert (
        Path("leaderboard.md").read_text().count("from the environment&gt;) | baseline | run") == 2
    )


@pytest.mark.parametrize(
    "name", ["max_tokens", "tokenizer", "mask_token", "sort_key", "first_pass", "author"]
)
def test_a_setting_that_only_looks_secret_is_recorded(cli, data, plugin, name):
    assert f"{name}=plain" in cli(*plugin(), *data, f"+system.{name}=plain").out


@pytest.mark.parametrize(
    "arguments", [[f"--api_key={KEY}"], ["--api-key", KEY], ["system.api_key", KEY]], ids=range(3)
)
def test_a_mistyped_one_is_not_echoed(process, arguments):
    assert "hunter2" not in process("system=cla", *arguments, code=None).err


def test_the_mirrors_password_is_not_printed(cli, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("WSDBENCH_MIRROR", f"http://me:{KEY}@{host}")
        error = cli("system=first_sense", code=1).err
    assert host in error
    assert "hunter2" not in error


def test_the_api_shows_none(dataset, plugin):
    folder = plugin()[1]
    loaded = load_system("remote", config_dir=folder, api_key=KEY, url=f"http://me:{KEY}@a")
    assert loaded.system.settings["api_key"] == KEY
    assert "hunter2" not in f"{loaded} {vars(evaluate(loaded, dataset).result)}"
    with pytest.raises(WsdError) as caught:
        load_system("cla", api_key=KEY)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_spacy_is_given_none_to_save(plugin):
    settings = {"config_dir": str(plugin()[1]), "api_key": KEY}
    with pytest.raises(WsdError, match="may hold no secret"):
        spacy.load(model_folder()).add_pipe(
            "wsdbench", config={"system": "remote", "settings": settings}
        )


def test_one_that_a_result_already_holds_stays_off_the_board(cli, data):
    cli("system=first_sense", *data)
    (path,) = Path("results").glob("*/*.json")
    changed = json.dumps({"api_key": KEY, "url": f"http://me:{KEY}@a"})
    path.write_text(path.read_text().replace('"changed": {}', f'"changed": {changed}'))
    cli("leaderboard")
    assert files_with_it() == [path]
