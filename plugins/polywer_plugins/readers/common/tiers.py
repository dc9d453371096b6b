"""Chooses the tiers of an annotation file that hold speech, and reads them as one transcript.

A tier may be a speaker's, or describe another tier: its phones, its translation, a comment.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common.timed_words import letters
from polywer_plugins.readers.common.turns import in_turns

# The usual words in tiers' names, with those of Toolbox, FLEx, MAUS and the Montreal aligner.
_DESCRIBES = re.compile(
    r"phone(?:me|tic)?s?|phon|ph|ipa|sampa|syll(?:able)?s?|mau|kan|mas|tones?|breaks|pitch|stress"
    r"|translations?|free|ft[a-z]?|gloss(?:es)?|gls|ge|morph(?:eme)?s?|mb|pos|lemmas?|ref|id|segnum"
    r"|comments?|notes?|nt|misc|events?|noises?|sounds?|silences|gestures?|gaze|emotions?|topics?"
)
_OF_WORDS = re.compile(r"words?|wd|ort")
_OF_SPEECH = re.compile(
    r"tx|txt|text|transcript(?:ion)?|orthography|ortho|utt(?:erance)?s?|sentences?|speech|default"
)
_NAME_PARTS = re.compile(r"[^\W_]+")
_SILENCES = {"", "sil", "sp", "spn", "<sil>", "<eps>", "<p:>", "<p>", "{sl}", "#", "_"}
_ABBREVIATION = 3
_MOSTLY = 0.8
_MOST_TIERS = 200


@dataclass
class Tier:
    """`speaker` is the participant, where the format names one."""

    name: str
    segments: list[Segment]
    speaker: str | None = None

    def __post_init__(self) -> None:
        worded = [each for each in self.segments if each.text not in _SILENCES]
        self.segments = sorted(worded, key=_start)

    @cached_property
    def describes(self) -> bool:
        """Whether its name says that it holds something other than the spoken words."""
        # A participant's initials follow "@", or stand before " - ".
        kind = self.name.partition("@")[0].rpartition(" - ")[2].casefold()
        parts = _NAME_PARTS.findall(kind)
        return any(map(_DESCRIBES.fullmatch, parts)) and parts[:1] != ["ort"]

    @cached_property
    def is_of_words(self) -> bool:
        return any(map(_OF_WORDS.fullmatch, _NAME_PARTS.findall(self.name.casefold())))

    @cached_property
    def is_transcription(self) -> bool:
        return any(map(_OF_SPEECH.fullmatch, _NAME_PARTS.findall(self.name.casefold())))

    @cached_property
    def letters(self) -> str:
        return letters("".join(segment.text for segment in self.segments))

    def lies_within(self, other: "Tier") -> bool:
        """Whether the other tier has text at the middle of most of this one's segments."""
        starts, inside = [_start(segment) for segment in other.segments], 0
        for segment in self.segments:
            middle = (_start(segment) + (segment.end or 0.0)) / 2
            index = bisect_right(starts, middle) - 1
            inside += index >= 0 and middle < (other.segments[index].end or 0.0)
        return inside >= _MOSTLY * len(self.segments)


def chosen_tiers(source: Source, names: list[str]) -> list[str]:
    """Those of a file's tiers that the user named. Other files may have the rest."""
    wanted = {name.strip().casefold() for name in (source.options.tiers or "").split(",")}
    if chosen := [name for name in names if name.strip().casefold() in wanted]:
        return chosen
    raise source.error(f"it has no tier {source.options.tiers!r}. {_listing(names)}")


def speech(
    source: Source, tiers: list[Tier], hidden: frozenset[str] = frozenset()
) -> Iterator[Segment]:
    """The speech in order of time. The tiers named in `hidden` are read only if asked for."""
    if len(tiers) > _MOST_TIERS:
        raise source.error(f"it has more than the limit of {_MOST_TIERS} tiers. Remove some.")
    if source.options.tiers:
        names = chosen_tiers(source, [tier.name for tier in tiers])
        kept = [tier for tier in tiers if tier.name in names]
    else:
        kept = _spoken(source, [tier for tier in tiers if tier.segments], hidden)
    source.details["tiers"] = ", ".join(tier.name for tier in kept)
    for tier in kept:
        is_unnamed = len(kept) == 1 and (tier.is_of_words or tier.is_transcription)
        speaker = tier.speaker or (None if is_unnamed else tier.name.removesuffix(" - words"))
        for segment in tier.segments:
            segment.speaker = speaker
    if any(tier.is_of_words for tier in kept):
        return iter(in_turns(tier.segments for tier in kept))
    return iter(sorted((segment for tier in kept for segment in tier.segments), key=_start))


def _spoken(source: Source, tiers: list[Tier], hidden: frozenset[str]) -> list[Tier]:
    names = [tier.name for tier in tiers]
    kept = [tier for tier in tiers if not tier.describes and tier.name not in hidden]
    if tiers and not kept:
        raise source.error(f"no tier seems to hold the spoken words. {_listing(names)}")
    for tier in tiers:
        # An abbreviation such as REF or POS may also be a speaker's.
        is_short = len(tier.name) <= _ABBREVIATION and tier.name not in hidden
        if is_short and tier.describes and not any(map(tier.lies_within, kept)):
            raise source.error(
                f"the tier {tier.name!r} may or may not be speech. {_listing(names)}"
            )
    # A tier of words mostly repeats a tier of sentences, which has the punctuation.
    whole = [tier for tier in kept if not tier.is_of_words]
    kept = [t for t in kept if not (t.is_of_words and any(map(t.lies_within, whole)))]
    for one, other in combinations(kept, 2):
        if one.speaker and other.speaker and one.speaker != other.speaker:
            continue
        same_speaker = one.speaker is not None and one.speaker == other.speaker
        if same_speaker or (one.lies_within(other) and other.lies_within(one)):
            if one.letters != other.letters:
                raise source.error(
                    f"the tier {other.name!r:.40} ({other.segments[0].text!r:.40}) may be more "
                    f"speech, or may describe {one.name!r:.40} ({one.segments[0].text!r:.40}). "
                    f"{_listing(names)}"
                )
            kept = [tier for tier in kept if tier is not other]
    return kept


def _listing(names: list[str]) -> str:
    shown = ", ".join(f"{name!r:.40}" for name in names[:20])
    return f"The tiers are {shown}. Name those that hold the speech with --tiers."


def _start(segment: Segment) -> float:
    return segment.start or 0.0
