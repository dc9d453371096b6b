"""A reference above its hypothesis, wrapped to a terminal."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

import regex

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.original import CLUSTER
from polywer.explanation.pieces import is_wrong, kind_of, merge
from polywer.listing.grouping import shown_together
from polywer.measuring.spans import Piece
from polywer.output.formatting import cut_to_width, isolated, one_line
from polywer.support.terminal import width

# Terminals reorder these, or disagree on their width, so nothing can be lined up beneath them.
_UNEVEN = regex.compile(
    r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Mc}\p{Canonical_Combining_Class=9}\u200d\ufe0f"
    r"\p{Emoji_Modifier}\p{GCB=RI}]"
)
_SPACES = re.compile(" +")
_WORD = re.compile(r"\S+\s*|\s+")
_LABELS = "  REF  ", "  HYP  ", "       "
_NARROWEST = 12

# Takes a text and its kind: S, D or I.
Paint = Callable[[str, str], str]


class CellText(NamedTuple):
    """One side of a cell: a piece's own text, between the punctuation and spaces around it."""

    lead: str
    text: str
    tail: str


class AlignedCell(NamedTuple):
    """`kind` is S, D or I, or empty for hits. `piece` is an index into the pair's pieces."""

    reference: CellText
    hypothesis: CellText
    kind: str
    piece: int

    @property
    def sides(self) -> tuple[CellText, CellText]:
        return self.reference, self.hypothesis

    @property
    def width(self) -> int:
        one, other = "".join(self.reference), "".join(self.hypothesis)
        return width(one) if one == other else max(width(one), width(other))


def cells_of(aligned: AlignedPair) -> list[AlignedCell]:
    """A cell for each piece, and for each word or cluster of a piece that is written alike."""
    firsts, pieces = _columns(aligned)
    left = _cut_into_cells(
        aligned.reference.text,
        [each.reference_span if each.operations.strip("I") else None for each in pieces],
    )
    right = _cut_into_cells(
        aligned.hypothesis.text,
        [each.hypothesis_span if each.operations.strip("D") else None for each in pieces],
    )
    cells = []
    for at, piece, one, other in zip(firsts, pieces, left, right, strict=True):
        if is_wrong(piece):
            cells.append(_wrong_cell(one, other, kind_of(piece), at, aligned.by_character))
        elif one and other:
            cells += _hit_cells(one, other, at, len(piece.operations))
    return cells


def _columns(aligned: AlignedPair) -> tuple[list[int], list[Piece]]:
    """The pieces to show, and for each its index, or that of its run, among the pair's pieces."""
    runs = {run.start: run for run in aligned.wrong_runs}
    firsts: list[int] = []
    pieces: list[Piece] = []
    for at, piece in enumerate(aligned.pieces):
        if at in runs:
            for together in shown_together(aligned, runs[at]):
                # A long deletion stays in words, so that it wraps between them.
                is_mixed = len(set(map(kind_of, together))) > 1
                pieces += [merge(together)] if is_mixed else together
        elif not is_wrong(piece):
            pieces.append(piece)
        firsts += [at] * (len(pieces) - len(firsts))
    return firsts, pieces


def _cut_into_cells(text: str, spans: Sequence[tuple[int, int] | None]) -> list[CellText | None]:
    """Cuts a text into a part for each span. A gap between spans is cut after its last space."""
    present = [span for span in spans if span]
    cuts = [0]
    for (_, end), (start, _) in pairwise(present):
        cuts.append(text.rfind(" ", end, start) + 1 or start)
    cuts.append(len(text))
    parts = (
        CellText(
            _single_spaced(text[before:start]),
            one_line(text[start:end]),
            _single_spaced(text[end:after]),
        )
        for (start, end), before, after in zip(present, cuts, cuts[1:], strict=False)
    )
    return [span and next(parts) for span in spans]


def _single_spaced(gap: str) -> str:
    return _SPACES.sub(" ", one_line(gap)) if gap else gap


def _hit_cells(one: CellText, other: CellText, piece: int, tokens: int) -> Iterator[AlignedCell]:
    if one.text != other.text:
        yield AlignedCell(one, other, "", piece)
        return
    units = _WORD.findall(one.text) or [""]
    # Text that is written without spaces may be wrapped anywhere.
    if tokens > len(units) and max(map(width, units)) > _NARROWEST:
        units = CLUSTER.findall(one.text)
    for at, unit in enumerate(units):
        first, last = at == 0, at == len(units) - 1
        left = _within(one, unit, first, last)
        right = _within(other, unit, first, last) if first or last else left
        yield AlignedCell(left, right, "", piece)


def _within(whole: CellText, text: str, first: bool, last: bool) -> CellText:
    return CellText(whole.lead if first else "", text, whole.tail if last else "")


