"""Which installed locale a language tag selects. No plugin can take a tag from a built-in."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from polywer.components.registry import Entry, only, registry
from polywer.locales.files import read_toml

ROOT = "und"
# Added to the tag of a plugin's locale in a built-in language, so that it is used only by choice.
_BY_CHOICE = "-x-plugin"


class Tag(NamedTuple):
    """A tag's language, its likeliest script, and the region that it names."""

    language: str
    script: str | None
    region: str | None


def parse(tag: str) -> Tag | None:
    import langcodes

    if langcodes.tag_is_valid(tag):
        parsed = langcodes.Language.get(langcodes.standardize_tag(tag, macro=True))
        if parsed.language and not parsed.language.startswith("x-"):
            return Tag(parsed.language, parsed.maximize().script, parsed.territory)
    return None


@lru_cache(maxsize=256)
def language_named(name: str) -> str | None:
    """The tag of the language with this name in English, in CLDR or in the registry of tags."""
    from babel import Locale
    from langcodes.registry_parser import parse_registry

    wanted = name.casefold()
    for tag, known in Locale("en").languages.items():
        if known.casefold() == wanted:
            return str(tag).replace("_", "-")
    for entry in parse_registry():  # type: ignore[no-untyped-call]
        current = entry.get("Type") == "language" and "Deprecated" not in entry
        if current and wanted in map(str.casefold, entry["Description"]):
            return str(entry["Subtag"])
    return None


def built_in(name: str) -> Entry | None:
    entries = (entry for entry in registry().all("locale") if entry.built_in)
    return next((entry for entry in entries if entry.component.name.lower() == name.lower()), None)


def tag_of(entry: Entry) -> str:
    """The tag that selects a registered locale."""
    name: str = entry.component.name
    return name if entry.built_in else set_apart(name.replace("_", "-"))


def set_apart(name: str) -> str:
    """The tag for a plugin's locale of this name."""
    if "-x-" in name.lower():
        return name
    parsed = parse(name)
    taken = name.lower() == "auto" or built_in(parsed.language if parsed else name.split("-")[0])
    return name + _BY_CHOICE if taken else name


def tags() -> list[str]:
    return list(dict.fromkeys(map(tag_of, registry().all("locale"))))


def select(tag: str) -> Entry | None:
    """The locale with this very tag, else the nearest one in its language."""
    if found := built_in(tag) or _named([tag]):
        return found
    if not (parsed := parse(tag)):
        return None
    language, script, region = parsed
    regional = [f"{language}-{script}-{region}", f"{language}-{region}"] if region else []
    return (
        _named(regional) or _serving(language, region) or _named([f"{language}-{script}", language])
    )


def _named(names: Iterable[str]) -> Entry | None:
    tagged = [(tag_of(entry).lower(), entry) for entry in registry().all("locale")]
    for name in names:
        if found := [entry for tag, entry in tagged if tag == name.lower()]:
            return only(found)
    return None


def _serving(language: str, region: str | None) -> Entry | None:
    for entry in registry().all("locale") if region else ():
        tag = tag_of(entry).lower()
        if tag.split("-")[0] == language and "-x-" not in tag:
            regions = read_toml(Path(entry.component.path, "locale.toml")).get("regions")
            if isinstance(regions, list) and region in regions:
                return entry
    return None
