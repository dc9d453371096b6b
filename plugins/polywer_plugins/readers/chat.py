"""TalkBank's CHAT: the words of the main lines, as they were said.

Repeated and retraced words stay, since they were spoken. Codes, corrections, pauses, events and
omitted words go. A %wor line gives the words their times.
"""

import re
from collections.abc import Iterator

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common.timed_words import timed

_BULLET = re.compile(r"[\x15•](?:[^\x15•\n]*?_)??(\d{1,10})_(\d{1,10})-?[\x15•]")
_SCOPED = re.compile(r"\[[^][]*\]|[\x15•][^\x15•]*[\x15•]|\([\d:.]+\)|↫[^↫]*↫")
# Unintelligible or untranscribed speech, omitted words, events, and other speakers' interjections.
_UNSPOKEN = re.compile(r"(?:xxx|yyy|www)(?:@.*)?$|0(?!\d)|&[=*{}]")
_FRAGMENT = re.compile(r"&\+")
# What follows a word (a form marker, a part of speech), sounds left out, and marks of prosody.
_WITHIN_WORD = re.compile(r"^&[-~+]?|[@$].*|\([^()]*\)|[:^ˈˌ↑↓↗↘→⇗⇘≈≋∙∆∇°▔▁☺⁎⁇∬⌈⌉⌊⌋‹›〔〕‡„≠§↻∾⤇⤆]")
_MARKED = re.compile(r"[^a-zA-Z' .?!,]|xxx|yyy|www")
_LOOSE_MARK = re.compile(r" ([.?!,])(?= |$)")


def read(source: Source) -> Iterator[Segment]:
    utterances: list[tuple[Segment, list[Segment]]] = []
    for number, line in _joined_lines(source):
        name, colon, content = line.partition(":")
        if line.startswith("*") and colon:
            bullets = _BULLET.findall(content)
            start, end = (int(bullets[0][0]), int(bullets[-1][1])) if bullets else (None, None)
            whole = Segment(_spoken(content), speaker=name[1:].strip(), line=number)
            whole.start, whole.end = start and start / 1000, end and end / 1000
            utterances.append((whole, []))
        elif name == "%wor" and utterances:
            pieces = _BULLET.split(content)
            utterances[-1][1].extend(
                Segment(_spoken(text), None, int(start) / 1000, int(end) / 1000)
                for text, start, end in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False)
            )
        elif not line.startswith(("@", "%")):
            raise source.error("a line of CHAT should open with *SPEAKER:, % or @.", number)
    for whole, words in utterances:
        yield from timed(whole, words)


def _joined_lines(source: Source) -> Iterator[tuple[int, str]]:
    """A line that is indented goes on with the one before it."""
    first = 0
    pieces: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        if pieces and not line[0].isspace():
            yield first, " ".join(pieces)
            pieces = []
        first = first if pieces else number
        pieces.append(line.strip())
    if pieces:
        yield first, " ".join(pieces)


def _spoken(content: str) -> str:
    written = _SCOPED.sub(_scoped, content).replace("<", " ").replace(">", " ").split()
    words = [_word(word) if _MARKED.search(word) else word for word in written]
    text = _LOOSE_MARK.sub(r"\1", " ".join(filter(None, words)))
    return text if any(map(str.isalnum, text)) else ""


def _scoped(found: re.Match[str]) -> str:
    """A space in place of a code, but nothing for a pause or stutter, which may be in a word."""
    return "" if found[0][0] in "(↫" else " "


def _word(word: str) -> str:
    if word.startswith("+"):
        # A terminator such as +... or +/? ends in its mark. A linker such as ++ has none.
        return word[-1] if word[-1] in ".?!" else ""
    if _UNSPOKEN.match(word):
        return ""
    said = _WITHIN_WORD.sub("", word).replace("+", " ").replace("_", " ")
    return f"{said}-" if _FRAGMENT.match(word) else said
