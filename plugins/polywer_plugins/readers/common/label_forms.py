"""The ways in which one line may name its speaker. `speakers` judges whether it does."""

import re
from functools import lru_cache

# As transcription tools write it, in the language of their interface.
_SPEAKER = (
    "(?:unknown[ _])?speaker|spk|sprecher|spreker|locuteur|hablante|falante|pembicara|спикер"
    "|говорящий|说话人|說話人|发言人|話者|スピーカー|화자|참석자|ผู้พูด|المتحدث|वक्ता"
)
_NUMBERED = rf"(?i:{_SPEAKER})(?:[ _#-]?\d{{1,3}}|(?:[ _#-]|(?<![A-Z]))[A-Z])"
NUMBERED_SPEAKER = re.compile(_NUMBERED)
_NUMBERED_LABEL = re.compile(
    rf"\s*(?:>>\s*)?(?:[\[(]({_NUMBERED})[\])]\s*[:：]?|({_NUMBERED})(?:\s*[:：\t]|\s+[-–—] |\s*$))"
)
_LABEL = re.compile(
    r"\s*(?:>>\s*)?\[?([^\W\d_][^:：\[\]!?\"“”，。、;]{0,59}?)\]? *(?::(?![\d/\\:])|：|\t)"
)
# In a video call, a name is whatever its owner typed, or a telephone number.
_ANY_LABEL = re.compile(r"\s*(?:>>\s*)?([^:：\[\]!?\"“”]{2,60}?)(?:: |：)\s*(?=\S)")
# Weak forms: sounds, asides and plain speech are written in these ways too.
_WEAK_LABEL = re.compile(
    r"\s*(?:>>\s*)?(?:\[([^][]{1,40})\]|\(([^()]{1,40})\)|<([^<>]{1,40})>"
    r"|[{【（〔〈《＜［]([^}】）〕〉》＞］]{1,20})[}】）〕〉》＞］][:：]?|([^\W\d_]{1,8})(?=「.*」\s*$)"
    r"|[○◯](\w{1,12})\s|([^\W\d_]{2,8})）"
    rf"|(?P<dashed>[^\W\d_][\w .'’-]{{0,39}}?) [-–—] |({_NUMBERED})\s"
    r"|([^\W\d_a-z][^\W\d]{0,11}[_ ]?\d\d?)\s|([A-Z]{2,20})\s(?=.*[a-z]))\s*(?=\S)"
)
_MAY_HOLD_LABELS = re.compile(r"[:：\])】]")
_END_OF_NUMBERED = re.compile(r"[\dA-Z](?: ?[:：]|[\])])")
# Where another speaker's label may start within a line.
_NEXT_NUMBERED = re.compile(
    rf"(?<![a-zA-Z_\[(])(?<![uU]nknown )(?![a-z]+ )(?=[\[(]{_NUMBERED}[\])]|{_NUMBERED} ?[:：])"
)
_NEXT_NAME = re.compile(
    r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b[DM][rs]\.)(?<!\bMrs\.) (?=[^\W\d_][^:：.!?,]{0,30}:\s)"
    r"|(?<=[。！？])(?=[^\W\d_]\w{0,7}[:：])"
)
_NEXT_BRACKET = re.compile(r"(?<=[^\s>])\s*(?=\[[^][]{1,20}\] |【[^】]{1,20}】)")
_NEXT_WORD = re.compile(r" (?=[^\W\d_a-z]\w{0,20}[:：]\s)")
# These words often come before a colon, and are nobody's name.
HEADING = re.compile(
    "note|warning|caution|attention|important|reminder|remember|notice|danger|alert|tip|hint"
    "|example|update|correction|summary|first|second|third|finally",
    re.IGNORECASE,
)
_QUESTION_OR_ANSWER = re.compile(r"\s*([QA])\.\s(?!\s*\w+:\s*$)")  # "Q. Lind:" is a name
_AFFILIATION = re.compile(r"\s*\([^()]*\)$")


