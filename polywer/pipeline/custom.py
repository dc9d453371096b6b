"""The profile that a user's own normalizer makes, in place of the locale's chain."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from polywer.errors import SettingsError
from polywer.locales.locale import DEFAULT_PROFILE, Locale

# A function from text to text, a class whose instances are such functions, or "MODULE:NAME".
OwnNormalizer: TypeAlias = str | Callable[[str], str] | type

# The name of the profile and of its one step. No locale lists it, as it cannot run without code.
CUSTOM = "custom"
FUNCTION = f"{CUSTOM}.function"


def with_normalizer(
    normalizer: OwnNormalizer | None, profile: str, options: Mapping[str, Any] | None
) -> tuple[str, Mapping[str, Any] | None]:
    """The profile and the options that a normalizer stands for, if there is one.

    Raises `SettingsError` if another profile was asked for too.
    """
    if normalizer is None:
        return profile, options
    if profile not in (DEFAULT_PROFILE, CUSTOM):
        raise SettingsError(
            f"a normalizer replaces the profile, so it cannot go with {profile!r}. Leave out one "
            "of the two."
        )
    from polywer.components.user_code import UserCode

    return CUSTOM, {**(options or {}), FUNCTION: UserCode.of(normalizer)}


def profile_of(locale: Locale, name: str, options: Mapping[str, Any]) -> Mapping[str, Any]:
    """One of a locale's profiles, or the custom one, which keeps only the locale's units."""
    if name != CUSTOM or CUSTOM in locale.data["profiles"]:
        return locale.profile(name)
    if options.get(FUNCTION) is None:
        raise SettingsError(
            f"the profile {CUSTOM!r} is that of your own normalizer. Give it with --normalizer "
            "MODULE:NAME, or as normalizer= in Python."
        )
    return {"steps": [CUSTOM], "units": locale.data["units"], "costs": "unit", "options": {}}
