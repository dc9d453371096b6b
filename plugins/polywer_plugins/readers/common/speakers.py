"""Tell speaker labels, as in "Alice: hello", from words that happen to precede a colon."""

import re
from collections import Counter
from functools import lru_cache

from polywer.plugin import Source, Unspoken

# As transcription tools write it, in the language of their interface.
_SPEAKER = (
    "(?:unknown[ _])?speaker|spk|sprecher|spreker|locuteur|hablante|falante|pembicara|спикер"
    "|говорящий|说话人|說話人|发言人|話者|スピーカー|화자|참석자|ผู้พูด|المتحدث|वक्ता"
)
_NUMBERED = rf"(?i:{_SPEAKER})[ _#-]?(?:\d{{1,3}}|[A-Z])"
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
    r"|[{【（〔〈《＜［]([^}】）〕〉》＞］]{1,20})[}】）〕〉》＞］][:：]?|([^\W\d_]{1,8})(?=「.*」\s*$)"
    rf"|(?P<dashed>[^\W\d_][\w .'’-]{{0,39}}?) [-–—] |({_NUMBERED})\s"
    r"|([^\W\d_a-z][^\W\d]{0,11}[_ ]?\d\d?)\s|([A-Z]{2,20})\s(?=.*[a-z]))\s*(?=\S)"
)
_MAY_HOLD_LABELS = re.compile(r"[:：\])】]")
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
_HEADING = re.compile(
    "note|warning|caution|attention|important|reminder|remember|notice|danger|alert|tip|hint"
    "|example|update|correction|summary|first|second|third|finally",
    re.IGNORECASE,
)
_MOST_SPEAKERS = 6
_TITLE_LINES = 12
_QUESTION_OR_ANSWER = re.compile(r"\s*([QA])\.\s")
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


def mostly_recur(names: Counter[str]) -> bool:
    return 2 * sum(count for count in names.values() if count > 1) > names.total()


