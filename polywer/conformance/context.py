"""The engine remembers a pattern's answers by its groups, so its function may read nothing else."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from polywer.conformance.subject import Subject
from polywer.normalize.chain import Chain
from polywer.normalize.rules import FirstOf, Pattern, Rule

# What a match holds beside its groups.
_OUTSIDE = frozenset(["string", "start", "end", "span", "regs", "pos", "endpos", "captures"])


class _WatchedMatch:
    def __init__(self, match: Any, note: Callable[[str], None]) -> None:
        self._match, self._note = match, note

    def __getitem__(self, group: int | str) -> Any:
        return self._match[group]

    def __getattr__(self, name: str) -> Any:
        if name in _OUTSIDE:
            self._note(name)
        return getattr(self._match, name)


def patterns_read_only_their_groups(subject: Subject) -> Iterator[str]:
    """no pattern's function reads outside its groups, so the order of texts cannot matter"""
    read: set[tuple[str, str]] = set()

    def watched(step: str, rule: Any) -> Any:
        if isinstance(rule, FirstOf):
            return FirstOf([watched(step, pattern) for pattern in rule.patterns])
        if not isinstance(rule, Pattern) or not callable(rule.replace):
            return rule
        function: Callable[[Any], Any] = rule.replace

        def note(name: str) -> None:
            read.add((step, name))

        return replace(rule, replace=lambda match: function(_WatchedMatch(match, note)))

    chain = subject.scorer.pipeline.chain
    rules: list[tuple[str, Rule]] = [(step, watched(step, rule)) for step, rule in chain.rules]
    watching = Chain(rules, chain.spaced, chain.wrap_error)
    for text in subject.texts:
        watching.normalize(text)
    for step, name in sorted(read):
        yield (
            f"{step}: a pattern's function reads match.{name}, and its answer is remembered for "
            "other texts. Capture the context in a group, as in (?<=(?P<before>.))."
        )
