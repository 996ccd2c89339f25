"""A benchmark suite for word sense disambiguation."""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wsdbench.api import disambiguate, evaluate, load_dataset, load_system
    from wsdbench.errors import WsdError
    from wsdbench.task import Token

# conf/, systems/ and datasets/ install under this package, but sit beside it in a checkout.
__path__ = extend_path(__path__, __name__)
__version__ = "0.2.0"
__all__ = ["Token", "WsdError", "disambiguate", "evaluate", "load_dataset", "load_system"]


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that importing the package is instant."""
    if name not in __all__:
        raise AttributeError(f"module 'wsdbench' has no attribute {name!r}")
    module = {"Token": "task", "WsdError": "errors"}.get(name, "api")
    return getattr(import_module(f"wsdbench.{module}"), name)
