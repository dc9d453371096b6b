"""Which locale each pair is scored in."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from polywer.errors import InputError, SettingsError
from polywer.locales.languages import language_named
from polywer.locales.loading import ROOT, has_rules, is_path, load_locale
from polywer.locales.tags import parse
from polywer.values.segments import Pair

References = Callable[[], Iterable[str]]
LocaleChoice: TypeAlias = "str | os.PathLike[str] | list[Any] | tuple[Any, ...] | None"


class Languages:
    """The locale is the one given, else the row's own language, else that of the references.

    locale: one for all the pairs, or a list, in which each serves the pairs in its own language.
    option: how the user gives a locale, for messages.
    """

    def __init__(self, locale: LocaleChoice, profile: str, option: str = "--locale") -> None:
        self.given: str | None = None
        self._by_language: dict[str, str] = {}
        if isinstance(locale, list | tuple):
            self._by_language = _locales_by_language(locale)
        elif locale is not None and locale != "auto":
            self.given = os.fspath(locale)
        self.has_rules = has_rules(profile)
        self.identified: str | None = None if self.has_rules else ROOT
        self.notes: list[str] = []
        self._option = option
        self._of_language: dict[str, str] = {}
        self._of_references: dict[References, str] = {}
        if self.given is not None:
            self._noted(self.given)

    @property
    def origins(self) -> list[str]:
        """Where the locales have come from so far."""
        used = {
            "option": self.given is not None,
            "column": any(self._of_language),
            "text": any(tag != ROOT for tag in self._of_references.values()),
        }
        return [origin for origin in used if used[origin]]

    def split(
        self, pairs: list[Pair], references: References | None = None
    ) -> dict[str, list[Pair]]:
        """The pairs by locale, each in their own order.

        references: gives all that have no language, where `pairs` are only a batch of them.
        """
        if self.given is not None:
            return {self.given: pairs}
        references = references or (lambda: (p.reference for p in pairs if not p.language))
        if not any(pair.language for pair in pairs):
            return {self._identify(references): pairs}
        groups: dict[str, list[Pair]] = {}
        for pair in pairs:
            if not pair.language:
                locale = self._identify(references)
                self._note(f"pairs without a language went under {locale}.")
            elif not (locale := self._of_language.get(pair.language, "")):
                locale = self._of_language[pair.language] = self._noted(self._of_cell(pair))
            groups.setdefault(locale, []).append(pair)
        return groups

    def locales_of(self, pairs: list[Pair]) -> list[str]:
        """Each pair's locale."""
        found = {id(pair): tag for tag, own in self.split(pairs).items() for pair in own}
        return [found[id(pair)] for pair in pairs]

    def _serving(self, language: str) -> str:
        """The user's locale for this variety or its language, or else the variety's own locale."""
        tag = tag_of_cell(language)
        if not self._by_language:
            return tag
        names = variety_of(language), tag, *load_locale(tag).lineage[:-1]
        return next((self._by_language[name] for name in names if name in self._by_language), tag)

    def _of_cell(self, pair: Pair) -> str:
        try:
            return self._serving(pair.language or "")
        except SettingsError:
            line = next((segment.line for segment in pair.reference_segments), None)
            where = f"{pair.reference_file}, line {line}: " if pair.reference_file else ""
            raise InputError(
                f"{where}{pair.language!r:.40} is not a language tag. Write tags such as en or "
                f"pt-BR, or give {self._option} for all the rows."
            ) from None

    def _identify(self, references: References) -> str:
        if not self.has_rules:
            return ROOT
        if references not in self._of_references:
            from polywer.inputs.language_sample import language_of
            from polywer.locales.identify import cannot_tell

            tag = language_of(references(), self._option)
            if tag is None:
                self._note(cannot_tell(self._option))
            self.identified = self._noted(self._serving(tag) if tag else ROOT)
            self._of_references[references] = self.identified
        return self._of_references[references]

    def _noted(self, locale: str) -> str:
        """Passes on a locale's own note, if it has one, and returns the locale."""
        if self.has_rules and (note := load_locale(locale).note):
            self._note(note)
        return locale

    def _note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)


def _locales_by_language(locales: Iterable[str | os.PathLike[str]]) -> dict[str, str]:
    """Each locale as it was given, by the tag of the rows that it serves."""
    found: dict[str, str] = {}
    for locale in locales:
        given = locale if isinstance(locale, str) else str(Path(locale).absolute())
        name = load_locale(given).tag
        language = variety_of(name.partition("-x-")[0])
        if not parse(language):
            raise SettingsError(
                f"{given}: each of several locales serves the rows in its language, so name this "
                "folder by its language's tag, such as sw."
            )
        if found.setdefault(language, given) != given:
            raise SettingsError(f"{found[language]} and {given} are both for {language}. Give one.")
    return found


@lru_cache(maxsize=1024)
def variety_of(language: str) -> str:
    """One spelling of what a cell names: zh-TW for zh_tw, and en for eng or English."""
    import langcodes

    tag = language.strip().replace("_", "-")
    if not langcodes.tag_is_valid(tag):
        tag = language_named(tag) or tag
    return langcodes.standardize_tag(tag) if langcodes.tag_is_valid(tag) else tag


def tag_of_cell(language: str) -> str:
    """The locale for a cell that holds a tag, or a language's name in English."""
    if is_path(language):  # a cell must not choose which files are read
        raise SettingsError(f"{language!r} is a path.")
    return load_locale(language).tag
