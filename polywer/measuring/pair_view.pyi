from collections.abc import Iterator, Sequence
from typing import NamedTuple

from polywer.measuring.batch import Batch
from polywer.measuring.grouping import Group
from polywer.values.joined import Joined
from polywer.values.segments import Pair, Segment

class Side:
    """The reference or the hypothesis of a pair, as `role` says.

    Attributes:
        given: the text as it was written. `sources` are the tokens' spans in it. Tokens that one
            edit made, such as the words of 25, share a source.
        text: the text as it is scored. `places` are the tokens' spans in it.
        joined: where the segments lie in `given`.
        whole: the side that this one's segments were taken from, if it is a part of another.
    """

    role: str
    given: str
    text: str
    segments: Sequence[Segment]
    whole: Side | None
    tokens: list[str]
    places: list[tuple[int, int]]
    sources: list[tuple[int, int]]
    joined: Joined
    def covering(self, start: int, end: int) -> range:
        """Returns the tokens that the span of `text` from `start` to `end` touches."""
    def scored(self, tokens: range) -> str:
        """Returns some `tokens` as they stand in `text`."""
    def written(self, tokens: range) -> str:
        """Returns some `tokens` as they stand in `given`."""
    def source(self, tokens: range) -> tuple[int, int]:
        """Returns the span of `given` behind some `tokens`, or with none, the last one's end."""
    def gap(self, token: int) -> str:
        """Returns what was written between a `token` and the one before it, or after the last."""
    def origin(self, offset: int) -> int:
        """Returns an `offset` into `given` as one into the text of the pair that was scored."""
    def require(self, need: str, metric: str, *, throughout: bool = True) -> None:
        """Raises `InputError` unless the words have what a metric needs.

        Args:
            need: "speakers", "times" or "end times".
            metric: its name, for the message.
            throughout: whether every segment must have it, and not just some.
        """

class PathIndex(NamedTuple):
    """Maps steps to tokens, and tokens to steps.

    Attributes:
        left, right: how many tokens of each side come before each step, and before the end.
        reference_steps, hypothesis_steps: the step of each token.
    """

    left: list[int]
    right: list[int]
    reference_steps: list[int]
    hypothesis_steps: list[int]

class PairView:
    """A pair's two sides in a metric's unit, and the path between them.

    Attributes:
        path: a letter for each step: C (a hit), S, D or I.
        groups: the path's wrong tokens, grouped by spelling: "metformin" with "met forming".
    """

    pair: Pair
    reference: Side
    hypothesis: Side
    path: str
    has_errors: bool
    path_index: PathIndex
    groups: list[Group]
    def __init__(self, batch: Batch, index: int, whole: PairView | None = None) -> None: ...
    def heard_as(self, tokens: range) -> range:
        """Returns the hypothesis's tokens for some `tokens` of the reference, by `groups`."""
    def steps(
        self, path: str | None = None, *, hits: bool = True
    ) -> Iterator[tuple[str, range, range]]:
        """Yields each step's letter, with its one token or none on each side.

        Args:
            path: another path than the pair's own.
            hits: whether to yield the hits too, or only the errors.
        """
    def partners(self, path: str | None = None) -> dict[int, int]:
        """Returns the hypothesis's token for each hit or substitution, on this or a `path`."""
    def tokens_of(self, stretches: Sequence[Sequence[Segment]]) -> list[list[str]]:
        """Returns the tokens of each of some `stretches` of segments, in their default reading."""
    def part(self, reference: Sequence[Segment], hypothesis: Sequence[Segment]) -> PairView:
        """Returns a view of some `reference` and `hypothesis` segments, aligned anew."""
