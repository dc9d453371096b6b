"""Signs that texts are not in the language that they were scored in, or not in the same one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from polywer.inputs.scripts import main_script, scripts_of
from polywer.locales.loading import ROOT, Locale
from polywer.locales.tags import parse
from polywer.values.segments import Pair

# The ISO 15924 codes that stand for several scripts, or for a style of one.
_SCRIPTS_OF = {"Hans": "Hani", "Hant": "Hani", "Jpan": "Hani Hira Kana", "Kore": "Hang Hani"}


@dataclass
class _Tally:
    """For each kind of finding, how many of the `judged` pairs showed it, and the first one."""

    judged: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, finding: str | None, pair: Pair) -> None:
        self.judged += 1
        if finding:
            self.counts[finding] += 1
            self.examples.setdefault(finding, place_of(pair))

    def common(self, share: float) -> list[str]:
        """The findings that are too frequent to be mistakes of the language identifier."""
        least = max(share * self.judged, 2 if self.judged > 8 else 1)
        return [finding for finding, count in self.counts.most_common() if count >= least]


class LanguageChecks:
    """Watches a sample of one system's pairs in one locale.

    has_rules: the profile depends on the language. If it does not, only scripts are compared.
    from_column: the locale is the rows' own language, and was not given or identified.
    """

    def __init__(self, system: str, locale: Locale, *, has_rules: bool, from_column: bool) -> None:
        self._system, self._locale = system, locale
        self._has_rules, self._from_column = has_rules, from_column
        self._scripts, self._other_script, self._other_language = _Tally(), _Tally(), _Tally()
        self._references: list[str] = []

    def look_at(self, pair: Pair) -> None:
        self._references.append(pair.reference[:2000])
        one, other = scripts_of(pair.reference), scripts_of(pair.hypothesis)
        if not one:
            return
        script = main_script(one)
        self._scripts.add(script, pair)
        if not other:
            return
        if 5 * other[script] < other.total():
            finding = f"the {main_script(other)} script, and its reference in {script}"
            self._other_script.add(finding, pair)
            return
        self._other_script.add(None, pair)
        if self._has_rules:
            self._other_language.add(_other_language(pair), pair)

    def notes(self) -> Iterator[str]:
        for tally, share in ((self._other_script, 0.02), (self._other_language, 0.05)):
            for finding in tally.common(share)[:2]:
                yield (
                    f"{self._system}: in {tally.counts[finding]} of {tally.judged} pairs checked, "
                    f"the hypothesis is in {finding}, as in {tally.examples[finding]}."
                )
        if self._has_rules and (note := self._mixture() or self._wrong_locale()):
            yield note

    def _mixture(self) -> str | None:
        if self._from_column:
            return None
        languages = _languages_mixed_in(*self._references)
        noun, found = (
            ("languages", languages) if languages else ("scripts", self._scripts.common(0.1))
        )
        if len(found) < 2 or (not languages and _language_of_all(*self._references)):
            return None
        return (
            f"the references seem to mix {noun} ({', '.join(found[:12])}), but were all scored as "
            f"{self._locale.tag}. To score each by its own rules, give a table with a column named "
            "language, and no --locale."
        )

    def _wrong_locale(self) -> str | None:
        tag = self._locale.tag
        if tag == ROOT or not self._scripts.counts:
            return None
        remedy = "Check the language column." if self._from_column else "Check --locale."
        if language := _language_of_all(*self._references):
            own = {name.partition("-")[0] for name in (tag, *self._locale.lineage)}
            if language in own or _same_language(language, tag):
                return None
            return f"the references seem to be in {language}, but were scored as {tag}. {remedy}"
        script = main_script(self._scripts.counts)
        if (script == "Latin" and self._locale.data["spaced"]) or _has_script_of(
            tag, self._references
        ):
            return None
        return f"the references are in the {script} script, but were scored as {tag}. {remedy}"


def place_of(pair: Pair) -> str:
    """Where a pair is, for a message."""
    segments = pair.reference_segments
    if len(segments) == 1 and segments[0].line and pair.id in (None, str(segments[0].line)):
        return f"line {segments[0].line}"
    return f"{pair.id!r:.60}" if pair.id else pair.reference_file or "the text"


# Every system of a run brings the same references. The model is loaded on first use.
@lru_cache(maxsize=4)
def _language_of_all(*texts: str) -> str | None:
    from polywer.locales.identify import identify

    return identify(texts)


@lru_cache(maxsize=4)
def _languages_mixed_in(*texts: str) -> list[str]:
    from polywer.inputs.language_sample import languages_mixed_in

    return languages_mixed_in(texts) if len(texts) > 1 else []


def _other_language(pair: Pair) -> str | None:
    """Texts that have half their words in common are taken to be in one language."""
    from polywer.locales.identify import nearest_language

    texts = pair.reference, pair.hypothesis
    one, other = (set(text[:5000].casefold().split()) for text in texts)
    if 2 * len(one & other) >= min(len(one), len(other)):
        return None
    own, heard = map(nearest_language, texts)
    differ = own and heard and own != heard
    return f"the language {heard}, and its reference in {own}" if differ else None


def _same_language(found: str, tag: str) -> bool:
    """Allows for old codes, and for a language within a broader one, as Cantonese in Chinese."""
    import langcodes
    from langcodes.data_dicts import MACROLANGUAGES

    if not langcodes.tag_is_valid(tag):
        return True
    one, other = (langcodes.Language.get(name).language or "" for name in (found, tag))
    return MACROLANGUAGES.get(one, one) == MACROLANGUAGES.get(other, other)


def _has_script_of(tag: str, texts: Sequence[str]) -> bool:
    import regex

    code = parsed.script if (parsed := parse(tag)) else None
    scripts = "".join(rf"\p{{{name}}}" for name in _SCRIPTS_OF.get(code or "", code or "").split())
    try:
        return not scripts or any(regex.search(f"[{scripts}]", text) for text in texts)
    except regex.error:
        return True  # a script that Unicode does not name
