"""Refuses input that can be read, but shows that the command does not say what was meant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from polywer.errors import InputError
from polywer.inputs.evidence import letters
from polywer.inputs.folder import Side
from polywer.inputs.outcome import PairingOutcome, PairSource
from polywer.inputs.rows import listed_cell
from polywer.inputs.transcript import Table, Transcript
from polywer.sources.options import InputOptions
from polywer.values.segments import Pair
from polywer.values.text_lists import are_words_of


def refuse_absent_columns(sides: Sequence[Side], options: InputOptions) -> None:
    """Raises `InputError` if an option names a column that no input has."""
    tables = [side for side in sides if isinstance(side, Table)]
    for column in filter(None, (options.id_column, options.language_column)):
        if tables and not any(table.columns.has(column) for table in tables):
            raise tables[0].source.error(
                f"there is no column {column!r}. {tables[0].columns.listing}"
            )
    if options.text_columns and not tables and (side := next(filter(_has_columns, sides), None)):
        raise InputError(
            f"{side.name} was read as plain text, as it has no column "
            f"{options.text_columns[0]!r}. Check the name, or leave out the option."
        )


def refuse_expanded_folders(sides: Sequence[Side]) -> None:
    """Raises `InputError` for what a shell makes of `ref/* hyp/*`. The reference is first."""
    if _are_two_folders([Path(side.name) for side in sides]):
        raise InputError(
            f"only {sides[0].name} would be a reference, and every other file a "
            "system. To pair the files by name, give their two folders."
        )


def refuse_tokenized_reference(pair: Pair) -> None:
    """A list in a cell means several references, but may have been meant as the words of one."""
    for name, cell in (pair.columns or {}).items():
        texts = listed_cell(cell)
        if texts and texts[0] == pair.reference and are_words_of(texts, pair.hypothesis):
            raise InputError(
                f"{pair.reference_file}, line {pair.reference_segments[0].line}: column {name!r} "
                "seems to list the words of one reference, and a list means several references. "
                "Join the words with spaces."
            )


def unless_copied(pairs: PairSource, table: Table, texts: Sequence[str]) -> PairSource:
    """Refuses a hypothesis column that repeats the references, where another could be meant."""
    rivals = table.columns.possible_hypotheses(texts)

    def checked(outcome: PairingOutcome) -> Iterator[Pair]:
        count = copies = 0
        for pair in pairs(outcome):
            count += 1
            copies += letters(pair.reference) == letters(pair.hypothesis)
            yield pair
        if count and 10 * copies >= 9 * count:
            raise table.source.error(
                f"column {texts[-1]!r} repeats the reference in {copies:,} of {count:,} rows, so "
                f"the hypothesis may be {' or '.join(map(repr, rivals[:3]))}. Choose with "
                "--hyp-column."
            )

    return checked if rivals else pairs


def _has_columns(side: Side) -> bool:
    """Whether each opening line of a plain text has the same number of some separator."""
    if not isinstance(side, Transcript) or side.shape != "lines":
        return False
    lines = [line for line in side.source.head if line.strip()]
    counts = ({line.count(mark) - line.count(f"{mark} ") for line in lines} for mark in ",;|\t")
    return len(lines) > 1 and any(len(each) == 1 and 0 not in each for each in counts)


def _are_two_folders(paths: Sequence[Path]) -> bool:
    """Whether several files in the first path's folder have namesakes in another folder."""
    names: dict[Path, set[str]] = {}
    for path in paths:
        names.setdefault(path.parent, set()).add(path.name.partition(".")[0])
    own, *others = names.values()
    return any(len(own & other) > 1 for other in others)
