"""Lets a contraction match the words that it is short for."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NotRequired, TypedDict

from polywer.plugin import (
    Either,
    Loose,
    Normalizer,
    Offers,
    Option,
    Readings,
    Rule,
    Settings,
    Wording,
    Words,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import first_characters, listed
from polywer_plugins.schemas import (
    Regex,
    Word,
    Wordings,
)

# How far to look on each side of an ending, so that a long text is not scanned again and again.
_SIGHT = 200


def _listed_words(settings: Settings) -> dict[str, Readings]:
    wordings: dict[str, list[str]] = {}
    for ending, entry in settings["endings"].items():
        for host in entry.get("hosts", ()):
            wordings[host + ending] = [f"{host} {word}" for word in listed(entry["say"])]
    wordings |= {word: listed(full) for word, full in settings["words"].items()}
    # A `Loose` wording cannot match a span that is marked numeric. That keeps "that's" from
    # matching "i.e." by way of "that is".
    distinct = settings["distinct"]
    shared = {full for word in distinct for full in wordings.get(word, ())}
    known = {
        word: Readings(
            word,
            Either(word, *(Loose(each) if each in shared else each for each in full)),
            numeric=word in distinct,
        )
        for word, full in wordings.items()
    }
    if settings["without_apostrophe"]:
        bare = {word.replace("'", ""): readings for word, readings in known.items()}
        for word in settings["other_words"]:
            bare.pop(word, None)
        known = bare | known
    return known


def _on_any_word(endings: Mapping[str, Mapping[str, Any]], known: Mapping[str, Readings]) -> Offers:
    """Offers an ending's words on any host, where the text that follows shows a contraction."""
    follows = {ending: f" ?(?:{entry['before']})" for ending, entry in endings.items()}
    said = {
        ending: Either(*listed(entry.get("elsewhere", entry["say"])))
        for ending, entry in endings.items()
    }
    # Most endings occur on a listed word, which has its own readings. Lookbehinds skip those.
    listed_hosts = {
        ending: "".join(f"(?<! {re.escape(host + ending)})" for host in entry.get("hosts", ()))
        for ending, entry in endings.items()
    }
    shapes = (f"{re.escape(ending)}(?![^ ]){hosts}" for ending, hosts in listed_hosts.items())
    search = re.compile("|".join(shapes)).finditer

    def find(text: str) -> list[tuple[int, int, Wording]]:
        found: list[tuple[int, int, Wording]] = []
        for ending in search(text):
            at, end = ending.span()
            start = text.rfind(" ", at - _SIGHT if at > _SIGHT else 0, at) + 1
            unlisted = text[start:end] not in known and 0 < at - start < _SIGHT
            if unlisted and compile_pattern(follows[ending[0]]).match(text, end, end + _SIGHT):
                found.append((start, end, (text[start:at], said[ending[0]])))
        return found

    return Offers(find, holding=first_characters(endings))


def _rules(settings: Settings) -> Iterator[Rule]:
    endings = settings["endings"]
    known = _listed_words(settings)
    if known:
        yield Words(known)
    open_endings = {ending: entry for ending, entry in endings.items() if "before" in entry}
    if open_endings:
        yield _on_any_word(open_endings, known)


class _Ending(TypedDict):
    say: Wordings
    hosts: NotRequired[list[Word]]
    before: NotRequired[Regex]
    elsewhere: NotRequired[Wordings]


CONTRACTIONS = Normalizer(
    name="contractions",
    summary="contractions match the words that they are short for",
    revision=2,
    options={"without_apostrophe": Option(False, "whether dont is taken for don't")},
    data={"words": {}, "endings": {}, "distinct": [], "other_words": []},
    schema={
        "distinct": list[Word],
        "other_words": list[Word],
        "words": dict[Word, Wordings],
        "endings": dict[Word, _Ending],
    },
    build=_rules,
)
