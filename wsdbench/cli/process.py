"""Settings of the process, which the command line has to itself."""

import atexit
import gc
import os
import socket


def tune_process() -> None:
    # Datasets are millions of small objects with no cycles; the collector would double their cost.
    gc.set_threshold(500_000, 20, 20)
    atexit.unregister(_collect_once)  # a sweep's worker comes here for each job
    atexit.register(_collect_once)
    # POT would import each of these that is installed, and we give it only NumPy's arrays.
    for library in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW"):
        os.environ.setdefault(f"POT_BACKEND_DISABLE_{library}", "1")


def _collect_once() -> None:
    """As it exits, Python would search every library's objects several times: half a second."""
    gc.collect()
    gc.freeze()


def import_urllib3_without_its_probe() -> None:
    """spaCy imports urllib3, which binds a socket to see whether IPv6 works. Tagging opens none."""
    has_ipv6, socket.has_ipv6 = socket.has_ipv6, False
    try:
        from urllib3.util import connection
    finally:
        socket.has_ipv6 = has_ipv6
    connection.HAS_IPV6 = has_ipv6  # a download tries each address in turn, so this does no harm
