"""Secrets in `name=value` arguments."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from wsdbench.redaction import SECRET, hide, hide_passwords_in, is_secret, passwords_in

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
                hide(secret.strip("'\""))


def sealed(overrides: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The overrides with a variable's name in each secret's place, and those variables.

    Hydra writes a sweep's overrides to disk, so its secrets reach the jobs by the environment.
    """
    safe, variables = [], dict[str, str]()
    for override in overrides:
        name, sign, value = override.partition("=")
        for secret in dict.fromkeys(secrets_in(override)):
            variable = f"WSDBENCH_SECRET_{len(variables)}_"
            is_launchers = name.lstrip("+").startswith("hydra.")  # no job unseals those
            variables[variable] = secret.strip("'\"") if is_launchers else secret
            value = value.replace(secret, f"${{oc.env:{variable}}}" if is_launchers else variable)
        safe.append(name + sign + value)
    return safe, variables


def unsealed(override: str, variables: Mapping[str, str]) -> str:
    return _STAND_IN.sub(lambda match: variables[match[0]], override)


def still_sealed(override: str) -> str:
    return _STAND_IN.sub(SECRET, override)
