"""What an upgrade changed, in words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from polywer.errors import SettingsError
from polywer.locales.loading import load_locale
from polywer.recipes.recipe import Difference, Recipe, compare
from polywer.scoring.results import Report, Result
from polywer.scoring.scores import Score
from polywer.support.messages import counted

_SUBJECTS = {"engine": "matching", "unicode": "Unicode", "step list": "steps"}


def in_recipes(pairs: Sequence[tuple[Recipe, Recipe]]) -> Iterator[str]:
    """A line for each kind of change, from the old recipes to the new."""
    locales = dict.fromkeys(new["locale"] for _, new in pairs)
    # For each change, the locales that have it, and what it is a change in.
    found: dict[str, dict[str, dict[str, None]]] = {}
    for old, new in pairs:
        for subject, change in _changes(old, new):
            found.setdefault(change, {}).setdefault(subject, {})[new["locale"]] = None
    for change, subjects in found.items():
        named = (
            subject
            if len(own) == len(locales) or subject.split()[-1] in own
            else f"{subject} ({' '.join(own)})"
            for subject, own in subjects.items()
        )
        yield f"{change}: {', '.join(named)}"


def _changes(old: Recipe, new: Recipe) -> Iterator[tuple[str, str]]:
    before, after = (recipe["environment"].get("locales", []) for recipe in (old, new))
    if before and list(before) != list(after):
        yield (
            new["locale"],
            f"the rules now come from {' + '.join(after)}, not {' + '.join(before)}",
        )
    for difference in compare(old, new):
        yield from _describe(difference, old, new)


def _describe(difference: Difference, old: Recipe, new: Recipe) -> Iterator[tuple[str, str]]:
    top, *inner = difference.path
    if top == "steps":
        subject = inner.pop(0)
    elif top in ("metric", "tokenizer") and inner:
        subject = f"the {top} {new[top]['name']}"
    else:
        subject = _SUBJECTS.get(top, top)
    first, second = difference.shown()
    if top == "locale":
        yield f"{difference.first} as {difference.second}", "other locales"
    elif top == "step list":
        yield from _steps(difference.first, difference.second)
    elif inner == ["revision"]:
        yield subject, "new rules"
    elif inner == ["data"]:
        yield subject, "new locale data"
    elif inner == ["uses"]:
        yield subject, "other settings in the metrics that it uses"
    elif inner[:1] in (["libraries"], ["package"]) and len(inner) > 1:
        name = inner[1]
        before, after = old.releases.get(name), new.releases.get(name)
        if difference.first is None:
            yield subject, f"now uses {name}"
        elif before != after:
            yield (
                subject,
                f"{name} went from {before} to {after}" if after else f"no longer uses {name}",
            )
    elif inner[:1] == ["options"]:
        option = ".".join([subject.rpartition(" ")[2], *inner[1:]])
        if difference.first is None:
            yield f"{option} = {second}", "new options"
        elif difference.second is None:
            yield option, "options that are gone"
        else:
            yield f"{option} was {first} and is {second}", "other values"
    else:
        yield f"{'.'.join([subject, *inner])} was {first} and is {second}", "other values"


def _steps(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    yield from ((name, "new steps") for name in new if name not in old)
    yield from ((name, "steps that are gone") for name in old if name not in new)
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield "steps", "a new order"


def in_scores(saved: Report, ours: Report) -> Iterator[str]:
    """A line for each score that has moved."""
    for result in ours:
        before = _counterpart(result, saved)
        label = f"{result.system} ({result.test_set})"
        if before is None:
            yield f"{label}: no saved score matches it"
            continue
        for name, score in result.scores.items():
            old = before.scores.get(name)
            if old is not None and _shown(old) != _shown(score):
                yield f"{label}: {name} went from {_shown(old)} to {_shown(score)}"


def _shown(score: Score) -> str:
    if score.undefined:
        return "undefined"
    if not score.has_counts:
        return score.written
    return f"{score.written} ({counted(score.errors, 'error')} in {score.length:,})"


def _counterpart(result: Result, saved: Report) -> Result | None:
    """The saved result in the same test set: the only one, or that of the same system."""
    tag = former_tag(result.locale, list(dict.fromkeys(old.locale for old in saved)))
    local = [old for old in saved if old.locale == tag]
    local = [old for old in local if old.dataset == result.dataset]
    return next((old for old in local if len(local) == 1 or old.system == result.system), None)


def former_tag(tag: str, saved: Sequence[str]) -> str | None:
    """Which of the saved locales a locale takes the place of. A language may have gained one."""
    if tag in saved or len(saved) == 1:
        return tag if tag in saved else saved[0]
    for old in saved:
        with suppress(SettingsError):  # the name of a folder need not be a tag
            if load_locale(old).tag == tag:
                return old
    return next((old for old in saved if old.partition("-")[0] == tag.partition("-")[0]), None)