def _wrong_cell(
    one: CellText | None, other: CellText | None, kind: str, piece: int, by_character: bool
) -> AlignedCell:
    def visible(part: CellText) -> CellText:
        if part.text.strip() and width(part.text):
            return part
        return part._replace(text="␣" if part.text == " " else ascii(part.text)[1:-1])

    def filled(part: CellText) -> CellText:
        spaced = part.tail.endswith(" ") or not (by_character or part.tail == "")
        return CellText("", "*" * max(width(part.text), 1), " " if spaced else "")

    one, other = one and visible(one), other and visible(other)
    present = one or other
    assert present is not None
    return AlignedCell(one or filled(present), other or filled(present), kind, piece)


def aligned_lines(cells: Sequence[AlignedCell], room: int, paint: Paint) -> Iterator[str]:
    """In columns with a line of letters beneath, or where columns cannot work, with brackets."""
    room = max(room - len(_LABELS[0]), _NARROWEST)
    texts = "".join(part.text for cell in cells for part in cell.sides)
    in_columns = texts.isascii() or not _UNEVEN.search(texts)
    cells = list(map(_starts_aligned if in_columns else _bracketed, _kept_apart(cells)))
    for row in _rows(cells, room):
        drawn = [_drawn(cell, size if in_columns else 0, paint) for cell, size in row]
        reference, hypothesis, letters = map("".join, zip(*drawn, strict=True))
        # Without letters, the third line only parts one row from the next.
        lines = reference, hypothesis, letters if in_columns else ""
        for label, line in zip(_LABELS, lines, strict=True):
            yield (label + isolated(line.rstrip())).rstrip()


def _drawn(cell: AlignedCell, size: int, paint: Paint) -> tuple[str, str, str]:
    """A cell's two sides and its letter, each padded to `size` columns."""
    one, other, kind, _ = cell
    if not kind:
        return _padded("".join(one), size), _padded("".join(other), size), " " * size

    def painted(part: CellText) -> str:
        return part.lead + paint(part.text, kind) + part.tail + " " * (size - width("".join(part)))

    lead, longest = max(width(one.lead), width(other.lead)), max(width(one.text), width(other.text))
    letter = kind + "-" * (min(longest, size - lead) - 1)
    beneath = " " * lead + paint(letter, kind) + " " * (size - lead - len(letter))
    return painted(one), painted(other), beneath


def _padded(text: str, size: int) -> str:
    return text + " " * (size - width(text))


def _kept_apart(cells: Sequence[AlignedCell]) -> Iterator[AlignedCell]:
    """Ends both sides of a cell with a space, if one side's last word has nothing after it."""
    for cell, following in pairwise(cells):
        one, other = cell.reference, cell.hypothesis
        if following.kind == "I" and following.reference.text.startswith("*"):
            cell = cell._replace(reference=_spaced_like(one, other))
        elif following.kind == "D" and following.hypothesis.text.startswith("*"):
            cell = cell._replace(hypothesis=_spaced_like(other, one))
        yield cell
    yield from cells[-1:]


def _spaced_like(part: CellText, other: CellText) -> CellText:
    lacks = "".join(other).endswith(" ") and not "".join(part).endswith(" ")
    return part._replace(tail=part.tail + " ") if lacks else part


def _starts_aligned(cell: AlignedCell) -> AlignedCell:
    """Pads a cell so that both texts start in one column, even after a quotation mark."""
    if cell.reference.lead == cell.hypothesis.lead:
        return cell
    most = max(width(part.lead) for part in cell.sides)
    one, other = (
        part._replace(lead=" " * (most - width(part.lead)) + part.lead) for part in cell.sides
    )
    return cell._replace(reference=one, hypothesis=other)


def _bracketed(cell: AlignedCell) -> AlignedCell:
    if not cell.kind:
        return cell
    one, other = (
        part._replace(text=f"[{part.text if part.text.strip('*') else '*'}]") for part in cell.sides
    )
    return cell._replace(reference=one, hypothesis=other)


def _fitted(cells: Iterable[AlignedCell], room: int) -> Iterator[tuple[AlignedCell, int]]:
    """The cells with their widths. One that is wider than a line is broken between clusters."""
    for cell in cells:
        if (size := cell.width) <= room:
            yield cell, size
            continue
        lines = (cut_to_width("".join(part), room) for part in cell.sides)
        for one, other in zip_longest(*lines, fillvalue=""):
            line = cell._replace(
                reference=CellText("", one, ""), hypothesis=CellText("", other, "")
            )
            yield line, line.width


def _rows(cells: Iterable[AlignedCell], room: int) -> Iterator[list[tuple[AlignedCell, int]]]:
    row: list[tuple[AlignedCell, int]] = []
    used = 0
    for cell, size in _fitted(cells, room):
        if row and used + size > room:
            yield row
            row, used = [], 0
        row.append((cell, size))
        used += size
    if row:
        yield row
