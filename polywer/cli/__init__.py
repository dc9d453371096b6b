"""The command line. Each command is a module here, with `add_arguments(parser)` and `run(args)`."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from polywer.cli.parsing import Parser, expanded
from polywer.errors import PolywerError, SettingsError, unknown
from polywer.support.terminal import printable_lines
from polywer.version import VERSION

COMMANDS = {
    "score": "score hypotheses against references",
    "compare": "rank systems, in one language or many, with intervals and tests",
    "errors": "list each error in its own words, with the most frequent and the worst",
    "normalize": "print a text normalized, or a pair as it is scored",
    "explain": "show what each step of normalization did to a text, a score or a ranking",
    "diff": "list how two saved results or recipes differ",
    "upgrade": "take a saved result to this version: what changed, and a new baseline",
    "requirements": "list what to install to get a saved result's very figures again",
    "locale": "list, show, start and check locales",
    "plugins": "list the installed components, and the package that gave each",
}
CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe or a file gets UTF-8 whatever the system's code page is.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Rows create many objects that hold no cycles, so collect less often.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if sys.stdout is None:
        return _failed("standard output is closed, so there is nowhere to print the result.")
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except PolywerError as error:
        return _failed(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        return _failed("there is not enough memory. Split the input, or give --jobs 1.")
    except OSError as error:
        # Python flushes once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        return _failed(f"{error.filename or 'standard output'}: {error.strerror or error}.")
    except Exception:
        import traceback

        # Python itself would exit with 1, which means that a gate failed.
        return _failed(f"{traceback.format_exc()}This is a fault in polywer. Please report it.")
    return status


def _failed(message: str) -> int:
    print(f"polywer: {printable_lines(message)}", file=sys.stderr)
    return BAD_INPUT


def _run(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        _without_a_command(arguments)
    # Only the command that runs is imported.
    name, *rest = arguments
    command = import_module(f"polywer.cli.{name}")
    parser = Parser(prog=f"polywer {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    if sys.platform == "win32":
        rest = expanded(rest)
    has_subcommands = getattr(command, "HAS_SUBCOMMANDS", False)
    if not has_subcommands and any(each.partition("=")[0] == "--config" for each in rest):
        from polywer.cli.config import with_config

        rest = with_config(name, rest)
    parse = parser.parse_args if has_subcommands else parser.parse_intermixed_args
    return int(command.run(parse(rest)) or 0)


def _without_a_command(arguments: Sequence[str]) -> NoReturn:
    parser = Parser(prog="polywer", description="Score speech recognition in any language.")
    parser.add_argument("--version", action="version", version=f"polywer {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not arguments:
        parser.exit(BAD_INPUT, parser.format_help())
    if arguments[0].startswith("--") or arguments[0] == "-h":
        parser.parse_args(arguments[:1])
    raise SettingsError(unknown("command", arguments[0], COMMANDS))
