"""How far each installed language is covered."""

from typing import Literal, NamedTuple

from polywer.locales import languages
from polywer.locales.loading import ROOT, Locale, load_locale
from polywer.locales.tags import tags


class Coverage(NamedTuple):
    """What a locale's data can say.

    level: "full" has clock times and hesitation sounds too. "some numbers" leaves others in digits.
    sources: where its number words, units and currencies come from.
    tried_on: the output of real recognizers that a built-in locale has been tried on.
    """

    level: Literal["full", "numbers", "some numbers", "no numbers"]
    sources: list[str]
    tried_on: str


def every_tag() -> list[str]:
    """The tags of the installed folders and of the languages that have none, in order."""
    return sorted({*tags(), *languages.without_folder()})


def coverage_of(locale: Locale) -> Coverage:
    numbers = locale.data["steps"]["numbers"]
    used = {
        "CLDR": numbers.get("cldr") or numbers.get("language"),
        "num2words": numbers.get("num2words"),
        "listed names": numbers["spellers"]["cardinal"].get("names"),
    }
    sources = [source for source in used if used[source]]
    tried_on = languages.tried_on(locale.tag) if locale.built_in else ""
    if not locale.has_number_words:
        return Coverage("no numbers", [], tried_on)
    if numbers["spellers"]["number"].get("only"):
        return Coverage("some numbers", sources, tried_on)
    has_times = (numbers["forms"]["time"] or {}).get("say")
    has_fillers = locale.data["steps"]["fillers"] != load_locale(ROOT).data["steps"]["fillers"]
    return Coverage("full" if has_times and has_fillers else "numbers", sources, tried_on)
