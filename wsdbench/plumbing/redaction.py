"""What may not be shown: secrets, which are told by their names, and control characters."""

import re
from collections.abc import Iterator
from urllib.parse import quote

SECRET = "<secret>"
SHORTEST_HIDDEN = 4  # characters; hiding less would garble messages, and protect nothing

_ANYWHERE = re.compile(r"password|passwd|passphrase|secret(?!ar)|credential|api_?key")
_AT_THE_END = re.compile(
    r"((^|_)(auth|authorization|bearer|cookies?|pwd?)|(^|(db|user|proxy)_)pass)$"
)
_KEY_OR_TOKEN = re.compile(r"(^|_|api|access|auth)(key|token)$")
# A key or a token is a secret, unless it is one of those that work on text is full of.
_HARMLESS = re.compile(
    r"(^|_)((sense|sort|cache|column|group|id)_key"
    r"|(mask|pad|unk|cls|sep|bos|eos|start|end|stop|special|target|marker)_token)$"
)
# A password may hold any character, so only a port's number tells "host:80/a@b" from one.
_USER_IN_URL = re.compile(r"(?<=://)([^\s/:@]*:(?!\d+[/?,])(?:(?!://)\S)*|[^\s/,'\"]+)(?=@)")
# In a query or a connection string; or a whole line of an HTTP header.
_FIELD = re.compile(r"(?<![\w-])([\w-]{1,50})=(?![\w+]+://)([^\s&;#,'\"?]+)|^([\w-]{1,50}): +(.+)")

_hidden: dict[str, str] = {}


def is_secret(name: str, value: object = "") -> bool:
    """Whether a setting is named as a secret. A switch never is one."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", name.rpartition(".")[2]).lower()
    if isinstance(value, bool):
        return False
    if _ANYWHERE.search(words) or _AT_THE_END.search(words):
        return True
    is_count = isinstance(value, int | float) and abs(value) < 1000
    return bool(_KEY_OR_TOKEN.search(words)) and not (is_count or _HARMLESS.search(words))


def passwords_in(text: str) -> Iterator[str]:
    """What stands before the @ of each URL, and the value of each field named as a secret."""
    yield from _USER_IN_URL.findall(text)
    yield from filter(None, map(_secret_of, _FIELD.finditer(text)))


def without_passwords(text: str) -> str:
    def masked(field: re.Match[str]) -> str:
        return field[0].removesuffix(secret) + SECRET if (secret := _secret_of(field)) else field[0]

    return _FIELD.sub(masked, _USER_IN_URL.sub(SECRET, text))


def _secret_of(field: re.Match[str]) -> str:
    name, value = field[1] or field[3], field[2] or field[4]
    # "..." stands for a value in our own messages, and "${" begins a reference to another setting.
    return value if is_secret(name) and value != "..." and "${" not in value else ""


def hide(value: str, stand_in: str = SECRET) -> None:
    """From now on, `redacted` puts `stand_in` in this value's place."""
    if len(value.strip()) >= SHORTEST_HIDDEN:
        escaped = quote(value, safe="", errors="replace"), repr(value)[1:-1]
        _hidden.update(dict.fromkeys([value.strip(), *escaped], stand_in))


def hide_passwords_in(text: str) -> None:
    for found in passwords_in(text):
        hide(re.split("[: ]", found, maxsplit=1)[-1])  # past a user's name, or "Bearer"


def redacted(message: str) -> str:
    for value in sorted(_hidden, key=len, reverse=True):
        if value in message:
            # A short secret may be a part of an ordinary word.
            pattern = re.escape(value) if len(value) > 8 else rf"(?<!\w){re.escape(value)}(?!\w)"
            message = _hidden[value].join(re.split(pattern, message))
    return without_passwords(message)


def printable(text: str) -> str:
    """With a space for each control character, which a terminal or a page would act on."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
