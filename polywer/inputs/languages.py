"""Which locale each pair is scored in."""

from __future__ import annotations

import os
from collections.abc import Sequence

from polywer.errors import InputError, SettingsError
from polywer.inputs.checks import place
from polywer.locales.loading import ROOT, is_path, load_locale
from polywer.locales.tags import language_named
from polywer.values.segments import Pair


class Languages:
    """The locale is the one given, else the row's own language, else identified once for the run.

    option: how the user gives a locale, for messages.
    """

    def __init__(
        self, locale: str | os.PathLike[str] | None, profile: str, option: str = "--locale"
    ) -> None:
        self.given = None if locale is None or locale == "auto" else os.fspath(locale)
        self.has_rules = profile != "none"
        self.identified: str | None = None if self.has_rules else ROOT
        self.notes: list[str] = []
        self._option = option
        self._of_language: dict[str | None, str] = {}
        if self.given is not None:
            self._noted(self.given)

    @property
    def origins(self) -> list[str]:
        """Where the locales have come from so far."""
        used = {
            "option": self.given is not None,
            "column": any(self._of_language),
            "text": self.identified not in (None, ROOT),
        }
        return [origin for origin in used if used[origin]]

    def split(self, pairs: list[Pair]) -> dict[str, list[Pair]]:
        """The pairs by locale, each in their own order."""
        if self.given is not None or not any(pair.language for pair in pairs):
            return {self.locale_of(pairs[0], pairs): pairs}
        groups: dict[str, list[Pair]] = {}
        for pair in pairs:
            locale = self._of_language.get(pair.language) or self.locale_of(pair, pairs)
            groups.setdefault(locale, []).append(pair)
        return groups

    def locale_of(self, pair: Pair, batch: Sequence[Pair]) -> str:
        """`batch` holds the pair, and the others that may help to tell its language."""
        if self.given is not None:
            return self.given
        if pair.language not in self._of_language:
            tag = self._of_cell(pair) if pair.language else self._identify(batch)
            self._of_language[pair.language] = self._noted(tag)
        return self._of_language[pair.language]

    def _of_cell(self, pair: Pair) -> str:
        try:
            return tag_of_cell(pair.language or "")
        except SettingsError:
            line = next((segment.line for segment in pair.reference_segments), None)
            where = f"{pair.reference_file}, line {line}: " if pair.reference_file else ""
            raise InputError(
                f"{where}{pair.language!r:.40} is not a language tag. Write tags such as en or "
                f"pt-BR, or give {self._option} for all the rows."
            ) from None

    def _identify(self, batch: Sequence[Pair]) -> str:
        if self.identified is not None:
            return self.identified
        from polywer.locales.identify import cannot_tell, identify

        bare = [pair for pair in batch if not pair.language]
        tag = identify([pair.reference for pair in bare], [pair.hypothesis for pair in bare])
        self.identified = load_locale(tag).tag if tag else ROOT
        if tag is None:
            self.notes.append(cannot_tell(self._option))
        if len(bare) < len(batch):
            self.notes.append(
                f"pairs without a language, such as {place(bare[0])}, went under {self.identified}."
            )
        return self.identified

    def _noted(self, locale: str) -> str:
        note = load_locale(locale).note
        if note and self.has_rules and note not in self.notes:
            self.notes.append(note)
        return locale


def tag_of_cell(language: str) -> str:
    """The locale for a cell that holds a tag, or a language's name in English."""
    if is_path(language):  # a cell must not choose which files are read
        raise SettingsError(f"{language!r} is a path.")
    if len(language) > 3 and language.isalpha():
        language = language_named(language) or language
    return load_locale(language).tag
