"""The entry point: parse the arguments, run the verb, and turn an error into one message."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress

from wsdbench.cli.arguments import parse
from wsdbench.cli.process import tune_process
from wsdbench.cli.terminal import guarded_stderr, printable_lines
from wsdbench.cli.typed_secrets import hide_typed
from wsdbench.errors import WsdError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    tune_process()
    hide_typed(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    with guarded_stderr():
        try:
            verb, arguments = parse(argv)
            verb.main(arguments)
            sys.stdout.flush()
        except KeyboardInterrupt:
            print("Interrupted. Finished results and caches are kept.", file=sys.stderr)
            return 130
        except BrokenPipeError:  # as under `| head`
            _drop_output()
            return 141
        except Exception as error:
            _report(error)
            return 1
    return 0


def _report(error: Exception) -> None:
    if isinstance(error, OSError) and error.errno in _NO_ROOM and not error.filename:
        _drop_output()
        error = WsdError(f"Cannot write the output: {error.strerror}. Free some space.")
    if isinstance(error, WsdError):
        print(f"error: {printable_lines(str(error))}", file=sys.stderr)
    else:  # a fault in our code or a plug-in's, printed here so that its secrets are hidden
        traceback.print_exception(error)


def _drop_output() -> None:
    """Python would try to flush it again as it exits, and complain."""
    with suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
