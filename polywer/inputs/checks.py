"""Signs that a score, though rightly computed, does not mean what it seems to."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from polywer.inputs.scripts import main_script, scripts_of
from polywer.locales.loading import ROOT, Locale
from polywer.locales.tags import parse
from polywer.support.messages import counted
from polywer.values.segments import Pair

# Pairs looked at in each batch: many at first, and fewer as a long run goes on.
_FIRST_SAMPLE = 200
_BRIEF_SAMPLE = 50
_LATER_SAMPLE = 4
_TOO_MANY_FOR_CHANCE = 50
_LONGEST_KEPT = 1000
_GOLDEN_RATIO = 0.618034
_BRACKETED = re.compile(r"\[([^\W\d_][\w ]{1,60})\]")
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
            self.examples.setdefault(finding, place(pair))

    def common(self, share: float) -> list[str]:
        """The findings that are too frequent to be mistakes of the language identifier."""
        least = max(share * self.judged, 2 if self.judged > 8 else 1)
        return [finding for finding, count in self.counts.most_common() if count >= least]


class Checks:
    """Watches one system's pairs in one locale. `languages` is off where no locale applies.

    brief: the run has many test sets, so fewer pairs of each are looked at.
    """

    def __init__(
        self, system: str, locale: Locale, *, languages: bool, labelled: bool, brief: bool = False
    ) -> None:
        self._first_sample = _BRIEF_SAMPLE if brief else _FIRST_SAMPLE
        self._system, self._locale = system, locale
        self._languages, self._labelled = languages, labelled
        self._reference_languages, self._reference_scripts = _Tally(), _Tally()
        self._other_language, self._other_script = _Tally(), _Tally()
        self._sample: list[str] = []
        self._emptied = 0
        self._all_copied = True
        self._all_empty = {"reference": True, "hypothesis": True}
        self._first_emptied = self._bracketed = ""

    def look_at(self, pairs: Sequence[Pair]) -> None:
        self._all_copied &= all(pair.reference == pair.hypothesis for pair in pairs)
        for side in self._all_empty:
            self._all_empty[side] &= not any(getattr(pair, side).strip() for pair in pairs)
        size = self._first_sample if len(self._sample) < self._first_sample else _LATER_SAMPLE
        for pair in _spread(pairs, size):
            self._sample.append(pair.reference[:2000])
            one, other = scripts_of(pair.reference), scripts_of(pair.hypothesis)
            if one:
                self._reference_scripts.add(main_script(one), pair)
            differs = bool(one and other) and 5 * other[main_script(one)] < other.total()
            if one and other:
                finding = (
                    f"the {main_script(other)} script, and its reference in {main_script(one)}"
                )
                self._other_script.add(finding if differs else None, pair)
            if self._languages:
                self._identify(pair, hypothesis_too=not differs)

    def look_at_scored(self, pairs: Sequence[Pair], references: Sequence[str]) -> None:
        """`references` are the pairs' own, normalized."""
        if "" in references:
            for pair, reference in zip(pairs, references, strict=True):
                if not reference and pair.reference.strip():
                    self._emptied += 1
                    example = f"{pair.reference.strip()[:40]!r} ({place(pair)})"
                    self._first_emptied = self._first_emptied or example

    def look_at_brackets(
        self, pairs: Sequence[Pair], references: Sequence[str], hypotheses: Sequence[str]
    ) -> None:
        """Looks for words in square brackets that were scored, and that the other side lacks."""
        if self._bracketed or len(self._sample) > _FIRST_SAMPLE:
            return
        for pair, reference, hypothesis in zip(pairs, references, hypotheses, strict=True):
            bracketed = _BRACKETED.finditer(f"{pair.reference}\n{pair.hypothesis}")
            for found in islice(bracketed, _FIRST_SAMPLE):
                if (found[1].lower() in reference) != (found[1].lower() in hypothesis):
                    self._bracketed = f"{found[0]!r} ({place(pair)})"
                    return

    def notes(self) -> Iterator[str]:
        for tally, share in ((self._other_script, 0.02), (self._other_language, 0.05)):
            for finding in tally.common(share)[:2]:
                yield (
                    f"{self._system}: in {tally.counts[finding]} of {tally.judged} pairs checked, "
                    f"the hypothesis is in {finding}, as in {tally.examples[finding]}."
                )
        if self._languages and (misfit := self._mixture() or self._misfit()):
            yield misfit
        for side, all_empty in self._all_empty.items():
            if all_empty:
                yield f"{self._system}: every {side} is empty."
        if self._all_copied and len(self._sample) >= _TOO_MANY_FOR_CHANCE:
            yield (
                f"{self._system}: every hypothesis is an exact copy of its reference. Check that "
                "the right file and column were read."
            )
        if self._emptied:
            count = counted(self._emptied, "reference")
            yield (
                f"normalization left nothing of {count}, such as {self._first_emptied}. Any "
                "words recognized there count as insertions."
            )
        if self._bracketed:
            yield (
                f"words in square brackets, such as {self._bracketed}, were counted. If they were "
                "not spoken, remove them, or for a reference give --set brackets.mode=optional."
            )

    def _identify(self, pair: Pair, *, hypothesis_too: bool) -> None:
        if language := _language_of(pair.reference):
            self._reference_languages.add(language, pair)
            if hypothesis_too and (
                other := language if _share_words(pair) else _language_of(pair.hypothesis)
            ):
                finding = f"the language {other}, and its reference in {language}"
                self._other_language.add(finding if other != language else None, pair)

    def _mixture(self) -> str | None:
        for tally, noun, share in (
            (self._reference_languages, "languages", 0.04),
            (self._reference_scripts, "scripts", 0.1),
        ):
            found = tally.common(share)
            if len(found) > 1 and not self._labelled:
                return (
                    f"the references seem to mix {noun} ({', '.join(found[:12])}), but were all "
                    f"scored as {self._locale.tag}. To score each by its own rules, give a table "
                    "with a column named language, and no --locale."
                )
        return None

    def _misfit(self) -> str | None:
        tag = self._locale.tag
        if tag == ROOT or not self._reference_scripts.counts:
            return None
        remedy = "Check the language column." if self._labelled else "Check --locale."
        if language := _language_of_all(*self._sample):
            own = {name.partition("-")[0] for name in (tag, *self._locale.lineage)}
            if language in own or _same_language(language, tag):
                return None
            return f"the references seem to be in {language}, but were scored as {tag}. {remedy}"
        script = main_script(self._reference_scripts.counts)
        if (script == "Latin" and self._locale.data["spaced"]) or _writes(tag, self._sample):
            return None
        return f"the references are in the {script} script, but were scored as {tag}. {remedy}"


