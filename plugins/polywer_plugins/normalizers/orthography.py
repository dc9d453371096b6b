"""Differences of spelling that a language's writers make at will."""

from collections.abc import Iterator, Mapping
from operator import methodcaller

from polywer.plugin import Characters, Normalizer, Pattern, Rule, Settings
from polywer_plugins.normalizers import shapes


def _pattern(rule: Mapping[str, str]) -> Pattern:
    replace = methodcaller("expand", rule["put"]) if "\\" in rule["put"] else rule["put"]
    return Pattern(rule["find"], replace, starts=rule["at"], within_word=True)


def _rules(settings: Settings) -> Iterator[Rule]:
    if settings["optional"]:
        yield Characters(lambda _: "", settings["optional"])
    if settings["fold"]:
        yield Characters(settings["fold"])
    yield from map(_pattern, settings["rewrite"])


ORTHOGRAPHY = Normalizer(
    name="orthography",
    summary="optional marks dropped, and variant letters and typing orders made one",
    data={"optional": "", "fold": {}, "rewrite": []},
    check=shapes.shaped(
        "orthography",
        optional=shapes.character_class,
        fold=shapes.table_of(shapes.text, shapes.character),
        rewrite=shapes.list_of(
            shapes.rewrite(
                {"at": shapes.character_class, "find": shapes.pattern, "put": shapes.text}
            )
        ),
    ),
    build=_rules,
)
