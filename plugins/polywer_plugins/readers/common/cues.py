"""What all caption formats have in common: timed cues of styled text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from polywer.plugin import InputError, Segment, Source, Unspoken, seconds
from polywer_plugins.readers.common import repeats, sounds
from polywer_plugins.readers.common.label_forms import is_lone_name
from polywer_plugins.readers.common.speakers import Speakers
from polywer_plugins.readers.common.timed_words import timed

_TIME = r"(\d{1,4}(?::\d{1,2}){1,2})(?:[.,:](\d{1,6}))?"
TIMING = re.compile(rf"\s*{_TIME}\s*(?:-{{1,3}} ?>|[–—]>|→)\s*{_TIME}(?:\s.*)?")
_BROKEN_TIMING = re.compile(
    r"\s*\d+:\d+[\d:.,]*\s*-+>|\s*\d+:\d\d:\d\d[.,]\d+[\s\d:.,-]*$|.*--> *\d+:\d\d"
)

_CLASSES = r"(?:\.[^\s.<>]+)*"
_VOICE = re.compile(rf"<v{_CLASSES}\s([^<>]+)>", re.IGNORECASE)
_NEXT_VOICE = re.compile(rf"(?<=.)(?=<v{_CLASSES}\s)|(?<=\S) (?=>> |&gt;&gt; )", re.IGNORECASE)
_READING = re.compile(rf"<r[tp]{_CLASSES}>.*?(?:</r[tp]>|(?=</ruby>)|$)", re.IGNORECASE)
# Only known tags go, so that "x < 5 and y > 3" and "<unk>" stay.
_TAG = re.compile(
    rf"</?(?:[bcisuv]|em|strong|ruby|rb|rt|lang|font|span){_CLASSES}\s*>"
    rf"|<(?:font|span)\s[^<>=]*=[^<>]*>|<lang{_CLASSES}\s[\w-]+>|\{{\\[^{{}}]*\}}|\{{/?[biu]\}}"
    r"|\{[yc]:[^{}]{1,12}\}|< ?/ ?[biu] ?>|< [biu] >",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>|\\[Nh]")
_ENTITY = re.compile(r"&(?:\w{2,32}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_WORD = re.compile(r"^[^\W\d_]|\s[^\W\d_]")
_NOT_LATIN = re.compile(r"[^\W\0-\u02ff\u1e00-\u1eff]")
_NEW_SPEAKER = re.compile(r"^(?:>>+|[-–—](?!\s*[\d.,]))\s*")


@dataclass(slots=True)
class Cue:
    """One caption.

    lines: as written. They may be blank.
    speaker: who the format says is speaking, apart from any label in the text.
    words: the times of single words, where the format has them.
    """

    line: int
    start: float | None
    end: float | None
    lines: list[str] = field(default_factory=list)
    speaker: str | None = None
    words: Sequence[Segment] = ()


# A cue, one of its speakers, and that speaker's lines.
_Turn = tuple[Cue, str | None, list[str]]


def timing(source: Source, number: int, line: str) -> Cue | None:
    """The cue that this line starts, if it does."""
    if ":" not in line:
        return None
    if found := TIMING.fullmatch(line):
        start, end = (seconds(f"{found[n]}.{found[n + 1] or 0}") or 0.0 for n in (1, 3))
        return Cue(number, start, end)
    if _BROKEN_TIMING.match(line):
        raise source.error(
            f"the cue's times are broken: {line[:60]!r}. Write them as "
            "00:00:01,000 --> 00:00:02,500.",
            number,
        )
    return None


def in_order(cues: Iterable[Cue]) -> list[Cue]:
    return sorted(cues, key=lambda cue: cue.start or 0.0)


def none_found(source: Source) -> InputError:
    return source.error(
        "there are no subtitle cues in it. If it is plain text, give --input-format text."
    )


def speech(source: Source, cues: Sequence[Cue]) -> Iterator[Segment]:
    """A segment for each cue, or for each speaker or timed word within it."""
    for cue in cues:
        while cue.lines and not cue.lines[-1]:
            cue.lines.pop()
        if any("<v" in line or " >> " in line or " &gt;" in line for line in cue.lines):
            cue.lines = [part for line in cue.lines for part in _NEXT_VOICE.split(line)]
    cues = _without_copies(cues)
    _note_if_out_of_order(source, cues)
    shown = [[plain(line) for line in cue.lines] for cue in cues]
    repeats.blank_out(source, cues, shown)
    turns = list(_turns(source, cues, shown))
    _refuse_two_languages(source, turns)
    spoken = sounds.without_descriptions(source, [lines for _, _, lines in turns])
    if turns and not any(spoken):
        # Captions that tell only of sounds say that there were no words, unlike an empty file.
        yield Segment("", line=cues[0].line)
    for (cue, speaker, _), text in zip(turns, spoken, strict=True):
        if text:
            segment = Segment(text, start=cue.start, end=cue.end, speaker=speaker, line=cue.line)
            # Each speaker's turn is cut by its own copy of the cue's words.
            yield from timed(segment, [word.with_text(word.text) for word in cue.words])


def _without_copies(cues: Sequence[Cue]) -> list[Cue]:
    """A file that was saved twice over, or joined from a stream's pieces, repeats whole cues."""
    first: dict[object, Cue] = {}
    for cue in cues:
        has_length = (cue.end or 0.0) > (cue.start or 0.0)
        first.setdefault(
            (cue.start, cue.end, cue.speaker, *cue.lines) if has_length else id(cue), cue
        )
    return list(first.values())


