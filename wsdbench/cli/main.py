"""The entry point: parse the arguments, run the verb, and turn an error into one message."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from wsdbench.cli.arguments import parse
from wsdbench.errors import WsdError


def main(argv: Sequence[str] | None = None) -> int:
    set_up_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        verb, arguments = parse(sys.argv[1:] if argv is None else argv)
        # Each verb is a module, imported on use so that the light ones start at once.
        import_module(f"wsdbench.cli.{verb}").main(arguments)
        sys.stdout.flush()
    except WsdError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. Finished results and caches are kept.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def set_up_process() -> None:
    # Datasets are millions of small objects with no cycles; the collector would double their cost.
    gc.set_threshold(100_000, 20, 20)
    log = logging.getLogger("wsdbench")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
