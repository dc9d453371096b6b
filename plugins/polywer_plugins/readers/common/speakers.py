"""Tell speaker labels, as in "Alice: hello", from words that happen to precede a colon."""

import re
from collections import Counter
from functools import cached_property, lru_cache

from polywer.plugin import Source

_NUMBERED = r"(?i:(?:unknown[ _])?speaker|spk)[ _#-]?(?:\d{1,3}|[A-Z])"
NUMBERED_SPEAKER = re.compile(_NUMBERED)
_NUMBERED_LABEL = re.compile(
    rf"\s*(?:>>\s*)?(?:[\[(]({_NUMBERED})[\])]\s*[:：]?|({_NUMBERED})(?:\s*[:：\t]|\s+[-–—] |\s*$))"
)
_LABEL = re.compile(
    r"\s*(?:>>\s*)?\[?([^\W\d_][^:：\[\]!?\"“”，。、;]{0,59}?)\]? *(?::(?![\d/\\:])|：|\t)"
)
# Sounds, asides and plain speech are written in these ways too.
_FAINT_LABEL = re.compile(
    r"\s*(?:>>\s*)?(?:\[([^][]{1,40})\]|\(([^()]{1,40})\)|<([^<>]{1,40})>"
    rf"|(?P<dashed>[^\W\d_][\w .'’-]{{0,39}}?) [-–—] |({_NUMBERED}) )\s*(?=\S)"
)
_QUESTION_OR_ANSWER = re.compile(r"\s*([QA])\.\s")
_AFFILIATION = re.compile(r"\s*\([^()]*\)$")
_OPENING_LINES = 10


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


def mostly_recur(names: Counter[str]) -> bool:
    return 2 * sum(count for count in names.values() if count > 1) > names.total()


class Speakers:
    """Shown every line with `observe`, it can then `split` each.

    One line proves nothing, so names count as labels only where the whole file uses them so.
    """

    def __init__(self, source: Source, *, capitals_are_labels: bool = False) -> None:
        self._source = source
        self._capitals_are_labels = capitals_are_labels
        self._seen: Counter[str] = Counter()
        self._faint: Counter[str] = Counter()
        self._lines = self._timed = self._timed_labels = self._first = self._unlikely = 0
        self._removed: Counter[str] = Counter()

    def observe(self, line: str, *, timed: bool = False) -> None:
        if not line.strip() or self._source.keeps_labels:
            return
        self._lines += 1
        self._timed += timed
        found = _candidate(line)
        if found and _is_unlikely(found[0]):
            self._unlikely += 1
        elif found:
            self._seen[found[0]] += 1
            self._timed_labels += timed
            self._first = self._first or self._lines
        elif faint := _faint_candidate(line):
            self._faint[faint[0]] += 1

    def split(self, line: str) -> tuple[str | None, str]:
        """The line's speaker, if it names one, and its words."""
        found = _candidate(line) if self._seen else None
        if found is None or not self._is_label(found[0]):
            found = _faint_candidate(line) if self._has_faint_labels else None
        if found is None:
            return None, line
        self.removed(found[0])
        return found

    def removed(self, label: str) -> None:
        self._removed[label] += 1

    def report(self) -> None:
        source = self._source
        if self._removed:
            source.details["speaker_labels"] = self._removed.total()
        # The rarest are the likeliest to be words.
        rarest = [name for name, _ in self._removed.most_common()[::-1]]
        names = [name for name in rarest if not _numbered(name) or name in self._faint]
        if names:
            source.note(
                f"{_some(names)} taken as speaker labels, and not scored. If they were spoken, "
                "remove their punctuation, or for plain text give --input-format verbatim.",
                topic="labels",
            )
        kept = [name for name in self._seen if name not in self._removed and is_name(name)]
        if kept and self._first == 1:
            source.note(f"{_some(kept)} scored as speech. If they are labels, remove them.")

    def _is_label(self, name: str) -> bool:
        if _numbered(name) or (self._capitals_are_labels and name.isupper()):
            return True
        return self._has_labels and (is_name(name) or self._seen[name] > 1 or self._on_every_line)

    @cached_property
    def _has_faint_labels(self) -> bool:
        names = self._faint
        return len(names) > 1 and 2 * names.total() >= self._lines and mostly_recur(names)

    @cached_property
    def _on_every_line(self) -> bool:
        return self._seen.total() + self._unlikely == self._lines

    @cached_property
    def _has_labels(self) -> bool:
        counts = [count for name, count in self._seen.items() if is_name(name) or count > 1]
        labelled, recurring = sum(counts), sum(count for count in counts if count > 1)
        recurring_names = sum(count > 1 for count in counts)
        if self._first > _OPENING_LINES:
            return False
        return (
            (labelled >= 2 and self._on_every_line)
            or (self._timed_labels >= 2 and 3 * self._timed_labels >= 2 * self._timed)
            or self._timed_labels == self._lines
            or (recurring > 0 and 2 * labelled >= self._lines)
            or (recurring_names >= 2 and 2 * recurring > labelled and 50 * labelled >= self._lines)
        )


def _candidate(line: str) -> tuple[str, str] | None:
    if found := _NUMBERED_LABEL.match(line):
        return found[1] or found[2], line[found.end() :].strip()
    if found := _QUESTION_OR_ANSWER.match(line):
        return found[1], line[found.end() :].strip()
    if (":" in line or "：" in line or "\t" in line) and (found := _LABEL.match(line)):
        name = found[1]
        if is_name(name) or (name[0].islower() and len(name.split()) <= 3):
            return name, line[found.end() :].strip()
    return None


def _faint_candidate(line: str) -> tuple[str, str] | None:
    found = _FAINT_LABEL.match(line)
    name = found[found.lastindex or 0] if found else ""
    if not found or not (is_name(name) or _numbered(name)):
        return None
    words = line[found.end() :]
    is_restart = name == found["dashed"] and words.lower().startswith(f"{name.lower()} ")
    return None if is_restart else (name, words)


def _is_unlikely(name: str) -> bool:
    """As "ben li" or "he said": a label only where all the other lines have labels."""
    return not (is_name(name) or name.isidentifier() or _numbered(name))


def _numbered(name: str) -> bool:
    return NUMBERED_SPEAKER.fullmatch(name) is not None


def _some(names: list[str]) -> str:
    shown = ", ".join(map(repr, names[:4]))
    more = f" and {len(names) - 4} more" if len(names) > 4 else ""
    return f"{shown}{more} {'was' if len(names) == 1 else 'were'}"