class Speakers:
    """Shown every line with `observe`, it can then `split` each, or cut it into `turns`.

    One line proves nothing, so names count as labels only where the whole file uses them so.
    """

    def __init__(self, source: Source, *, capitals_are_labels: bool = False) -> None:
        self._source = source
        self._capitals_are_labels = capitals_are_labels
        self._seen: Counter[str] = Counter()
        self._faint: Counter[str] = Counter()
        self._within: Counter[str] = Counter()  # in the middle of a sentence
        self._first_words: Counter[str] = Counter()
        self._unmarked = False
        self._odd: set[str] = set()
        self._lines = self._timed = self._timed_labels = self._alone = self._numbered = 0
        self._first = 0
        self._labels: set[str] | None = None
        self._faint_labels = False
        self._removed: Counter[str] = Counter()

    def observe(self, line: str, *, timed: bool = False) -> None:
        if not line.strip():
            return
        self._timed += timed
        if len(self._first_words) <= _MOST_SPEAKERS:
            first, *words = line.split(None, 1)
            self._first_words[first if words and first.isalpha() else ""] += 1
        for piece in _pieces(line):
            self._lines += 1
            if found := _candidate(piece):
                self._count(*found, timed=timed)
                timed = False
            elif faint := _faint_candidate(piece):
                self._faint[faint[0]] += 1

    def decide(self) -> set[str]:
        """The names that are labels, besides numbered speakers. Call it after the last line."""
        if self._labels is None:
            self._labels = set()
            for group, (names, likelihood) in self._groups().items():
                # One stray colon in a long text raises no question.
                count = sum(self._seen[name] + self._within[name] for name in names)
                is_stray = likelihood == Unspoken.UNLIKELY and count < min(3, self._lines / 10)
                if names and not is_stray and self._source.is_unspoken("labels", likelihood, group):
                    self._labels.update(names)
            if (faint := self._faint_likelihood()) is not None:
                self._faint_labels = self._source.is_unspoken("labels", faint, "faint")
            elif self._may_be_unmarked():
                self._unmarked = self._source.is_unspoken("labels", Unspoken.SLIGHT, "unmarked")
        return self._labels

    def heads(self, line: str) -> tuple[str, str] | None:
        """The label that the line starts with, if it does, and the rest."""
        labels = self.decide()
        found = _candidate(line) if labels or self._numbered else None
        if found and (found[0] in labels or _numbered(found[0])):
            return found
        if self._unmarked and len(parts := line.split(None, 1)) > 1:
            return parts[0], parts[1]
        return _faint_candidate(line) if self._faint_labels else None

    def split(self, line: str) -> tuple[str | None, str]:
        """The line's speaker, if it names one, and its words."""
        turns = self.turns(line)
        return turns[0][0], " ".join(text for _, text in turns)

    def turns(self, line: str) -> list[tuple[str | None, str]]:
        """Each speaker that the line names, with their words. The first may be None."""
        turns: list[tuple[str | None, str]] = []
        for piece in _pieces(line, within=True) if self._has_labels() else [line]:
            if found := self.heads(piece):
                self.removed(found[0])
                turns.append(found)
            elif turns:
                turns[-1] = turns[-1][0], f"{turns[-1][1]} {piece}".strip()
            else:
                turns.append((None, piece))
        if len(turns) > 1:
            self._source.details["labels_within_lines"] = True
        return turns

    def _has_labels(self) -> bool:
        return bool(self.decide() or self._numbered or self._faint_labels)

    def removed(self, label: str) -> None:
        self._removed[label] += 1

    def report(self) -> None:
        """Records how many labels were removed since the last report."""
        if self._removed:
            self._source.details["speaker_labels"] = self._removed.total()
        self._removed.clear()

    def _count(self, name: str, words: str, *, timed: bool) -> None:
        self._first = self._first or self._lines
        self._timed_labels += timed
        self._alone += not words
        if _numbered(name):
            self._numbered += 1
        else:
            self._seen[name] += 1
        # As "ben li" or "he said": a label only where all the other lines have labels.
        if not (is_name(name) or name.isidentifier() or _numbered(name)):
            self._odd.add(name)
        if ":" in words or "：" in words:
            later = map(_candidate, _NEXT_WORD.split(words)[1:])
            self._within.update(found[0] for found in later if found)

    def _groups(self) -> dict[str, tuple[list[str], Unspoken]]:
        """The names in groups that are decided apart, each with how likely they are labels."""
        on_every_line = self._seen.total() + self._numbered == self._lines
        headings = [name for name in self._seen if _HEADING.fullmatch(name)]
        names = Counter(
            {
                name: count + self._within[name]
                for name, count in self._seen.items()
                if name not in headings
                and (on_every_line or name not in self._odd)
                and (on_every_line or is_name(name) or count > 1 or self._timed_labels > 1)
            }
        )
        capitals = [name for name in self._seen if self._capitals_are_labels and name.isupper()]
        likelihood = self._likelihood(names, on_every_line=on_every_line)
        rest = [name for name in names if name not in capitals]
        once = [name for name in rest if names[name] == 1 and likelihood == Unspoken.LIKELY]
        within = [name for name in self._within if name not in self._seen and not _numbered(name)]
        return {
            "capitals": (capitals, Unspoken.LIKELY),
            "": ([name for name in rest if name not in once], likelihood),
            # Among speakers who recur, a name that heads one line may be a word after all.
            **(
                {f"only {name}": ([name], likelihood) for name in once}
                if len(once) <= _MOST_SPEAKERS
                else {"once": (once, likelihood)}
            ),
            "headings": (
                headings if sum(self._seen[name] for name in headings) > 1 else [],
                Unspoken.UNLIKELY,
            ),
            "within": (within if self._lines == 1 else [], Unspoken.SLIGHT),
        }

    def _likelihood(self, names: Counter[str], *, on_every_line: bool) -> Unspoken:
        counts = [count for name, count in names.items() if name not in self._odd]
        labelled = sum(counts) + self._numbered
        recurring = [count for count in counts if count > 1]
        is_cast = len(recurring) >= 2 and 50 * labelled >= self._lines
        if (
            (self._timed_labels >= 2 and 3 * self._timed_labels >= 2 * self._timed)
            or self._timed_labels == self._lines
            or (recurring and 2 * labelled >= self._lines - min(self._first - 1, _TITLE_LINES))
            or (is_cast and 5 * (sum(recurring) + self._numbered) >= 4 * labelled)
            or (labelled >= 2 and on_every_line and all(len(name) == 1 for name in names))
        ):
            return Unspoken.LIKELY
        if labelled < 2:
            return Unspoken.UNLIKELY
        if on_every_line or 2 * self._alone > labelled or self._numbered > sum(counts):
            return Unspoken.PROBABLE
        if self._first == 1 and (is_cast or 10 * labelled >= self._lines):
            mostly_recurring = 2 * sum(recurring) > labelled
            return Unspoken.PROBABLE if mostly_recurring else Unspoken.POSSIBLE
        return Unspoken.SLIGHT if labelled > 2 else Unspoken.UNLIKELY

    def _may_be_unmarked(self) -> bool:
        """Whether every line starts with one of a few words, as in "Ana hello there"."""
        words = self._first_words
        is_cast = 1 < len(words) <= _MOST_SPEAKERS and "" not in words
        return is_cast and words.total() > 3 and mostly_recur(words) and not self._seen

    def _faint_likelihood(self) -> Unspoken | None:
        names = self._faint
        if len(names) < 2 or 2 * names.total() < self._lines:
            return None
        if mostly_recur(names):
            return Unspoken.LIKELY
        return Unspoken.POSSIBLE if names.total() == self._lines else None


