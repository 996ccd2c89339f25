"""Numba, as the fast paths use it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock

from wsdbench.arrays import Array
from wsdbench.resources.cache import BuildClock, cache_root, digest, sha256
from wsdbench.resources.sharing import make_folder, share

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
            share(Path(self.cache_path))


def compiled(function: Function) -> Function:
    """Compile on first use. The result releases the GIL, and may reorder sums to vectorise them."""
    options = {"nogil": True, "fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}
    with _configured(DISABLE_JIT=False):  # as plain Python, the kernels would take hours
        kernel = numba.njit(**options)(function)
    kernel.compile = _compiling()(kernel.compile)
    # Numba notices a change only in a kernel's own file.
    shared = digest([sha256(Path(__file__).with_name(name)) for name in ("jit.py", "lanes.py")])
    folder = cache_root() / f"numba-{shared}"
    # Where there is no folder to write to, the kernel is compiled for this process alone.
    with suppress(OSError, RuntimeError), _configured(CACHE_DIR=str(folder)):
        make_folder(folder, cache_root())
        kernel._cache = _ForgivingCache(function)
    return cast(Function, kernel)


@contextmanager
def _compiling() -> Iterator[None]:
    with global_compiler_lock, _configured(DISABLE_JIT=False), BuildClock.running():
        yield


@contextmanager
def _configured(**settings: object) -> Iterator[None]:
    usual = {name: getattr(numba.config, name) for name in settings}
    vars(numba.config).update(settings)
    try:
        yield
    finally:
        vars(numba.config).update(usual)


def packed(matrix: "csr_array | csc_array") -> Packed:
    """Its starts, indices and values. Numba checks no unsigned index for being negative."""
    indices = (own.astype(np.int32, copy=False) for own in (matrix.indptr, matrix.indices))
    return *(own.view(np.uint32) for own in indices), matrix.data
