import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsdbench.resources.cache import cached_arrays
from wsdbench.resources.packed import Strings
from wsdbench.resources.store import Store


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path, environment):
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path))


@pytest.mark.parametrize("size", [10, 1_000_000])
def test_arrays_are_built_once_and_again_after_one_byte_changes(tmp_path, size):
    builds = []

    def load(inputs=1):
        return cached_arrays("x", inputs, lambda: builds.append(1) or {"a": np.arange(size)})["a"]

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

    store = Store("x", 1, (-1, 2), np.int32)
    with pytest.raises(KeyboardInterrupt):
        store.get("012345", build, 2)
    found = store.get("012345", build, 2)
    assert built == [*"0123", "stop", *"45"]
    assert found["0"].shape == (0, 2)
    assert found["3"].tolist() == [[3, 3]] * 3


def test_a_store_does_not_trust_changed_bytes(tmp_path):
    def get():
        return Store("x", 1, (-1,), np.uint8).get(
            "a", lambda _: [np.frombuffer(b"right", np.uint8)], 1
        )

    get()
    path = next(tmp_path.glob("*.sqlite"))
    path.write_bytes(path.read_bytes().replace(b"right", b"wrong"))
    assert get()["a"].tobytes() == b"right"


@given(st.lists(st.text(), min_size=1), st.text())
def test_packed_strings_behave_as_a_list(strings, other):
    packed = Strings(Strings.pack("s", strings, searchable=True), "s")
    assert list(packed) == strings
    expected = [strings.index(text) if text in strings else -1 for text in [*strings, other]]
    assert packed.find_all([*strings, other]).tolist() == expected
    assert packed.find(other) == expected[-1]