def place(pair: Pair) -> str:
    segments = pair.reference_segments
    if len(segments) == 1 and segments[0].line and pair.id in (None, str(segments[0].line)):
        return f"line {segments[0].line}"
    return f"{pair.id!r:.60}" if pair.id else pair.reference_file or "the text"


def _language_of(text: str) -> str | None:
    return _language_of_short(text) if len(text) < _LONGEST_KEPT else _nearest(text)


def _nearest(text: str) -> str | None:
    from polywer.locales.identify import nearest_language

    return nearest_language(text)


# Every system of a run brings the same references.
_language_of_short = lru_cache(maxsize=4096)(_nearest)


@lru_cache(maxsize=4)
def _language_of_all(*texts: str) -> str | None:
    from polywer.locales.identify import identify

    return identify(texts)


def _spread(pairs: Sequence[Pair], size: int) -> Sequence[Pair]:
    """A sample of the pairs. Its stride is uneven, so alternating languages all appear in it."""
    if len(pairs) <= size:
        return pairs
    places = {int(step * _GOLDEN_RATIO % 1 * len(pairs)) for step in range(size)}
    return [pairs[at] for at in sorted(places)]


def _share_words(pair: Pair) -> bool:
    """Texts that have half their words in common are taken to be in one language."""
    one, other = (set(text[:5000].casefold().split()) for text in (pair.reference, pair.hypothesis))
    return 2 * len(one & other) >= min(len(one), len(other))


def _same_language(found: str, tag: str) -> bool:
    """Allows for old codes, and for a language within a broader one, as Cantonese in Chinese."""
    import langcodes
    from langcodes.data_dicts import MACROLANGUAGES

    if not langcodes.tag_is_valid(tag):
        return True
    one, other = (langcodes.Language.get(name).language or "" for name in (found, tag))
    return MACROLANGUAGES.get(one, one) == MACROLANGUAGES.get(other, other)


def _writes(tag: str, texts: Sequence[str]) -> bool:
    import regex

    code = parsed.script if (parsed := parse(tag)) else None
    scripts = "".join(rf"\p{{{name}}}" for name in _SCRIPTS_OF.get(code or "", code or "").split())
    try:
        return not scripts or any(regex.search(f"[{scripts}]", text) for text in texts)
    except regex.error:
        return True  # a script that Unicode does not name
