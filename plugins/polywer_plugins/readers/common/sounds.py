"""Tells descriptions of sounds in captions from speech, by how they are written."""

import re
from itertools import chain

from polywer.plugin import Source, Unspoken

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


def without_descriptions(source: Source, captions: list[list[str]]) -> list[str]:
    """The speech of each caption, given as its lines."""
    written = ["\n".join(lines) for lines in captions]
    texts = [_SQUARE.sub(" ", text) if _SIGNS.search(text) else text for text in written]
    # Round brackets and capitals may hold speech, so they are recorded as guesses, which are
    # checked against the other transcript.
    unbracketed = [_without_round(text) if _SIGNS.search(text) else text for text in texts]
    if unbracketed != texts and source.is_unspoken("sounds", Unspoken.LIKELY, "round"):
        texts = unbracketed
    in_capitals = _described_in_capitals(list(chain.from_iterable(captions)))
    if in_capitals and source.is_unspoken("sounds", Unspoken.LIKELY, "capitals"):
        texts = ["\n".join(n for n in text.split("\n") if n not in in_capitals) for text in texts]
    if count := sum(map(str.__ne__, written, texts)):
        source.details["sound_descriptions"] = count
    return [
        _tidied(text) if _SIGNS.search(before) else text.replace("\n", " ")
        for before, text in zip(written, texts, strict=True)
    ]


def _tidied(text: str) -> str:
    """Sung words stay, without the notes around them."""
    return " ".join(_MUSIC.sub(" ", text).split()) if any(map(str.isalnum, text)) else ""


def _without_round(text: str) -> str:
    return _ROUND.sub(_unless_described, _STARRED.sub("", text))


def _unless_described(found: re.Match[str]) -> str:
    """Removes a description in round brackets. A sentence, or a part of one, stays."""
    inner, text = found[1], found.string
    words = inner.strip()
    if found[2] or (inner[0].isspace() and inner[-1].isspace()):
        return " "
    is_sentence = words.endswith(("?", "!", "？", "！", "。")) or (
        words.endswith(".") and words[:1].isupper() and not words.isupper()
    )
    is_list_mark = words.isdigit() or (len(words) == 1 and words.isascii())
    if is_sentence or is_list_mark:
        return found[0]
    before = text[max(found.start() - 80, 0) : found.start()].rstrip(" ")
    after = text[found.end() : found.end() + 80].lstrip(" ")
    if after.startswith((",", ";", "、", "，")):
        return found[0]
    if not before.strip() or before.rstrip().endswith(_SENTENCE_ENDS):
        return " "
    fills_line = before.endswith("\n") and after[:1] in ("", "\n")
    return " " if fills_line and not after.lstrip()[:1].islower() else found[0]


def _described_in_capitals(lines: list[str]) -> set[str]:
    """Broadcasters write APPLAUSE on a line of its own, between sentences in small letters."""
    loud = [index for index, line in enumerate(lines) if line.isupper()]
    found: set[str] = set()
    for index in loud if 2 * len(loud) < len(lines) else ():
        line = lines[index]
        before = lines[index - 1] if index else "."
        after = lines[index + 1] if index + 1 < len(lines) else ""
        is_bare = len(line) >= _SHORTEST_IN_CAPITALS and _CAPITALS.fullmatch(line)
        goes_on = after[:1].islower() or (after.isupper() and not _CAPITALS.fullmatch(after))
        if is_bare and not goes_on and (before.endswith(_SENTENCE_ENDS) or before in found):
            found.add(line)
    is_punctuated = any(line.endswith((".", "?", "!")) for line in lines)
    return found if is_punctuated else set()
