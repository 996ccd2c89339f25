"""What is streamed: ten times the text may take ten times as long, but little more memory."""

from pathlib import Path

from wsdbench import load_system
from wsdbench.resources.semcor import Semcor


def growth(small, large):
    time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    assert memory < 1.75
    return f"{small}; {large}", f"{time:.1f}× the time, {memory:.1f}× the memory", "10× at most"


def test_tagging_ten_times_the_text(python, note, lexicon):
    documents = (
        Semcor(lexicon.inventory, lexicon.language).read(["br-a01", "br-a02", "br-a11"]).documents
    )
    text = "\n\n".join(" ".join(t.text for s in d.sentences for t in s) for d in documents)
    costs = []
    for copies, rounds in ((1, 2), (10, 1)):
        Path("text.txt").write_text(f"{text}\n\n" * copies, encoding="utf-8")
        costs.append(python("-m", "wsdbench", "tag", "text.txt", rounds=rounds))
    note("tag: ten times the text", *growth(*costs))


def test_indexing_ten_times_the_corpus(python, note, monkeypatch, tmp_path):
    texts = load_system("nb").system.corpus.texts
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))
    program = "import wsdbench; wsdbench.load_system('nb', corpus='corpus.txt')"
    whole, costs = "".join(f"{text}\n\n" for text in texts), []
    # The first build makes WordNet's caches, which are not the corpus's cost.
    for text in (texts[0], whole, 10 * whole):
        Path("corpus.txt").write_text(text, encoding="utf-8")
        costs.append(python("-c", program))
    note("index: ten times the corpus", *growth(*costs[1:]))
