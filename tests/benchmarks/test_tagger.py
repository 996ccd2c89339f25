"""The tagger against spaCy's stock pipeline, which finds no senses, on new prose."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import spacy

from wsdbench import Tagger
from wsdbench.resources.nltk_data import nltk_package, opened
from wsdbench.resources.spacy_model import model_folder

WORDS, CLIENTS, REQUESTS = 20_000, 16, 10_000


@pytest.fixture(scope="module")
def lines():
    """ABC's news, a sentence or two to a line."""
    with opened(nltk_package("corpora/abc")) as folder:
        text = (folder / "rural.txt").read_text("latin-1")
    return [line for line in text.splitlines() if line.endswith(".")]


def prose(lines, start):
    """Paragraphs of four lines, with `WORDS` words in all."""
    paragraphs, words = [], 0
    while words < WORDS:
        paragraphs.append(" ".join(lines[start + 4 * len(paragraphs) :][:4]))
        words += len(paragraphs[-1].split())
    return paragraphs


@pytest.mark.parametrize(("name", "target"), [("fusion_semcor_open", 2.3), ("fusion_fast", 1)])
def test_against_spacy(name, target, lines, timed, python, note):
    """Each round has new text, for both."""
    stock, tagger, rounds = spacy.load(model_folder()), Tagger(name), []
    stock(lines[0]), tagger(lines[0])
    for start in (1000, 3000, 5000):
        paragraphs = prose(lines, start)
        theirs, _ = timed(lambda paragraphs=paragraphs: list(stock.pipe(paragraphs)))
        ours, words = timed(lambda paragraphs=paragraphs: tagger("\n\n".join(paragraphs)))
        assert len(words) > WORDS / 3
        rounds.append((ours / theirs, ours, theirs))
    ratio, ours, theirs = sorted(rounds)[1]
    note(
        f"{name}: {WORDS:,} new words",
        f"{ours:.1f} s; spaCy {theirs:.1f} s",
        f"{ratio:.2f}×",
        f"{target}× at most",
    )
    Path("text.txt").write_text("\n\n".join(prose(lines, 7000)), encoding="utf-8")
    note(
        f"{name}: the same by the command",
        str(python("-m", "wsdbench", "tag", "text.txt", "--system", name)),
        "",
        "1,000 MB",
    )


def test_the_first_sentence(python, note, monkeypatch, tmp_path):
    Path("text.txt").write_text("The bank raised its interest rates.")
    monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / "cache"))
    note(
        "tag: a sentence, with an empty cache",
        str(python("-m", "wsdbench", "tag", "text.txt")),
        "",
        "15 s",
    )
    Path("text.txt").write_text("A crane waded along the shore.")
    note(
        "tag: another, after that",
        str(python("-m", "wsdbench", "tag", "text.txt", rounds=3)),
        "",
        "3 s",
    )


def test_short_texts(lines, timed, note):
    tagger, texts = Tagger(), [line for line in lines[8000:] if len(line) < 130][:2000]
    tagger(lines[0])
    piped, answers = timed(lambda: list(tagger.pipe(texts)))
    joined, _ = timed(lambda: tagger(" ".join(texts)))
    looped, alone = timed(lambda: list(map(tagger, texts[::20])))
    assert [[w.sense for w in words] for words in alone] == [
        [w.sense for w in words] for words in answers[::20]
    ]
    note(
        f"pipe: {len(texts):,} short texts",
        f"{piped:.1f} s; as one {joined:.1f} s; in a loop {20 * looped:.0f} s",
        f"{piped / joined:.2f}×",
        "1.2× at most",
    )


async def ask(address, texts):
    """Each text in a request of its own, from `CLIENTS` clients."""
    waiting, answers = list(enumerate(texts))[::-1], {}

    async def client():
        # Without certificates to load, so that the clients take little of the server's cores.
        async with httpx.AsyncClient(trust_env=False, timeout=600, verify=False) as session:
            while waiting:
                number, text = waiting.pop()
                reply = await session.post(f"{address}tag", json={"texts": [text]})
                (answers[number],) = reply.json()["words"]

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    assert all(
        texts[n][w["start"] : w["end"]] == w["text"] for n, words in answers.items() for w in words
    )
    return [answers[number] for number in range(len(texts))]


@pytest.fixture
def server(request):
    command = [sys.executable, "-m", "wsdbench", "serve", "--port=0", f"--system={request.param}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        yield (
            process,
            next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line))),
        )
        process.terminate()


@pytest.mark.parametrize("server", ["fusion_semcor_open"], indirect=True)
def test_the_servers_throughput(server, lines, timed, note):
    tagger, texts = Tagger(), lines[11_000:11_800]
    list(tagger.pipe(lines[:300])), asyncio.run(ask(server[1], lines[:300]))  # both are as warm
    piped, expected = timed(lambda: list(tagger.pipe(texts)))
    served, answers = timed(lambda: asyncio.run(ask(server[1], texts)))
    assert [[w["sense"] for w in words] for words in answers] == [
        [w.sense for w in words] for words in expected
    ]
    note(
        f"serve: {CLIENTS} clients, a sentence a request",
        f"{served:.1f} s; pipe {piped:.1f} s",
        f"{piped / served:.0%}",
        "70% at least",
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("server", ["fusion_fast"], indirect=True)
def test_the_servers_memory(server, lines, note):
    (process, address), sizes = server, []
    for start in range(0, REQUESTS, REQUESTS // 5):
        asyncio.run(ask(address, lines[start : start + REQUESTS // 5]))
        sizes.append(
            int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
            // 1000
        )
    note(
        f"serve: memory over {REQUESTS:,} requests", f"{', '.join(map(str, sizes))} MB", "", "flat"
    )


def test_a_large_glossary(python, note):
    rows = (f"term{n:x}z,sense {n},a thing of kind {n} that we make" for n in range(50_000))
    Path("terms.csv").write_text("\n".join(["term,sense,definition", *rows, "bank,ours,a store"]))
    Path("text.txt").write_text("The bank sells termffz.")
    tag = "-m", "wsdbench", "tag", "text.txt", "--glossary", "terms.csv"
    note("tag: a glossary of 50,000 terms", f"{python(*tag)}; again {python(*tag)}", "", "seconds")
