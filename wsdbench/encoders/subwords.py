"""From a sentence's tokens to the encoder's sub-words."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from wsdbench.errors import WsdError

LONGEST_TOKEN = 16  # sub-words
LONGEST_RUN = 8  # tokens with no space between them

_CLOSES = re.compile(r"[.,;:!?%)\]}’”…]+|['’](s|d|m|ll|re|ve)?|n['’]t|''|-|-RRB-", re.IGNORECASE)
_OPENS = re.compile(r"[(\[{$£€‘“-]|``?|-LRB-")
_TREEBANK = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}


class Subwords:
    def __init__(self, settings: dict[str, Any], path: Path) -> None:
        """`settings` are those of a `tokenizer.json`, and `path` is where they are from."""
        self._path, self._settings = path, settings
        # BERT's tokeniser sets punctuation apart whatever the spaces. To the others, a space is
        # part of the sub-word after it, so they must see the sentence as it would be written.
        self.reads_spaces = self._settings.get("pre_tokenizer") != {"type": "BertPreTokenizer"}
        self._split_run = lru_cache(2**17)(self._split_run_once)

    def split(self, sentence: Sequence[str]) -> tuple[list[int], list[range]]:
        """The sub-words' ids, and each token's places among them. Two tokens may share a place."""
        ids, places = list[int](), list[range]()
        for run in _runs(sentence) if self.reads_spaces else zip(sentence):
            run_ids, spans = self._split_run(run, self.reads_spaces and not ids)
            places += [range(len(ids) + start, len(ids) + end) for start, end in spans]
            ids += run_ids
        return ids, places

    @cached_property
    def frame(self) -> tuple[list[int], list[int]]:
        """The ids before every text, and those after it."""
        framed = list(self._tokenizer.encode("a").ids)
        bare = list(self._tokenizer.encode("a", add_special_tokens=False).ids)
        start = next(at for at in range(len(framed) + 1) if framed[at : at + len(bare)] == bare)
        return framed[:start], framed[start + len(bare) :]

    def _split_run_once(
        self, run: tuple[str, ...], is_first: bool
    ) -> tuple[list[int], list[tuple[int, int]]]:
        def encoded(tokens: Sequence[str]) -> list[int]:
            text = "".join(tokens).replace("_", " ").encode(errors="replace").decode()
            spaced = text if is_first else f" {text}"
            ids: list[int] = self._tokenizer.encode(spaced, add_special_tokens=False).ids
            return ids[: LONGEST_TOKEN * len(run)]

        ids, spans, start = encoded(run) or encoded(["-"]), [], 0
        # The tokeniser gives no offsets. A token ends where the run up to it stops agreeing with
        # the whole run; if a sub-word reaches over that end, both tokens have it.
        for count in range(1, len(run) + 1):
            opening = encoded(run[:count]) if count < len(run) else ids
            pairs = zip(opening, ids, strict=False)
            agreed = next((at for at, (a, b) in enumerate(pairs) if a != b), len(opening))
            start = min(start, len(ids) - 1)
            end = agreed if agreed == len(opening) else agreed + 1
            spans.append((start, min(max(end, start + 1), len(ids))))
            start = agreed
        return ids, spans

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        try:
            # Without the special tokens, a "[SEP]" in the user's text stays text.
            added = [token for token in self._settings["added_tokens"] if not token["special"]]
            changes = {"padding": None, "truncation": None, "added_tokens": added}
            tokenizer = Tokenizer.from_str(json.dumps(self._settings | changes))
            # Version 1 must be compiled; version 0 is what transformers installs.
            return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        except Exception as error:  # tokenizers raises the base class
            raise WsdError(f"{self._path} is no tokeniser ({error}). Get it again.") from error


def _runs(sentence: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The tokens, grouped into those that English writes with no space between them."""
    run, is_open, is_quoting = list[str](), False, False
    for token in sentence:
        closes, opens = bool(_CLOSES.fullmatch(token)), bool(_OPENS.fullmatch(token))
        if token == '"':
            closes, opens, is_quoting = is_quoting, not is_quoting, not is_quoting
        if run and (len(run) == LONGEST_RUN or not (is_open or closes)):
            yield tuple(run)
            run = []
        run.append(_TREEBANK.get(token, token))
        is_open = opens
    if run:
        yield tuple(run)
