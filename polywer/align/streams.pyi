from collections.abc import Iterable, Sequence

def assign_segments(
    segments: Iterable[Sequence[str]], streams: Sequence[Sequence[str]], owners: Iterable[int]
) -> list[int]:
    """The index of a stream for each segment, such that no one move would save an edit.

    segments, streams: the tokens of each. A stream's segments are joined in the order given.
    owners: the stream that each segment starts in.
    Raises `InputError` if the segments times the longest stream's tokens exceed 2³¹.
    """
