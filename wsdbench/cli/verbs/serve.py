"""`wsdbench serve`."""

import gc
import ipaddress
import logging
import socket
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from wsdbench.cli.arguments import add_tagger
from wsdbench.cli.job import tagger_of
from wsdbench.errors import WsdError, require
from wsdbench.tagger import WARM_UP, Tagger

OWN_NAMES = ["localhost", "127.0.0.1", "[::1]"]

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=8000, help="8000 unless given; 0 takes a free one")
    add("--host", default="127.0.0.1", help="the address to listen on; else this machine only")
    add("--allow-host", action="append", default=[], metavar="NAME", help="a proxy's name for it")
    add("--max-bytes", type=int, default=1_000_000, metavar="N", help="of one request")
    add("--max-queue", type=int, default=128, metavar="N", help="requests that may wait")
    add_tagger(parser)


def main(arguments: Namespace) -> None:
    require(
        find_spec("fastapi") and find_spec("uvicorn"),
        "The server needs FastAPI and Uvicorn. In the checkout, run: pip install '.[serve]'",
    )
    require(
        arguments.max_bytes > 0 < arguments.max_queue, "Give --max-bytes and --max-queue above 0."
    )
    import uvicorn

    from wsdbench.server.app import make_app

    with _bound(arguments.host, arguments.port) as listener:
        address, port = listener.getsockname()[:2]
        name, hosts = f"[{address}]" if ":" in address else address, ["*"]
        # A site in the browser can point its own name at this machine, so names are checked.
        if (is_local := ipaddress.ip_address(address).is_loopback) or arguments.allow_host:
            hosts = [*OWN_NAMES, name, *arguments.allow_host]
        if not is_local:
            log.warning("The server has no log-in, so anyone who can reach %s can use it", name)
        tagger = Tagger(tagger_of(arguments, "serve")[0])
        tagger(WARM_UP)  # so that no request waits for what loads on first use
        gc.freeze()
        gc.set_threshold(20_000)  # the command line's own setting suits a process that soon ends
        app = make_app(tagger, arguments.max_bytes, arguments.max_queue, hosts)
        listener.listen()
        log.info("Serving %s at http://%s:%d/", tagger.loaded.name, name, port)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _bound(host: str, port: int) -> socket.socket:
    """Before the system is loaded, so that a port that is taken is told at once."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )[0]
        require(0 <= port < 2**16, f"There is no port {port}. Give one from 0 to 65535.")
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, OverflowError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise WsdError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another."
        ) from error
    return listener
