"""The user's own list of words and phrases that count as the same."""

import os
from collections.abc import Iterator
from typing import Any

from polywer.plugin import (
    Either,
    Flag,
    Normalizer,
    Option,
    Rule,
    Settings,
    SettingsError,
    read_text,
)
from polywer_plugins.normalizers.phrases import offer_phrases


def _groups(given: Any) -> list[list[str]]:
    """Groups of spellings, from a list of them or from a file with a group a line."""
    if isinstance(given, str | os.PathLike):
        lines = enumerate(map(str.strip, read_text(given).splitlines()), 1)
        groups = [
            _checked(line.replace("\t", "=").split("="), f"{given}, line {number}")
            for number, line in lines
            if line and not line.startswith("#")
        ]
        if not groups:
            raise SettingsError(
                f"{given} holds no equivalents. Write a group on each line: Kubernetes = k8s"
            )
        return groups
    if not isinstance(given, list | tuple):
        raise SettingsError("equivalents.groups must be a path, or a list of lists of spellings.")
    return [_checked(group, f"equivalents.groups[{index}]") for index, group in enumerate(given)]


def _checked(group: Any, place: str) -> list[str]:
    listed = isinstance(group, list | tuple) and all(isinstance(each, str) for each in group)
    spellings = [each.strip() for each in group if each.strip()] if listed else []
    if len(spellings) < 2:
        raise SettingsError(
            f"{place}: a group needs two or more spellings. In a file, put = or a tab between "
            "them, as in: Kubernetes = k8s"
        )
    return spellings


def _rules(settings: Settings) -> Iterator[Rule]:
    others: dict[str, list[str]] = {}
    for group in settings["groups"]:
        phrases = [settings.normalize(spelling) for spelling in group]
        if not all(phrases):
            emptied = group[phrases.index("")]
            raise SettingsError(f"equivalents: normalization leaves nothing of {emptied!r}.")
        for phrase in phrases:
            others.setdefault(phrase, []).extend(phrases)
    if others:
        wordings = {phrase: Either(*group) for phrase, group in others.items()}
        yield offer_phrases(wordings, settings.spaced)


_FLAG = Flag(
    "equivalents", "your own spellings that count as the same, a group a line: Kubernetes = k8s"
)
EQUIVALENTS = Normalizer(
    name="equivalents",
    summary="the user's own spellings that count as the same",
    options={
        "groups": Option(
            [], "a file with a group a line, or a list of lists", parse=_groups, flag=_FLAG
        )
    },
    build=_rules,
)
