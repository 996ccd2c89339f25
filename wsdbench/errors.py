"""The one exception for problems that the user can mend."""

from collections.abc import Iterable
from difflib import get_close_matches

from wsdbench.plumbing.redaction import redacted


class WsdError(Exception):
    """Bad input or a missing resource. The message gives the cause and the remedy."""

    def __init__(self, message: object = "") -> None:
        super().__init__(redacted(str(message)))


class UnmetNeedError(WsdError):
    """A system cannot run with this inventory, language or installation."""


class PlainTextError(WsdError):
    """A file holds text to tag, where a dataset was asked for."""


class HeadlessTableError(WsdError):
    """A file has columns, but no header that names the ones that a table needs."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise WsdError(message)


def require_at_least(least: int, **settings: float) -> None:
    for name, value in settings.items():
        require(value >= least, f"The setting {name} is {value}. Give {least} or more.")


def unknown(what: str, name: str, known: Iterable[str]) -> WsdError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = sorted(known)
    nearest = get_close_matches(name.lower(), names, n=1)
    hint = f"Did you mean {nearest[0]!r}? " if nearest else ""
    listed = ", ".join(names[:50]) + (", ..." if len(names) > 50 else "")
    return WsdError(f"There is no {what} {name!r}. {hint}Choose from: {listed}.")
