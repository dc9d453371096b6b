"""Tells descriptions of sounds in captions from speech, by how they are written."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from polywer.plugin import Source

_SIGNS = re.compile(r"[\[(（【［♪♫♬♩#*]")
# A mark for speech that could not be made out is no sound. The locale decides what it allows.
_SQUARE = re.compile(r"[\[【［](?!(?i:inaudible|unintelligible))[^][【】［］]{0,200}[\]】］]:?")
_ROUND = re.compile(r"[(（]([^()（）]{1,200})[)）]([:：]?)")
_STARRED = re.compile(r"^\*[^*\n]{1,80}\*$", re.MULTILINE)
_MUSIC = re.compile(r"[♪♫♬♩]+|^#+(?= |$)|(?<= )#+$", re.MULTILINE)
_MANNER = re.compile(r"^([^a-z(\[]{1,40}?) ?[(\[][^][()]{1,60}[)\]] ?:")
_CAPITALS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_SENTENCE_ENDS = tuple('.!?…:"”»)]♪-–—。！？」')
_SHORTEST_IN_CAPITALS = 5  # shorter words in capitals are mostly abbreviations


def without_manner(line: str) -> str:
    """Turns the label "ANA (whispering):" into "ANA:"."""
    found = _MANNER.match(line) if "):" in line or "]:" in line else None
    return f"{found[1]}:{line[found.end() :]}" if found and found[1].isupper() else line


def without_descriptions(source: Source, captions: list[list[str]]) -> Iterator[str]:
    """The speech of each caption, given as its lines."""
    in_capitals = _described_in_capitals(list(chain.from_iterable(captions)))
    count = 0
    for lines in captions:
        text = "\n".join([line for line in lines if line not in in_capitals])
        if _SIGNS.search(text):
            text = _STARRED.sub("", _SQUARE.sub(" ", text))
            text = _MUSIC.sub(" ", _ROUND.sub(_unless_described, text))
            text = " ".join(text.split())
            if not any(map(str.isalnum, text)):
                text = ""
        text = text.replace("\n", " ")
        count += text != " ".join(lines)
        yield text
    if count:
        source.details["sound_descriptions"] = count
    if in_capitals:
        examples = ", ".join(map(repr, in_capitals[:3]))
        source.note(f"lines in capitals, such as {examples}, describe sounds and were not scored.")


def _unless_described(found: re.Match[str]) -> str:
    """Round brackets hold speech if they are part of a sentence, or hold one."""
    inner, text = found[1], found.string
    words = inner.strip()
    if found[2] or (inner[0].isspace() and inner[-1].isspace()):
        return " "
    is_sentence = words.endswith(("?", "!", "？", "！", "。")) or (
        words.endswith(".") and words[0].isupper() and not words.isupper()
    )
    if is_sentence or len(words) < 2 - (not words.isascii()) or words.isdigit():
        return found[0]
    before = text[max(found.start() - 80, 0) : found.start()].rstrip(" ")
    after = text[found.end() : found.end() + 80].lstrip(" ")
    if after.startswith((",", ";", "、", "，")):
        return found[0]
    if not before.strip() or before.rstrip().endswith(_SENTENCE_ENDS):
        return " "
    fills_line = before.endswith("\n") and after[:1] in ("", "\n")
    return " " if fills_line and not after.lstrip()[:1].islower() else found[0]


def _described_in_capitals(lines: list[str]) -> list[str]:
    """Broadcasters write APPLAUSE on a line of its own, between sentences in small letters."""
    loud = [index for index, line in enumerate(lines) if line.isupper()]
    found: Counter[str] = Counter()
    for index in loud if 2 * len(loud) < len(lines) else ():
        line = lines[index]
        before = lines[index - 1] if index else "."
        after = lines[index + 1] if index + 1 < len(lines) else ""
        is_bare = len(line) >= _SHORTEST_IN_CAPITALS and _CAPITALS.fullmatch(line)
        goes_on = after[:1].islower() or (after.isupper() and not _CAPITALS.fullmatch(after))
        if is_bare and not goes_on and (before.endswith(_SENTENCE_ENDS) or before in found):
            found[line] += 1
    is_punctuated = any(line.endswith((".", "?", "!")) for line in lines)
    return [line for line, _ in found.most_common(1000)] if is_punctuated else []
