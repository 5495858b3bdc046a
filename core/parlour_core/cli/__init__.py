"""parlour-cli: the window's results without the window."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from parlour_core import __version__
from parlour_core.errors import Cancelled, InputError

MODULES = ("bowling", "cards", "mapmakers", "problems", "league", "schedule", "checking", "marking")
"""Each has `add_commands`."""


def main(arguments: Sequence[str] | None = None) -> int:
    # Large games make many small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    try:
        # Unwinding, unlike dying, removes a half-written file.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        options = _build_argument_parser(sys.argv[1:] if arguments is None else arguments).parse_args(arguments)
        return int(options.run(options) or 0)
    except InputError as error:
        if sys.stderr:
            sys.stderr.buffer.write(f"{error}\n".encode(errors="backslashreplace"))
        return 2
    except (KeyboardInterrupt, Cancelled):
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _build_argument_parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="parlour-cli", description="Parlour's games, without the window.")
    parser.add_argument("--version", action="version", version=f"Parlour {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in MODULES:
        import_module(f"{__name__}.{module}").add_commands(commands)
        # Loading is most of a small command's time, so it stops at the module that has the one asked for.
        if arguments and arguments[0] in (*commands.choices, "--version"):
            break
    return parser