def _pieces(line: str, *, within: bool = False) -> list[str]:
    """A line, cut before each place where a label may stand. `within` cuts sentences too."""
    if not _MAY_HOLD_LABELS.search(line):
        return [line]
    pieces = [piece for piece in _NEXT_NUMBERED.split(line) if piece.strip(" >")] or [line]
    if len(pieces) > 1:
        return pieces
    found = _candidate(line)
    if not found or not found[1]:
        return _NEXT_BRACKET.split(line) if line.lstrip().startswith(("[", "【")) else [line]
    pieces = _NEXT_NAME.split(found[1])
    if within:
        pieces = [part for piece in pieces for part in _cut_within(piece)]
    pieces[0] = line[: line.rindex(found[1])] + pieces[0]
    return pieces


def _cut_within(piece: str) -> list[str]:
    found = _candidate(piece)
    words = found[1] if found and found[1] and is_name(found[0]) else piece
    first, *rest = _NEXT_WORD.split(words)
    return [piece[: piece.rindex(words)] + first, *rest]


def _candidate(line: str) -> tuple[str, str] | None:
    if found := _NUMBERED_LABEL.match(line):
        return found[1] or found[2], line[found.end() :].strip()
    # "Q. Lind:" is a name.
    if (found := _QUESTION_OR_ANSWER.match(line)) and not re.match(
        r"\w+:$", line[found.end() :].strip()
    ):
        return found[1], line[found.end() :].strip()
    if (":" in line or "：" in line or "\t" in line) and (found := _LABEL.match(line)):
        name = found[1]
        if is_name(name) or (name[0].islower() and len(name.split()) <= 3):
            return name, line[found.end() :].strip()
    return None


def _faint_candidate(line: str) -> tuple[str, str] | None:
    found = _FAINT_LABEL.match(line)
    name = found[found.lastindex or 0] if found else ""
    if not found:
        return None
    is_role = name.isidentifier() and name != found["dashed"] and not line.lstrip().startswith("(")
    if not (is_name(name) or _numbered(name) or is_role):
        return None
    words = line[found.end() :]
    is_restart = name == found["dashed"] and words.lower().startswith(f"{name.lower()} ")
    return None if is_restart else (name, words)


def _numbered(name: str) -> bool:
    return NUMBERED_SPEAKER.fullmatch(name) is not None
