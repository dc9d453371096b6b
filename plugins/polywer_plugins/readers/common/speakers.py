"""Tell speaker labels, as in "Alice: hello", from words that happen to precede a colon."""

from collections import Counter

from polywer.plugin import Source, Unspoken
from polywer_plugins.readers.common.label_forms import (
    HEADING,
    faint_label,
    is_name,
    is_numbered,
    label_of,
    names_within,
    pieces_of,
)

_MOST_SPEAKERS = 6
_TITLE_LINES = 12


def mostly_recur(names: Counter[str]) -> bool:
    return 2 * sum(count for count in names.values() if count > 1) > names.total()


class Speakers:
    """Shown every line with `observe`, it can then `split` each, or cut it into `turns`.

    One line proves nothing, so names count as labels only where the whole file uses them so.
    """

    def __init__(self, source: Source, *, capitals_are_labels: bool = False) -> None:
        self._source = source
        self._capitals_are_labels = capitals_are_labels
        # How often each name was seen: before a colon, in a fainter form, and in mid-sentence.
        self._seen: Counter[str] = Counter()
        self._faint: Counter[str] = Counter()
        self._within: Counter[str] = Counter()
        self._first_words: Counter[str] = Counter()
        self._odd: set[str] = set()  # those that are not written as names are
        # Counts of lines: all, timed, timed and labelled, with only a label, with "Speaker 1".
        self._lines = self._timed = self._timed_labels = self._alone = self._numbered = 0
        self._first = 0  # the first labelled one
        self._has_cuts = False
        # What `decide` has found to be labels.
        self._labels: set[str] | None = None
        self._faint_labels = self._unmarked = False
        self._removed: Counter[str] = Counter()

    def observe(self, line: str, *, timed: bool = False) -> None:
        if not line.strip():
            return
        self._timed += timed
        if len(self._first_words) <= _MOST_SPEAKERS:
            first, *words = line.split(None, 1)
            self._first_words[first if words and first.isalpha() else ""] += 1
        pieces = pieces_of(line)
        self._has_cuts |= len(pieces) > 1
        for piece in pieces:
            self._lines += 1
            if found := label_of(piece):
                self._count(*found, timed=timed)
                timed = False
            elif faint := faint_label(piece):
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
            if (self._has_cuts or self._within) and self._has_labels():
                self._source.details["labels_within_lines"] = True
        return self._labels

    def heads(self, line: str) -> tuple[str, str] | None:
        """The label that the line starts with, if it does, and the rest."""
        labels = self.decide()
        found = label_of(line) if labels or self._numbered else None
        if found and (found[0] in labels or is_numbered(found[0])):
            return found
        if self._unmarked and len(parts := line.split(None, 1)) > 1:
            return parts[0], parts[1]
        return faint_label(line) if self._faint_labels else None

    def split(self, line: str) -> tuple[str | None, str]:
        """The line's speaker, if it names one, and its words."""
        turns = self.turns(line)
        return turns[0][0], " ".join(text for _, text in turns)

    def turns(self, line: str) -> list[tuple[str | None, str]]:
        """Each speaker that the line names, with their words. The first may be None."""
        turns: list[tuple[str | None, str]] = []
        for piece in pieces_of(line, within=True) if self._has_labels() else [line]:
            if found := self.heads(piece):
                self.removed(found[0])
                turns.append(found)
            elif turns:
                turns[-1] = turns[-1][0], f"{turns[-1][1]} {piece}".strip()
            else:
                turns.append((None, piece))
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
        if is_numbered(name):
            self._numbered += 1
        else:
            self._seen[name] += 1
        # As "ben li" or "he said": a label only where all the other lines have labels.
        if not (is_name(name) or name.isidentifier() or is_numbered(name)):
            self._odd.add(name)
        self._within.update(names_within(words))

    def _groups(self) -> dict[str, tuple[list[str], Unspoken]]:
        """The candidate names in groups that are decided separately, each with its likelihood."""
        on_every_line = self._seen.total() + self._numbered == self._lines
        headings = [name for name in self._seen if HEADING.fullmatch(name)]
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
        rest = sorted(names.keys() - capitals)
        once = [name for name in rest if names[name] == 1 and likelihood == Unspoken.LIKELY]
        within = [name for name in self._within if name not in self._seen and not is_numbered(name)]
        groups = {
            "capitals": (capitals, Unspoken.LIKELY),
            "": (sorted({*rest} - {*once}), likelihood),
        }
        # Among speakers who recur, a name that heads one line may be a word after all.
        for name in once:
            group = f"only {name}" if len(once) <= _MOST_SPEAKERS else "once"
            groups.setdefault(group, ([], likelihood))[0].append(name)
        if sum(self._seen[name] for name in headings) > 1:
            groups["headings"] = headings, Unspoken.UNLIKELY
        if self._lines == 1:
            groups["within"] = within, Unspoken.SLIGHT
        return groups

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
