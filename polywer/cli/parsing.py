"""How every command's arguments are parsed."""

import argparse
import glob
from collections.abc import Iterable
from typing import Any, NoReturn

from polywer.errors import SettingsError


class _StoreOnce(argparse.Action):
    """argparse would keep the last of several values, and drop the others in silence."""

    _stored_in: argparse.Namespace | None = None

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        if option_string and namespace is self._stored_in:
            parser.error(f"{option_string} takes one value, but is given twice. Leave out one")
        self._stored_in = namespace
        setattr(namespace, self.dest, values)


class Parser(argparse.ArgumentParser):
    """Gives one message for wrong usage, as for any other bad input."""

    def __init__(self, **settings: Any) -> None:
        # Shortened, an option can be another than was meant: --lang would be --language-column.
        super().__init__(allow_abbrev=False, **settings)
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        stray = message.partition("unrecognized arguments: ")[2].split()
        if option := next((word for word in stray if word.startswith("-")), "").partition("=")[0]:
            from difflib import get_close_matches

            nearest = get_close_matches(option, self._option_string_actions, n=1, cutoff=0.7)
            message = f"unknown option {option}." + "".join(f" Did you mean {n}?" for n in nearest)
        else:
            message += "."
        raise SettingsError(f"{message} See `{self.prog} --help`.")


def expanded(arguments: Iterable[str]) -> list[str]:
    """With the files that each * matches, since Windows' shells leave that to the program."""
    return [
        each
        for argument in arguments
        for each in ("*" in argument and sorted(glob.glob(argument))) or [argument]  # noqa: PTH207
    ]
