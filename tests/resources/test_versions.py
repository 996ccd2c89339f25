"""A resource's hash is of its content, however that was packed."""

import gzip
import lzma
import shutil
import zipfile
from pathlib import Path

import pytest
import tiny

from wsdbench import evaluate, load_dataset, load_system


def signatures(dataset):
    systems = load_system("mfs"), load_system("nb"), load_system("cla", vectors="nltk")
    return [evaluate(system, dataset).result.signature for system in systems]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_nltks_packages_as_folders_or_zipped_again(dataset, world, monkeypatch, is_zipped):
    usual = signatures(dataset)
    for package in (world / "nltk_data").glob("*/*.zip"):
        folder = Path("other", package.parent.name, package.stem)
        shutil.unpack_archive(package, folder.parent)
        (folder / ".DS_Store").write_text("left by a file manager")
        if is_zipped:
            shutil.make_archive(folder, "zip", folder.parent, folder.name)
            shutil.rmtree(folder)
    monkeypatch.setenv("NLTK_DATA", str(Path("other").absolute()))
    assert signatures(dataset) == usual


def test_a_changed_wordnet_has_another_hash(dataset, world, monkeypatch):
    usual = evaluate("first_sense", dataset).result.signature
    zipfile.ZipFile(world / "nltk_data/corpora/wordnet.zip").extractall("other/corpora")
    Path("other/corpora/wordnet/noun.exc").write_text("fishes fish\n")
    monkeypatch.setenv("NLTK_DATA", str(Path("other").absolute()))
    changed = load_dataset("tiny.data.xml", "tiny.gold.key.txt")
    assert evaluate(load_system("first_sense"), changed).result.signature != usual


@pytest.mark.parametrize(
    ("system", "resource", "text"),
    [("cla", "vectors", tiny.vectors_text()), ("nb", "corpus", tiny.CORPUS)],
    ids=["vectors", "corpus"],
)
def test_a_file_however_it_is_compressed(system, resource, text):
    packers = {"f.txt": bytes, "f.txt.gz": gzip.compress, "f.txt.xz": lzma.compress}
    for name, pack in packers.items():
        Path(name).write_bytes(pack(text.encode()))
    versions = {load_system(system, **{resource: name}).resources[resource] for name in packers}
    assert len(versions) == 1
