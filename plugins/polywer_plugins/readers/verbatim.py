"""Plain text in which nothing is taken for an id, a timestamp or a label."""

from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source


def recognize(source: Source) -> Fit:
    return Fit.NO


def read(source: Source) -> Iterator[Segment]:
    return (Segment(line, line=number) for number, line in enumerate(source.lines(), 1))
