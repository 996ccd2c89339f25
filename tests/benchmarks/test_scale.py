"""Every system through each interface, cold and warm, and how costs grow with the input."""

from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest

from wsdbench import disambiguate, load_system
from wsdbench.config.names import options
from wsdbench.resources.semcor import Semcor, whole_semcor

WSDBENCH = ("-m", "wsdbench")
SENTENCE = "The committee raised a point of order before the final vote on the bill."
LARGE = 72_530  # instances: ten times `all`


def shown(cost):
    return f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"


def growth(small, large):
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    ratios = f"{time:.1f}× the time, {memory:.1f}× the memory"
    return f"{shown(small)}; {shown(large)}", ratios, "10× at most"


@pytest.fixture(scope="module")
def semcor():
    return whole_semcor(Semcor().version).documents


@pytest.fixture(scope="module")
def files(semcor, tmp_path_factory):
    """SemCor's first instances as Raganato XML: a tenth of `LARGE`, and all of it."""
    paths = []
    for size in (LARGE // 10, LARGE):
        lines = ["<corpus>"]
        for document in semcor:
            ids = {(i.sentence, i.position): i.id for i in document.instances[: max(size, 0)]}
            size -= len(ids)
            lines.append("<text>")
            for number, sentence in enumerate(document.sentences if ids else ()):
                lines.append("<sentence>")
                for position, token in enumerate(sentence):
                    tag = (
                        f'instance id="{ids[number, position]}"'
                        if (number, position) in ids
                        else "wf"
                    )
                    attributes = f"lemma={quoteattr(token.lemma)} pos={quoteattr(token.pos)}"
                    lines.append(f"<{tag} {attributes}>{escape(token.text)}</{tag.split()[0]}>")
                lines.append("</sentence>")
            lines.append("</text>")
        paths.append(tmp_path_factory.mktemp("semcor") / "semcor.xml")
        paths[-1].write_text("\n".join([*lines, "</corpus>"]), encoding="utf-8")
    return paths


@pytest.mark.parametrize("name", options("system"))
def test_warm(best, python, note, name):
    system = load_system(name)
    call = best(lambda: disambiguate(SENTENCE, system))
    cost = python(*WSDBENCH, f"system={name}", "dataset=se2")
    note(f"{name}: one sentence by API; se2 by command", f"{call * 1000:.0f} ms; {shown(cost)}")


@pytest.mark.parametrize("name", options("system"))
def test_cold(python, note, name, monkeypatch, tmp_path):
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))
    Path("one.txt").write_text(SENTENCE)
    note(
        f"{name}: one sentence, empty cache",
        shown(python(*WSDBENCH, "tag", "one.txt", "--system", name)),
    )


@pytest.mark.parametrize("name", options("system"))
def test_growth(python, note, files, name):
    # The first run on the large file builds the models of its words.
    large, small = (
        python(*WSDBENCH, f"system={name}", f"data={path}", rounds=n)
        for path, n in ((files[1], 2), (files[0], 1))
    )
    note(f"{name}: ten times the instances", *growth(small, large))


def test_tagging_ten_times_the_text(python, note, semcor):
    text = "\n\n".join(" ".join(t.text for own in d.sentences for t in own) for d in semcor[:3])
    costs = []
    for copies, rounds in ((1, 2), (10, 1)):
        Path("text.txt").write_text(f"{text}\n\n" * copies, encoding="utf-8")
        costs.append(python(*WSDBENCH, "tag", "text.txt", rounds=rounds))
    note("tag: ten times the text", *growth(*costs))


def test_indexing_ten_times_the_corpus(python, note, monkeypatch, tmp_path):
    texts = load_system("nb").system.corpus.texts
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))
    program, costs = (
        "from wsdbench.resources.corpus import text_corpus; text_corpus('corpus.txt')",
        [],
    )
    # The first build makes WordNet's caches, which are not the corpus's cost.
    for text in (SENTENCE, *("\n\n".join(texts) * copies for copies in (1, 10))):
        Path("corpus.txt").write_text(text, encoding="utf-8")
        costs.append(python("-c", program))
    note("index: ten times the corpus", *growth(*costs[1:]))
