"""Numba, as the fast paths use it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from wsdbench.resources.cache import cache_root

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use. The result releases the GIL, and may reorder sums to vectorise them."""
    kernel = numba.njit(nogil=True, fastmath={"reassoc", "contract", "nsz"}, error_model="numpy")(
        function
    )
    # Machine code goes with the rest of our cache. Without a writable one it is made each time.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_root() / "numba")
    try:
        kernel.enable_caching()
    except RuntimeError:
        pass
    finally:
        numba.config.CACHE_DIR = usual
    return cast(Function, kernel)
