"""Secrets in `name=value` arguments."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from wsdbench.plumbing.redaction import SECRET, hide, hide_passwords_in, is_secret, passwords_in

_IN_BRACES = re.compile(r"[{,]\s*([\w-]+)\s*:\s*('[^']*'|\"[^\"]*\"|[^\s,{}]+)")
_NO_TEXT = re.compile(r"true|false|null|\$\{.*\}|", re.IGNORECASE)
_NAME = re.compile(r"(--|\+*system\.)[\w.-]+")
_STAND_IN = re.compile(r"WSDBENCH_SECRET_\d+_")


def is_typed_secret(name: str, value: str) -> bool:
    is_count = bool(re.fullmatch(r"\d{1,3}(,\d{1,3})*", value))
    return not _NO_TEXT.fullmatch(value) and is_secret(name, 0 if is_count else value)


def secrets_in(argument: str) -> list[str]:
    name, _, value = argument.partition("=")
    if is_typed_secret(name, value):
        return [value]
    inner = _IN_BRACES.findall(value) if "{" in value else []
    return [*passwords_in(value), *(text for key, text in inner if is_typed_secret(key, text))]


def hide_typed(arguments: Sequence[str]) -> None:
    """Keep them out of messages, also where they were mistyped, as in `--api-key KEY`."""
    spaced = [f"{name}={value}" for name, value in pairwise(arguments) if _NAME.fullmatch(name)]
    for argument in [*arguments, *spaced]:
        for candidate in (argument, argument.partition("=")[2]):  # --set=NAME=VALUE
            hide_passwords_in(candidate)
            for secret in secrets_in(candidate):
                hide(_bare(secret))


class Secrets:
    """Launchers write a sweep's jobs to disk, so its secrets reach them by the environment."""

    def __init__(self) -> None:
        self.variables: dict[str, str] = {}

    def sealed(self, argument: str) -> str:
        """With the name of a variable in each secret's place."""
        return self._replaced(argument, self._variable_for)

    def for_hydra(self, argument: str) -> str:
        """Likewise for a launcher's own setting, which Hydra resolves."""
        return self._replaced(
            argument, lambda text: f"${{oc.env:{self._variable_for(_bare(text))}}}"
        )

    def _replaced(self, argument: str, stand_in: Callable[[str], str]) -> str:
        name, sign, value = argument.partition("=")
        for secret in dict.fromkeys(secrets_in(argument)):
            value = value.replace(secret, stand_in(secret))
        return name + sign + value

    def _variable_for(self, secret: str) -> str:
        known = (name for name, value in self.variables.items() if value == secret)
        self.variables[name := next(known, f"WSDBENCH_SECRET_{len(self.variables)}_")] = secret
        return name


def unsealed(argument: str) -> str:
    return _STAND_IN.sub(lambda match: os.environ[match[0]], argument)


def still_sealed(argument: str) -> str:
    return _STAND_IN.sub(SECRET, argument)


def _bare(value: str) -> str:
    return value.strip("'\"")