def _refuse_two_languages(source: Source, turns: Sequence[_Turn]) -> None:
    """Refuses captions that nearly always show a line in Latin letters beside one in others."""
    at_once: dict[object, list[str]] = {}
    if not any(not line.isascii() for _, _, lines in turns for line in lines):
        return
    for cue, _, lines in turns:
        at_once.setdefault((cue.start, cue.end), []).extend(filter(_WORD.search, lines))
    both = [
        lines
        for lines in at_once.values()
        if len(lines) > 1 and 0 < len(list(filter(_NOT_LATIN.search, lines))) < len(lines)
    ]
    if len(both) > 2 and 5 * len(both) >= 4 * len(at_once):
        raise source.error(
            f"its captions seem to be in two languages at once, as in {both[0][0]!r:.50} with "
            f"{both[0][-1]!r:.50}. Keep only the lines that were spoken."
        )


def _note_if_out_of_order(source: Source, cues: Sequence[Cue]) -> None:
    for before, cue in pairwise(cues):
        if cue.start is not None and cue.start < (before.start or 0.0):
            source.note(
                f"the times go back at line {cue.line}. Cues were read in the file's order."
            )
            return


def _turns(source: Source, cues: Sequence[Cue], shown: list[list[str]]) -> Iterator[_Turn]:
    """Each speaker's lines within each cue, without their labels."""
    speakers = Speakers(source, capitals_are_labels=True)
    shown = [[sounds.without_manner(line) for line in lines] for lines in shown]
    names = Counter(lines[0] for lines in shown if len(lines) > 1 and is_lone_name(lines[0]))
    head_the_cues = names.total() >= max(3, 0.9 * len(shown), 3 * len(names))
    if head_the_cues and source.is_unspoken("labels", Unspoken.LIKELY, "lines"):
        for cue, lines in zip(cues, shown, strict=True):
            if len(lines) > 1 and lines[0] in names:
                cue.speaker, lines[0] = lines[0], ""
    for lines in shown:
        for line in lines:
            speakers.observe(line)
    speakers.decide()
    speaker = None
    for cue, lines in zip(cues, shown, strict=True):
        turn: list[str] = []
        for written, line in zip(cue.lines, lines, strict=True):
            voice = _VOICE.search(written) if "<" in written else None
            for label, text in [(plain(voice[1]), line)] if voice else speakers.turns(line):
                name = label if voice else cue.speaker or label or speaker
                if turn and name != speaker:
                    yield cue, speaker, turn
                    turn = []
                speaker = name
                if text:
                    turn.append(text)
        if turn:
            yield cue, speaker, turn
    speakers.report()


def plain(line: str) -> str:
    """A line without its markup."""
    if "<" in line or "{" in line or "\\" in line:
        line = _BREAK.sub(" ", _VOICE.sub(" ", _READING.sub("", line)))
        line = _TAG.sub("", repeats.WORD_TIME.sub("", line))
    if "&" in line:
        from html import unescape

        line = _ENTITY.sub(lambda entity: unescape(entity[0]), line)
    line = line.replace("\u200e", "").replace("\u200f", "")
    return _NEW_SPEAKER.sub("", " ".join(line.split()))
