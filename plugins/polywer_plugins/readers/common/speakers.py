"""Tells speaker labels, as in "Alice: hello", from words that happen to precede a colon."""

from collections import Counter

from polywer.plugin import Source, Unspoken
from polywer_plugins.readers.common import front_matter
from polywer_plugins.readers.common.label_forms import (
    HEADING,
    any_label_of,
    cut_at_labels,
    is_name,
    is_numbered_speaker,
    label_of,
    names_within,
    weak_label_of,
)

_MOST_SPEAKERS = 6

# A speaker, or None, and their words.
Turn = tuple[str | None, str]


def mostly_recur(names: Counter[str]) -> bool:
    return 2 * sum(count for count in names.values() if count > 1) > names.total()


class Speakers:
    """Finds a file's labels: `observe` every line, then `decide`, then cut each into `turns`.

    One line proves nothing, so names count as labels only where the whole file uses them so.

    removed: how many labels `turns` has taken off since the last `report`.
    """

    def __init__(self, source: Source, *, capitals_are_labels: bool = False) -> None:
        self._source = source
        self._capitals_are_labels = capitals_are_labels
        # How often each name was seen: before a colon, in a weaker form, and in mid-sentence.
        self._seen: Counter[str] = Counter()
        self._weak: Counter[str] = Counter()
        self._within: Counter[str] = Counter()
        self._odd: Counter[str] = Counter()  # before a colon, and not written as names are
        self._first_words: Counter[str] = Counter()
        # Counts of lines: all, timed, timed and labelled, with only a label, with "Speaker 1".
        self._lines = self._timed = self._timed_labels = self._alone = self._numbered = 0
        self._first_labelled = 0
        self._has_later_labels = False
        # What `decide` has found to be labels.
        self._labels: set[str] = set()
        self._odd_labels: set[str] = set()
        self._has_weak_labels = self._first_words_are_labels = self._cuts_lines = False
        self.removed = 0

    def observe(self, line: str, *, timed: bool = False) -> None:
        if not line.strip():
            return
        self._timed += timed
        if len(self._first_words) <= _MOST_SPEAKERS:
            first, *words = line.split(None, 1)
            self._first_words[first if words and first.isalpha() else ""] += 1
        pieces = cut_at_labels(line)
        self._has_later_labels |= len(pieces) > 1
        for piece in pieces:
            self._lines += 1
            found = label_of(piece)
            if not (found and _may_be_name(found[0])) and (odd := any_label_of(piece)):
                self._odd[odd[0]] += 1
            if found:
                self._count(*found, timed=timed)
                timed = False
            elif weak := weak_label_of(piece):
                self._weak[weak[0]] += 1

    def decide(self) -> None:
        is_unspoken = self._source.is_unspoken
        for group, (names, likelihood) in self._groups().items():
            # One stray colon in a long text raises no question.
            count = sum(self._seen[name] + self._within[name] for name in names)
            is_stray = likelihood == Unspoken.UNLIKELY and count < min(3, self._lines / 10)
            if names and not is_stray and is_unspoken("labels", likelihood, group):
                self._labels.update(names)
        if odd := self._odd_names():
            # With no other sign, they may be the words of a template: "Take a note: ...".
            has_signs = self._labels or self._numbered or self._timed or self._capitals_are_labels
            if is_unspoken("labels", Unspoken.PROBABLE if has_signs else Unspoken.POSSIBLE, "odd"):
                self._odd_labels = odd
        if (weak := self._weak_likelihood()) is not None:
            self._has_weak_labels = is_unspoken("labels", weak, "weak")
        elif self._may_first_words_be_names():
            self._first_words_are_labels = is_unspoken("labels", Unspoken.SLIGHT, "first words")
        has_labels = self._labels or self._numbered or self._has_weak_labels
        if has_labels and (self._has_later_labels or self._within):
            self._cuts_lines = self._source.details["labels_within_lines"] = True

    def opening_label(self, line: str) -> tuple[str, str] | None:
        """The label that the line starts with, if it does, and the rest."""
        found = label_of(line) if self._labels or self._numbered else None
        if found and (found[0] in self._labels or is_numbered_speaker(found[0])):
            return found
        if self._odd_labels and (found := any_label_of(line)) and found[0] in self._odd_labels:
            return found
        if self._first_words_are_labels and len(parts := line.split(None, 1)) > 1:
            return parts[0], parts[1]
        return weak_label_of(line) if self._has_weak_labels else None

    def turns(self, line: str) -> list[Turn]:
        """Each speaker that the line names, with their words. The first may be None."""
        turns: list[Turn] = []
        for piece in cut_at_labels(line, within=True) if self._cuts_lines else [line]:
            if found := self.opening_label(piece):
                self.removed += 1
                turns.append(found)
            elif turns:
                turns[-1] = turns[-1][0], f"{turns[-1][1]} {piece}".strip()
            else:
                turns.append((None, piece))
        return turns

    def report(self) -> None:
        if self.removed:
            self._source.details["speaker_labels"] = self.removed
        self.removed = 0

    def _count(self, name: str, words: str, *, timed: bool) -> None:
        self._first_labelled = self._first_labelled or self._lines
        self._timed_labels += timed
        self._alone += not words
        if is_numbered_speaker(name):
            self._numbered += 1
        else:
            self._seen[name] += 1
        for later in names_within(words):
            self._within[later] += 1

    def _groups(self) -> dict[str, tuple[list[str], Unspoken]]:
        """The candidate names in groups that are decided separately, each with its likelihood."""
        on_every_line = self._seen.total() + self._numbered == self._lines
        odd = self._odd_names()
        headings = [name for name in self._seen if HEADING.fullmatch(name)]
        names = Counter(
            {
                name: count + self._within[name]
                for name, count in self._seen.items()
                if name not in headings
                and name not in odd
                and (on_every_line or _may_be_name(name))
                and (on_every_line or is_name(name) or count > 1 or self._timed_labels > 1)
            }
        )
        capitals = [
            name
            for name in self._seen
            if self._capitals_are_labels and name.removeprefix("Mc").isupper()
        ]
        likelihood = self._likelihood(names, on_every_line=on_every_line)
        rest = sorted(names.keys() - capitals)
        once = [name for name in rest if names[name] == 1 and likelihood == Unspoken.LIKELY]
        within = [
            name
            for name in self._within
            if name not in self._seen and not is_numbered_speaker(name)
        ]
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
        counts = [count for name, count in names.items() if _may_be_name(name)]
        labelled = sum(counts) + self._numbered
        recurring = [count for count in counts if count > 1]
        is_dialogue = len(recurring) >= 2 and 50 * labelled >= self._lines
        go_with_times = self._timed_labels == self._lines or (
            self._timed_labels >= 2 and 3 * self._timed_labels >= 2 * self._timed
        )
        below_title = self._lines - min(self._first_labelled - 1, front_matter.MOST_LINES)
        head_half_the_lines = recurring and 2 * labelled >= below_title
        nearly_all_recur = is_dialogue and 5 * (sum(recurring) + self._numbered) >= 4 * labelled
        are_initials = labelled >= 2 and on_every_line and all(len(name) == 1 for name in names)
        if go_with_times or head_half_the_lines or nearly_all_recur or are_initials:
            return Unspoken.LIKELY
        if labelled < 2:
            return Unspoken.UNLIKELY
        if on_every_line or 2 * self._alone > labelled or self._numbered > sum(counts):
            return Unspoken.PROBABLE
        if self._first_labelled == 1 and (is_dialogue or 10 * labelled >= self._lines):
            mostly_recurring = 2 * sum(recurring) > labelled
            return Unspoken.PROBABLE if mostly_recurring else Unspoken.POSSIBLE
        return Unspoken.SLIGHT if labelled > 2 else Unspoken.UNLIKELY

    def _odd_names(self) -> set[str]:
        """What is not written as a name, but takes turns with others in heading the lines."""
        odd = {name for name, count in self._odd.items() if count > 2}
        names = Counter({n: count for n, count in self._seen.items() if _may_be_name(n)})
        turns = sum(self._odd[name] for name in odd) + names.total() + self._numbered
        is_dialogue = len(odd) + len(names) + bool(self._numbered) > 1 and 3 * turns > self._lines
        if not (odd and is_dialogue):
            return set()
        return set(self._odd) if 10 * turns >= 9 * self._lines else odd

    def _may_first_words_be_names(self) -> bool:
        """Whether every line starts with one of a few words, as in "Ana hello there"."""
        words = self._first_words
        is_dialogue = 1 < len(words) <= _MOST_SPEAKERS and "" not in words
        return is_dialogue and words.total() > 3 and mostly_recur(words) and not self._seen

    def _weak_likelihood(self) -> Unspoken | None:
        names = self._weak
        if len(names) < 2 or 2 * names.total() < self._lines:
            return None
        if mostly_recur(names):
            return Unspoken.LIKELY
        return Unspoken.POSSIBLE if names.total() == self._lines else None


def _may_be_name(words: str) -> bool:
    """Others, such as "ben li" or "he said", are labels only where every line has a label."""
    return is_name(words) or words.isidentifier()
