"""Telling secrets by their names, and keeping them out of every message."""

import re
from collections.abc import Iterator
from urllib.parse import quote

SECRET = "<secret>"
SHORTEST_HIDDEN = 4  # characters; hiding less would garble messages, and protect nothing

_ANYWHERE = re.compile(r"password|passwd|passphrase|secret(?!ar)|credential")
_AT_THE_END = re.compile(r"api_?keys?$|(^|_)(auth|authorization|bearer|cookies?|pass|pw)$")
_KEY_OR_TOKEN = re.compile(r"(^|_|access|auth)(key|token)$")
# A key or a token is a secret, unless it is one of those that work on text is full of.
_HARMLESS = re.compile(
    r"(^|_)((sense|sort|cache|column|group|id)_key"
    r"|(mask|pad|unk|cls|sep|bos|eos|start|end|stop|special|target|marker)_token)$"
)
# A password may hold any character, so only a port's number tells "host:80/a@b" from one.
_USER_IN_URL = re.compile(r"(?<=://)([^\s/:@]*:(?!\d+[/?,])(?:(?!://)\S)*|[^\s/,'\"]+)(?=@)")
_FIELD = re.compile(r"(?<=[?&;])([\w-]+)=([^\s&;#,'\"]+)")

_hidden: dict[str, str] = {}


def is_secret(name: str, value: object = "") -> bool:
    """Whether a setting is named as a secret. A switch never is one."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", name.rpartition(".")[2]).lower()
    if isinstance(value, bool):
        return False
    if _ANYWHERE.search(words) or _AT_THE_END.search(words):
        return True
    is_text = value is None or isinstance(value, str)
    return is_text and bool(_KEY_OR_TOKEN.search(words)) and not _HARMLESS.search(words)


def passwords_in(text: str) -> Iterator[str]:
    """What stands before the @ of each URL, and each secret in a query or a connection string."""
    yield from _USER_IN_URL.findall(text)
    yield from (value for name, value in _FIELD.findall(text) if is_secret(name))


def without_passwords(text: str) -> str:
    text = _USER_IN_URL.sub(SECRET, text)
    return _FIELD.sub(lambda m: f"{m[1]}={SECRET}" if is_secret(m[1]) else m[0], text)


def hide(value: str, stand_in: str = SECRET) -> None:
    """From now on, `redacted` puts `stand_in` in this value's place."""
    if len(value.strip()) >= SHORTEST_HIDDEN:
        escaped = quote(value, safe="", errors="replace"), repr(value)[1:-1]
        _hidden.update(dict.fromkeys([value.strip(), *escaped], stand_in))


def hide_passwords_in(text: str) -> None:
    for found in passwords_in(text):
        hide(found.partition(":")[2] or found)


def redacted(message: str) -> str:
    for value in sorted(_hidden, key=len, reverse=True):
        if value in message:
            # A short secret may be a part of an ordinary word.
            pattern = re.escape(value) if len(value) > 8 else rf"(?<!\w){re.escape(value)}(?!\w)"
            message = _hidden[value].join(re.split(pattern, message))
    return without_passwords(message)
