"""Rates and figures that several metrics take from hits and errors."""

from collections.abc import Iterator

from polywer.plugin import Figure, Sums

NAMES = {"C": "hits", "S": "substitutions", "D": "deletions", "I": "insertions"}
COUNTS = tuple(NAMES.values())
STEP_SUMS = {operation: {name: 1} for operation, name in NAMES.items()}
LABELS = {"S": "wrong", "D": "missed", "I": "invented"}


def hit_tokens(path: str) -> list[int]:
    """The reference's tokens that are hits."""
    return [token for token, step in enumerate(path.replace("I", "")) if step == "C"]


def errors(sums: Sums) -> float:
    return sums["substitutions"] + sums["deletions"] + sums["insertions"]


def length(sums: Sums) -> float:
    return sums["hits"] + sums["substitutions"] + sums["deletions"]


def error_rate(sums: Sums) -> float:
    """Errors over reference tokens. With none, the divisor is 1, so invented words still count."""
    return errors(sums) / (length(sums) or 1)


def defined_error_rate(sums: Sums) -> float | None:
    """Undefined where the reference has nothing to count."""
    return share(errors(sums), length(sums))


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def retrieval(hits: float, expected: float, heard: float, of: str = "") -> Iterator[Figure]:
    yield Figure("recall", share(hits, expected), of=of)
    yield Figure("precision", share(hits, heard), of=of)
    yield Figure("f1", share(2 * hits, expected + heard), of=of)


def overall_retrieval(sums: Sums) -> Iterator[Figure]:
    heard = sums["hits"] + sums["substitutions"] + sums["insertions"]
    return retrieval(sums["hits"], length(sums), heard)


def most_first(name: str, counts: dict[str, float]) -> Figure:
    return Figure(name, dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))), "")
