"""Which installed locale a language tag selects. No plugin can take a reserved language."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from polywer.components.registry import Entry, only, registry
from polywer.locales.files import read_toml

ROOT = "und"
# Added to the tag of a plugin's locale in a reserved language, so that it is used only by choice.
_PLUGIN_SUFFIX = "-x-plugin"


class Tag(NamedTuple):
    """A tag's language, its likeliest script if one is known, and the region that it names."""

    language: str
    script: str | None
    region: str | None


def parse(tag: str) -> Tag | None:
    import langcodes

    if langcodes.tag_is_valid(tag):
        parsed = langcodes.Language.get(langcodes.standardize_tag(tag, macro=True))
        if parsed.language and not parsed.language.startswith("x-"):
            script = parsed.script or _likeliest_script(parsed.language, parsed.territory)
            return Tag(parsed.language, script, parsed.territory)
    return None


def _likeliest_script(language: str, region: str | None) -> str | None:
    from langcodes.data_dicts import LIKELY_SUBTAGS

    likely: str | None = LIKELY_SUBTAGS.get(f"{language}-{region}") or LIKELY_SUBTAGS.get(language)
    if likely is None:
        # Babel's table has thousands more languages, such as S'gaw Karen, but is slower to load.
        from babel.core import get_global

        likely = get_global("likely_subtags").get(language)
    return likely and likely.replace("_", "-").split("-")[1]


def built_in(name: str) -> Entry | None:
    return _named([name], registry().built_in("locale"))


def tag_of(entry: Entry) -> str:
    """The tag that selects a registered locale."""
    return entry.name if entry.built_in else set_apart(entry.name.replace("_", "-"))


def set_apart(name: str) -> str:
    """The tag for a plugin's locale of this name."""
    if "-x-" in name.lower():
        return name
    parsed = parse(name)
    language = parsed.language if parsed else name.split("-")[0].lower()
    taken = name.lower() == "auto" or _is_reserved(language)
    return name + _PLUGIN_SUFFIX if taken else name


def tags() -> list[str]:
    return list(dict.fromkeys(map(tag_of, registry().all("locale"))))


def _is_reserved(language: str) -> bool:
    entry = built_in(language)
    return entry is not None and (language == ROOT or bool(_locale_toml(entry).get("reserved")))


@lru_cache(maxsize=256)
def _locale_toml(entry: Entry) -> dict[str, Any]:
    return read_toml(Path(entry.component.path, "locale.toml"))


def select(tag: str, *, plugins: bool = True) -> Entry | None:
    """The locale with this very tag, else the nearest one in its language. A plugin's comes first.

    plugins: whether their locales count.
    """
    # A reserved language is found without importing plugins or parsing its tag, which are slow.
    if plugins and not _is_reserved(tag):
        theirs = [entry for entry in registry().all("locale") if not entry.built_in]
        if theirs and (found := _nearest(tag, theirs)):
            return found
    return _nearest(tag, registry().built_in("locale"))


def _nearest(tag: str, entries: list[Entry]) -> Entry | None:
    if found := _named([tag], entries):
        return found
    if not (parsed := parse(tag)):
        return None
    language, script, region = parsed
    regional = [f"{language}-{script}-{region}", f"{language}-{region}"] if region else []
    return (
        _named(regional, entries)
        or _listing_region(language, region, entries)
        or _named([f"{language}-{script}", language], entries)
    )


def _named(names: Iterable[str], entries: list[Entry]) -> Entry | None:
    for name in map(str.lower, names):
        if found := [entry for entry in entries if tag_of(entry).lower() == name]:
            return only(found)
    return None


def _listing_region(language: str, region: str | None, entries: list[Entry]) -> Entry | None:
    for entry in entries if region else ():
        tag = tag_of(entry).lower()
        if tag.split("-")[0] == language and "-x-" not in tag:
            regions = _locale_toml(entry).get("regions")
            if isinstance(regions, list) and region in regions:
                return entry
    return None
