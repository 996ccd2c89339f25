"""Numba, as the fast paths use it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

from wsdbench.arrays import Array
from wsdbench.resources.cache import BuildClock, cache_root, digest, sha256

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array

Function = TypeVar("Function", bound=Callable[..., Any])
Packed: TypeAlias = tuple[Array, ...]  # what a kernel can take


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache fails on a damaged file or a full disk, where compiling again would do."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


def compiled(function: Function) -> Function:
    """Compile on first use. The result releases the GIL, and may reorder sums to vectorise them."""
    options = {"nogil": True, "fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}
    kernel = numba.njit(**options)(function)
    kernel.compile = BuildClock.running()(kernel.compile)
    # Numba notices a change only in a kernel's own file.
    shared = digest([sha256(Path(__file__).with_name(name)) for name in ("jit.py", "lanes.py")])
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_root() / f"numba-{shared}")
    with suppress(RuntimeError):  # there is no folder to write to
        kernel._cache = _ForgivingCache(function)
    numba.config.CACHE_DIR = usual
    return cast(Function, kernel)


def packed(matrix: "csr_array | csc_array") -> Packed:
    """Its starts, indices and values. Numba checks no unsigned index for being negative."""
    indices = (own.astype(np.int32, copy=False) for own in (matrix.indptr, matrix.indices))
    return *(own.view(np.uint32) for own in indices), matrix.data
