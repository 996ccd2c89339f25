import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsdbench.plumbing.string_table import StringTable
from wsdbench.resources.syntagnet import FILE
from wsdbench.storage.cache import cached_arrays
from wsdbench.storage.downloads import manifest
from wsdbench.storage.store import Store


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path, environment):
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path))


@pytest.mark.parametrize("size", [10, 1_000_000])
def test_arrays_are_built_once_and_again_after_one_byte_changes(tmp_path, size):
    builds = []

    def load(inputs=1):
        return cached_arrays("x", lambda: builds.append(1) or {"a": np.arange(size)}, inputs)["a"]

    assert load()[-1] == load()[-1] == size - 1
    assert len(builds) == 1
    path = next(tmp_path.glob("x-*/a.npy"))
    path.write_bytes(path.read_bytes()[:-1] + b"\1")
    assert load()[-1] == size - 1
    load(inputs=2)
    assert len(builds) == 3


def test_a_store_resumes_after_an_interruption():
    built = []

    def build(names):
        if "4" in names and not built.count("stop"):
            built.append("stop")
            raise KeyboardInterrupt
        built.extend(names)
        return [np.full((int(name), 2), int(name)) for name in names]

    store = Store("x", (-1, 2), np.int32)
    with pytest.raises(KeyboardInterrupt):
        store.get("012345", build, 2)
    found = store.get("012345", build, 2)
    assert built == [*"0123", "stop", *"45"]
    assert found["0"].shape == (0, 2)
    assert found["3"].tolist() == [[3, 3]] * 3


def test_a_store_does_not_trust_changed_bytes(tmp_path):
    def get():
        return Store("x", (-1,), np.uint8).get(
            "a", lambda _: [np.frombuffer(b"right", np.uint8)], 1
        )

    get()
    path = next(tmp_path.glob("*.sqlite"))
    path.write_bytes(path.read_bytes().replace(b"right", b"wrong"))
    assert get()["a"].tobytes() == b"right"


@given(st.lists(st.text(), min_size=1), st.text())
def test_packed_strings_behave_as_a_list(strings, other):
    packed = StringTable(StringTable.pack("s", strings, searchable=True), "s")
    assert list(packed) == strings
    expected = [strings.index(text) if text in strings else -1 for text in [*strings, other]]
    assert packed.find_all([*strings, other]).tolist() == expected
    assert packed.find(other) == expected[-1]


@pytest.mark.parametrize(
    ("system", "file", "old", "new", "entry"),
    [
        ("ims", "systems/supervised/ims.py", "WINDOW = 10", "WINDOW = 2", "ims"),
        (
            "fusion",
            "systems/fusion/collocates.py",
            "[0] for synset",
            "[-1] for synset",
            "collocates",
        ),
        ("ims", "wsdbench/resources/semcor.py", '"CC": "CONJ"', '"CC": "X"', "ims"),
        ("cla", "wsdbench/language/splitting.py", "[,;:()!?]", "[,;]", "cla-glosses"),
        ("cla", "wsdbench/language/english.py", '"ll", "ve"', '"ll", "river"', "cla-glosses"),
        ("ims", "systems/supervised/ims.py", "It Makes Sense", "A docstring", None),
        ("ims", "systems/supervised/ims.py", "WINDOW = 10", '"""More prose."""\nWINDOW = 10', None),
    ],
    ids=range(7),
)
def test_an_edit_to_the_code_behind_an_entry_builds_it_again(
    data, world, syntagnet, tmp_path, system, file, old, new, entry
):
    root, ignored = Path(__file__).parents[2], shutil.ignore_patterns("__pycache__")
    shutil.copytree(root / "wsdbench", "copy/wsdbench", ignore=ignored)
    for folder in ("systems", "datasets", "conf"):
        shutil.copytree(root / folder, f"copy/wsdbench/{folder}", ignore=ignored)
    manifest_file = Path("copy/wsdbench/storage/manifest.tsv")
    usual = re.search(r"SYNTAGNET_1.0.txt\t(\w+)", manifest_file.read_text())[1]
    manifest_file.write_text(manifest_file.read_text().replace(usual, manifest()[FILE]["sha256"]))

    def entries():
        program = "import sys; sys.path.insert(0, 'copy'); from wsdbench.cli.main import main; "
        command = [
            sys.executable,
            "-B",
            "-c",
            f"{program}sys.exit(main())",
            f"system={system}",
            *data,
        ]
        subprocess.run([*command, f"encoder={world / 'encoder'}"], check=True)
        return {path.name for path in tmp_path.glob("[!.]*-*")}

    before, path = entries(), Path("copy/wsdbench", file.removeprefix("wsdbench/"))
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    rebuilt = {name.rpartition("-")[0] for name in entries() - before}
    assert entry in rebuilt if entry else not rebuilt
