"""Tells descriptions of sounds in captions from speech, by how they are written."""

import re
from collections import Counter
from itertools import chain

from polywer.plugin import Source, Unspoken
from polywer_plugins.readers.common.timed_words import needs_space

_SIGNS = re.compile(r"[\[(（【［♪♫♬♩#*]")
# A mark for speech that could not be made out is no sound. The locale decides what it allows.
_SQUARE = re.compile(r"[\[【［](?!(?i:inaudible|unintelligible))[^][【】［］]{0,200}[\]】］]:?")
_ROUND = re.compile(
    r"[(（](?P<inner>[^()（）]{1,200})[)）](?P<colon>[:：]?)|^\*[^*\n]{1,80}\*$", re.MULTILINE
)
# A description is in the third person, so "I" and "you" show that brackets hold a whisper. Words
# that mean something else in another language, such as "i", "je" and "du", are not listed.
_PERSONAL = (
    r"(?i)\b(?:(?:i|we|j)['’]|(?:you|your|me|my|don['’]t|let['’]s|ich|dich|mich|wir|tu|vous|nous"
    r"|moi|toi|yo|tú|usted|você|io|ik|jij|я|ты|мы|вы|меня|тебя|أنا|أنت|나는|내가|너는|네가)\b)"
    r"|(?<![自忘迷])[我你您]|あなた|मैं|मुझे|तुम"
)
_QUOTED = r"[\"“„«「『《].*[\"”“»」』》]"
_MUSIC = re.compile(r"[♪♫♬♩]+|^#+(?= |$)|(?<= )#+$", re.MULTILINE)
_MANNER = re.compile(r"^([^a-z(\[]{1,40}?) ?[(\[][^][()]{1,60}[)\]] ?:")
_CAPITALS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_SENTENCE_ENDS = tuple('.!?…:"”»)]♪-–—。！？」')
_MOST_WEIGHED_ALONE = 12  # each one has the file read again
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
    texts = _without_round(source, texts)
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


def _without_round(source: Source, texts: list[str]) -> list[str]:
    """Removes descriptions in round brackets or between stars."""
    found = (each for text in texts for each in _ROUND.finditer(text))
    times = Counter(each[0] for each in found if _may_be_description(each))
    # A phrase that comes only once may be a whisper among descriptions, so it is weighed alone.
    phrases = [text for text in times if times[text] == 1 and _is_phrase(text[1:-1])]
    groups = {text: text if len(phrases) <= _MOST_WEIGHED_ALONE else "phrases" for text in phrases}

    def unless_spoken(each: re.Match[str]) -> str:
        group = groups.get(each[0], "round")
        if _may_be_description(each) and source.is_unspoken("sounds", Unspoken.LIKELY, group):
            return " "
        return each[0]

    return [_ROUND.sub(unless_spoken, text) for text in texts] if times else texts


def _is_phrase(text: str) -> bool:
    """Whether it has several words and is not in capitals, or several characters of CJK or Thai."""
    is_unspaced = len(text) > 3 and not needs_space(text[0], text[1])
    return (" " in text.strip() or is_unspaced) and not text.isupper()


def _may_be_description(found: re.Match[str]) -> bool:
    """False for a sentence, or a part of one."""
    inner, text = found["inner"], found.string
    if inner is None or found["colon"] or (inner[0].isspace() and inner[-1].isspace()):
        return True
    words = inner.strip()
    is_sentence = words.endswith(("?", "!", "？", "！", "。")) or (
        words.endswith(".") and words[:1].isupper() and not words.isupper()
    )
    is_list_mark = words.isdigit() or (len(words) == 1 and words.isascii())
    # Quotation marks hold the title of a song that is playing.
    is_personal = len(words) > 2 and re.search(_PERSONAL, re.sub(_QUOTED, "", words))
    if is_sentence or is_list_mark or is_personal:
        return False
    before = text[max(found.start() - 80, 0) : found.start()].rstrip(" ")
    after = text[found.end() : found.end() + 80].lstrip(" ")
    if after.startswith((",", ";", "、", "，")):
        return False
    if not before.strip() or before.rstrip().endswith(_SENTENCE_ENDS):
        return True
    fills_line = before.endswith("\n") and after[:1] in ("", "\n")
    return fills_line and not after.lstrip()[:1].islower()


def _described_in_capitals(lines: list[str]) -> set[str]:
    """Broadcasters write APPLAUSE on a line of its own, between sentences in small letters."""
    capitalized = [index for index, line in enumerate(lines) if line.isupper()]
    found: set[str] = set()
    if 2 * len(capitalized) >= len(lines) or not any(
        line.endswith((".", "?", "!")) for line in lines
    ):
        return found
    for index in capitalized:
        line = lines[index]
        before = lines[index - 1] if index else "."
        after = lines[index + 1] if index + 1 < len(lines) else ""
        is_bare = len(line) >= _SHORTEST_IN_CAPITALS and _CAPITALS.fullmatch(line)
        goes_on = after[:1].islower() or (after.isupper() and not _CAPITALS.fullmatch(after))
        if is_bare and not goes_on and (before.endswith(_SENTENCE_ENDS) or before in found):
            found.add(line)
    return found
