"""Loading a thing once, however many threads ask for it."""

from collections.abc import Callable
from functools import cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def once(function: Function) -> Function:
    """As `functools.cache`: once for each set of arguments. Other threads wait for that call."""
    remembering, lock = cache(function), RLock()

    @wraps(function)
    def wrapper(*arguments: Any) -> Any:
        with lock:
            return remembering(*arguments)

    vars(wrapper)["cache_clear"] = remembering.cache_clear
    return cast(Function, wrapper)
