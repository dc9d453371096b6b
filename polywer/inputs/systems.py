"""From the paths that a user gives to each system's pairs. Nothing is scored here."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from polywer.errors import InputError, SettingsError
from polywer.inputs import mistakes
from polywer.inputs.cell_labels import unless_labelled_late
from polywer.inputs.folder import Folder, Side, first_file, holds_both_sides, open_side
from polywer.inputs.further import FurtherReference
from polywer.inputs.groups import FileGroup, GivenPath
from polywer.inputs.outcome import PairingOutcome, PairSource
from polywer.inputs.paired_table import PairedTable
from polywer.inputs.pairing import Pairing, SharedReference
from polywer.inputs.system_names import names_of_sides
from polywer.inputs.transcript import Table, Transcript
from polywer.sources.options import FOR_TABLES, InputOptions
from polywer.sources.storage import STANDARD_INPUT
from polywer.values.segments import Pair
from polywer.values.text_lists import without_blanks


@dataclass
class System:
    """One recognizer's output.

    source: pairs it with its references.
    references: gives the references that state no language. Systems with one reference share it.
    further: the further references that each pair is to get.
    share: the part of its file's rows that are its own, if the file has several systems.
    """

    name: str
    side: Side
    source: PairSource
    references: Callable[[], Iterable[str]]
    further: Sequence[FurtherReference]
    group: FileGroup
    outcome: PairingOutcome
    share: float = 1

    @property
    def expected_pairs(self) -> int:
        """A rough count, or 0 if it is unknown."""
        if isinstance(self.side, Folder):
            return len(self.side.files)
        reader = self.side.reader
        is_by_line = not reader.binary and reader.shape in ("lines", "utterances", "table")
        return int(self.share * self.side.source.line_count) if is_by_line else 0

    def pairs(self) -> Iterator[Pair]:
        """The pairs, read as they are taken. Bad input may raise an error at any one of them."""
        self.outcome = outcome = PairingOutcome(self.outcome.policy)
        pair, dataset, language = None, self.group.dataset, self.group.language
        for pair in self.source(outcome):
            if pair.other_references:
                mistakes.refuse_tokenized_reference(pair)
            if self.further:
                texts = without_blanks(each.text_for(pair) for each in self.further)
                pair.other_references = (*pair.other_references, *texts)
            pair.dataset, pair.language = dataset or pair.dataset, language or pair.language
            yield pair
        if pair is None:
            raise InputError(f"{self.side.name}: nothing is left to score. Check the files.")
        fate = "scored as empty" if outcome.policy == "empty" else "left out, with their partners"
        for side, count in outcome.missing.items():
            if count:
                outcome.note(f"{self.side.name}: missing {side} were {fate}: {count:,}.")


class Inputs:
    """One group of files: REFERENCE HYPOTHESIS..., or tables that each hold both sides.

    `records` and `notes` are complete once every system's pairs have been taken.

    needs: "speakers" or "times", if a metric compares those.
    language: the tag of the locale that the user gave, which narrows the possible encodings.
    """

    def __init__(
        self,
        group: FileGroup,
        options: InputOptions | None = None,
        needs: Collection[str] = (),
        language: str | None = None,
    ) -> None:
        self.options = options or InputOptions()
        self._needs = needs
        self._language = language
        if "speakers" in needs:
            if self.options.pair not in (None, "document"):
                raise SettingsError(
                    "speakers are matched over a whole recording, so a metric that compares them "
                    f"cannot pair by {self.options.pair}. Leave out --pair."
                )
            self.options = replace(self.options, pair="document")
        self.systems: list[System] = []
        self._shared = SharedReference(self.options)
        self._reference: Side | None = None
        self._group = group
        self._notes: list[str] = []
        self._further: list[FurtherReference] = []
        if [each.path for each in (*group.files, *group.further)].count(STANDARD_INPUT) > 1:
            raise InputError("standard input can be read only once. Give '-' for one file only.")
        self._add_systems()
        mistakes.refuse_absent_columns(self._sides(), self.options)
        if self._reference and not group.is_by_pattern:
            mistakes.refuse_expanded_folders(self._sides())

    def records(self) -> list[dict[str, Any]]:
        """What was read and how it was paired, as JSON values: the reference, then each system."""
        records = [self._reference.record() | {"role": "reference"}] if self._reference else []
        records += (each.record() for each in self._further)
        role = "hypothesis" if self._reference else "table"
        for system in self.systems:
            record = system.side.record() | {"role": role, "system": system.name}
            if self._group.is_by_pattern:
                record["by_pattern"] = True
            records.append(record | system.outcome.record())
        return records

    def notes(self) -> list[str]:
        notes = [*self._notes, *(self._reference.notes if self._reference else ())]
        notes += (note for each in self._further for note in each.notes())
        for system in self.systems:
            notes += system.side.notes + system.outcome.notes
        return list(dict.fromkeys([*notes, *self._unused_options()]))

    def _unused_options(self) -> Iterator[str]:
        if not any(isinstance(side, Table | Folder) for side in self._sides()):
            for name in filter(partial(getattr, self.options), FOR_TABLES):
                yield f"--{name.replace('_', '-')} was not used, as no input was read as a table."

    def _sides(self) -> list[Side]:
        return [*filter(None, [self._reference]), *(system.side for system in self.systems)]

    def _open(
        self, given: GivenPath, role: str | None, options: InputOptions | None = None
    ) -> Side:
        has_partner, options = role is not None, options or self.options
        if given.files:
            return Folder(given.path, options, role, self._language, given.files)
        side = open_side(given.path, options, role, self._language)
        if isinstance(side, Transcript) and not (has_partner and self.options.missing == "empty"):
            side.refuse_if_empty(has_partner=has_partner)
        return side

    def _add_systems(self) -> None:
        group, first = self._group, self._group.files[0].path
        if group.first and group.others:
            sides = [self._open(group.first, "reference")]
            sides += [self._open(each, "hypothesis") for each in group.others]
            if not all(map(holds_both_sides, sides)):
                self._add_hypotheses(sides[0], sides[1:])
                return
        else:
            sides = [self._open(each, None) for each in group.files]
        if group.is_by_pattern and group.first and not holds_both_sides(sides[0]):
            self._notes.append(f"{first}: no system has results for it, so it was left out.")
        elif not group.is_by_pattern and isinstance(sides[0], Folder):
            self._add_tables([*map(sides[0].open, sides[0].files)], first)
        else:
            self._add_tables(sides, first)

    def _add_tables(self, sides: Sequence[Side], given: str) -> None:
        is_by_pattern = self._group.is_by_pattern
        names_systems = self._group.names_systems if is_by_pattern else len(sides) > 1
        for side, name in zip(sides, self._names(sides), strict=True):
            if not isinstance(side, Table):
                if is_by_pattern:
                    raise InputError(
                        f"{side.name} is only one side, and no reference was found for it. Give a "
                        "pattern for the references first, or tables that hold both sides."
                    )
                raise InputError(
                    f"{side.name if given == STANDARD_INPUT else given} is only one side. Give "
                    "a reference and a hypothesis, or a table that holds both."
                )
            if self._needs:
                raise InputError(
                    f"{side.name} has both sides in each row, so they cannot differ in "
                    f"{' or '.join(sorted(self._needs))}. To compare those, give a file for each."
                )
            table = PairedTable(side)
            # Where only the cells name the systems, one test set may have just one of them.
            systems = table.systems(fewest=1 if is_by_pattern and not names_systems else 2)
            further = []
            if self._group.further:
                further = self._open_further(self._open(GivenPath(side.source.path), "reference"))
            for system in systems:
                references = partial(table.references, system)
                for column in table.hypotheses:
                    parts = [system, column if len(table.hypotheses) > 1 else None]
                    if names_systems or not any(parts):
                        parts.insert(0, name)
                    rows = partial(table.pairs, column, system)
                    pairs = mistakes.unless_copied(rows, side, [table.reference, column])
                    self._add(parts, side, pairs, references, further, 1 / len(systems))

    def _add_hypotheses(self, reference: Side, hypotheses: Sequence[Side]) -> None:
        self._reference = reference
        if holds_both_sides(reference):
            lone = next(side for side in hypotheses if not holds_both_sides(side))
            reference.source.note(
                f"only its references were used, because {lone.name} holds just one side."
            )
        further = self._open_further(reference)
        for side, name in zip(hypotheses, self._names(hypotheses), strict=True):
            if isinstance(side, Folder) and len(self.options.hyp_columns) > 1:
                raise SettingsError(f"{side.name} is a folder, so give --hyp-column only once.")
            if isinstance(side, Table) and len(side.text_columns) > 1:
                for column in side.text_columns:
                    own = side.for_column(column)
                    self._add_hypothesis([name, column], reference, own, further)
            else:
                self._add_hypothesis([name], reference, side, further)

    def _add_hypothesis(
        self, name: Sequence[str], reference: Side, side: Side, further: Sequence[FurtherReference]
    ) -> None:
        reference, side = self._shared.guessing.read_sides(reference, side)
        self._reference = reference
        pairs: PairSource = partial(self._pair_sides, reference, side)
        if isinstance(first := first_file(side), Table):
            pairs = mistakes.unless_copied(pairs, first, first.text_columns)
        self._add(name, side, pairs, self._references, further)

    def _names(self, sides: Sequence[Side]) -> list[str]:
        by_pattern = {each.path: each.system for each in self._group.files if each.system}
        return [by_pattern[side.name] for side in sides] if by_pattern else names_of_sides(sides)

    def _open_further(self, reference: Side) -> list[FurtherReference]:
        if self._group.further and self._needs:
            raise SettingsError(
                f"a metric that compares {' or '.join(sorted(self._needs))} takes one reference. "
                "Leave out --also-reference."
            )
        lenient = replace(self.options, missing="empty")
        opened = []
        for given in self._group.further:
            side = self._open(given, "reference", lenient)
            opened.append(FurtherReference(side, partial(self._pair_further, reference, side)))
        self._further += opened
        return opened

    def _pair_further(self, reference: Side, side: Side, outcome: PairingOutcome) -> Iterator[Pair]:
        return self._pair_sides(*self._shared.guessing.read_sides(reference, side), outcome)

    def _references(self) -> Iterator[str]:
        """The pieces in which the reference is scored, as far as the first system shows."""
        reference, ways = self._reference, self.systems[0].outcome.ways
        if isinstance(reference, Folder):
            yield from (_whole_text(reference.open(key)) for key in reference.files)
        elif reference and "document" in ways:
            yield _whole_text(reference)
        elif reference:
            yield from (segment.text for segment in reference.segments() if not segment.language)

    def _pair_sides(
        self, reference: Side, hypothesis: Side, outcome: PairingOutcome
    ) -> Iterator[Pair]:
        pairing = Pairing(self.options, outcome, self._shared, by_time=not self._needs)
        return pairing.pairs(reference, hypothesis)

    def _add(
        self,
        name: Iterable[str | None],
        side: Side,
        pairs: PairSource,
        references: Callable[[], Iterable[str]],
        further: Sequence[FurtherReference],
        share: float = 1,
    ) -> None:
        pairs = unless_labelled_late(pairs, self._reference or side, side)
        full_name, outcome = ":".join(filter(None, name)), PairingOutcome(self.options.missing)
        self.systems.append(
            System(full_name, side, pairs, references, further, self._group, outcome, share)
        )


def _whole_text(transcript: Transcript) -> str:
    return "\n".join(segment.text for segment in transcript.segments())