@lru_cache(maxsize=1024)
def is_name(text: str) -> bool:
    """Whether a text is written as names are: short, and capitalized where the script has case."""
    words = _AFFILIATION.sub("", text).split()
    if not 0 < len(words) <= 5 or not words[0][0].isalpha() or words[0].endswith(","):
        return False
    if text.lower() == text.upper():
        return len(words) <= 3 and len(text) <= (12 if len(words) == 1 else 24)
    inner = [word for word in words[1:-1] if len(word) > 3]  # not "van" or "de"
    return not any(word.islower() for word in (words[0], *inner, words[-1]))


def is_lone_name(text: str) -> bool:
    """Whether a whole line may be a name."""
    is_unpunctuated = text[-1:].isalnum() or text.endswith(")")
    return is_unpunctuated and len(text) < 60 and ":" not in text and is_name(text)


def any_label_of(line: str) -> tuple[str, str] | None:
    """As `label_of`, for anything short before a colon."""
    found = _ANY_LABEL.match(line) if ":" in line or "：" in line else None
    return (found[1], line[found.end() :].strip()) if found else None


def cut_at_labels(line: str, *, within: bool = False) -> list[str]:
    """A line, cut before each place where a label may stand. `within` cuts sentences too."""
    if not _MAY_HOLD_LABELS.search(line):
        return [line]
    if _END_OF_NUMBERED.search(line):
        pieces = [piece for piece in _NEXT_NUMBERED.split(line) if piece.strip(" >")]
        if len(pieces) > 1:
            return pieces
    found = label_of(line)
    if not found or not found[1]:
        return _NEXT_BRACKET.split(line) if line.lstrip().startswith(("[", "【")) else [line]
    if not _MAY_HOLD_LABELS.search(found[1]):
        return [line]
    pieces = _NEXT_NAME.split(found[1])
    if within:
        pieces = [part for piece in pieces for part in _cut_within(piece)]
    pieces[0] = line[: line.rindex(found[1])] + pieces[0]
    return pieces


def _cut_within(piece: str) -> list[str]:
    found = label_of(piece)
    words = found[1] if found and found[1] and is_name(found[0]) else piece
    first, *rest = _NEXT_WORD.split(words)
    return [piece[: piece.rindex(words)] + first, *rest]


@lru_cache(maxsize=256)
def label_of(line: str) -> tuple[str, str] | None:
    """The name that a line starts with, before a colon or a tab, and the words after it."""
    if found := _NUMBERED_LABEL.match(line):
        return found[1] or found[2], line[found.end() :].strip()
    if found := _QUESTION_OR_ANSWER.match(line):
        return found[1], line[found.end() :].strip()
    if (":" in line or "：" in line or "\t" in line) and (found := _LABEL.match(line)):
        name = found[1]
        if is_name(name) or (name[0].islower() and len(name.split()) <= 3):
            return name, line[found.end() :].strip()
    return None


def weak_label_of(line: str) -> tuple[str, str] | None:
    """As `label_of`, for a name in brackets, before a dash, or with a number."""
    found = _WEAK_LABEL.match(line)
    if not found:
        return None
    name = found[found.lastindex or 0]
    is_role = name.isidentifier() and name != found["dashed"] and not line.lstrip().startswith("(")
    if not (is_name(name) or is_numbered_speaker(name) or is_role):
        return None
    words = line[found.end() :]
    is_restart = name == found["dashed"] and words.lower().startswith(f"{name.lower()} ")
    return None if is_restart else (name, words)


@lru_cache(maxsize=1024)
def is_numbered_speaker(name: str) -> bool:
    return NUMBERED_SPEAKER.fullmatch(name) is not None


def names_within(words: str) -> list[str]:
    """The capitalized words before a colon, in the middle of a text."""
    later = map(label_of, _NEXT_WORD.split(words)[1:]) if ":" in words or "：" in words else ()
    return [found[0] for found in later if found]
