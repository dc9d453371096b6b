"""Every error and warning that polywer raises."""

from collections.abc import Iterable


class PolywerError(Exception):
    """The base of all of polywer's errors. The message names the place, cause and remedy."""


class InputError(PolywerError, ValueError):
    """A text, list or file cannot be scored as given."""


class SettingsError(PolywerError, ValueError):
    """A locale, profile, metric or option is unknown or wrong."""


class RecipeError(PolywerError, ValueError):
    """Two recipes differ, or this installation cannot follow one."""


class PluginError(PolywerError):
    """A plugin, or a library that it needs, is missing or at fault."""


class MetricUnavailable(PolywerError):
    """A metric's `build` or `observe` raises this where the locale lacks what it needs.

    Its scores are then undefined, with this message, and the other metrics go on.
    """


class PolywerWarning(UserWarning):
    """The score was made, but its reader should know something about it."""


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Returns a message for a wrong name, with the nearest right one and all the others.

    Args:
        what: the kind of thing, such as "metric".
        name: what was given.
        known: the valid names.
    """
    import difflib

    names = sorted(known)
    by_lower_case = {each.lower(): each for each in names}
    nearest = difflib.get_close_matches(str(name).lower(), by_lower_case, n=1, cutoff=0.55)
    guess = f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
    return f"unknown {what} {name!r}.{guess} Choose from: {', '.join(names) or '(none)'}."
