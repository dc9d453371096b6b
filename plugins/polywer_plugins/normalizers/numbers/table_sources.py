"""Makes a locale's tables from its own entries, the shared symbols and CLDR's names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from polywer.plugin import Settings

from .cldr import Cldr, Fields, english_name
from .data import check_name, switched_on
from .tables import Entry, Table


def read_tables(settings: Settings, cldr: Cldr | None) -> dict[str, Table]:
    """Every table, by its name. `cldr` is None if the locale names no `language`."""
    given: dict[str, dict[str, Entry]] = {"units": {}}
    for spellings, name in switched_on(settings["unit_symbols"]).items():
        entry = Entry(f"unit_symbols.{spellings}", name, {})
        given["units"].update(dict.fromkeys(spellings.split("|"), entry))
    for table, spelling, entry in _cldr_entries(settings, cldr) if cldr else ():
        # Where CLDR's tables are read at the start, a symbol that it has no name for is left out.
        if not settings["cldr_tables"] or entry.fields:
            given.setdefault(table, {})[spelling] = entry
    unit_names = partial(_unit_names, cldr)
    tables = {
        name: Table(name, data, given.get(name, {}), settings.normalize, unit_names)
        for name, data in settings["tables"].items()
    }
    _match_lower_case(tables["units"].entries, settings["lowercased"])
    _borrow_names(tables["money_scales"].entries, tables)
    return tables


def _unit_names(cldr: Cldr | None, unit: str) -> Fields:
    return (cldr and cldr.unit(unit)) or {"say": [english_name(unit)]}


def _borrow_names(entries: dict[str, Entry], tables: Mapping[str, Table]) -> None:
    """Says an entry as those of its value in the table that it is `like`."""
    for spelling, entry in entries.items():
        if entry.like:
            check_name(f"{entry.key}.like", "table", entry.like, tables)
            any_name = f"{{{entry.value}:{entry.like}}}"
            named = tables[entry.like].with_value(entry.value or "")
            best = next((each for each in named if each.has_plurals), named[0] if named else None)
            nameless = Entry(entry.key, spelling, {"value": entry.value, "say": any_name})
            entries[spelling] = best.also(any_name) if best else nameless


def _match_lower_case(units: dict[str, Entry], symbols: Iterable[str]) -> None:
    """Lets each of the symbols match its lower case, which is read as another unit."""
    for symbol in units.keys() & symbols:
        lower = symbol.lower()
        other = units.get(lower)
        # KB has a key of its own, but MB is found as "mb", and must not match megabits.
        if other and symbol.isupper():
            units[lower] = other.loosely_as(units[symbol])
        # Where MB is said by its letters, Mb must not match them.
        if not (other and other.is_said_as(lower)):
            units[symbol] = units[symbol].also(lower)


def _cldr_entries(settings: Settings, cldr: Cldr) -> Iterator[tuple[str, str, Entry]]:
    """(table, spelling, entry), with those last that are to win a spelling."""
    eager = settings["cldr_tables"]
    for spellings, unit in switched_on(settings["cldr_units"]).items():
        table, read = ("per_units", cldr.per_unit) if spellings[0] == "/" else ("units", cldr.unit)
        names = partial(read, unit) if eager else partial(_names_or_fallback, read, unit, spellings)
        entry = Entry(f"cldr_units.{spellings}", unit, {}, names)
        symbols = spellings.lstrip("/?").split("|")
        # Without spaces, a symbol of one or two letters would be found at the start of any word.
        local = sorted(cldr.local_symbols(unit)) if eager and settings.spaced else []
        # "°c" covers CLDR's "°C", which as a key of its own would outrank a locale's entry.
        local = [each for each in local if len(each) == 1 or each.lower() not in symbols]
        # Small Latin letters may be a word too, as "in" is.
        doubtful = [each for each in local if each.isascii() and each.isalpha() and each.islower()]
        doubtful += symbols if spellings[0] == "?" else []
        for spelling in *local, *symbols:
            if spelling in doubtful:
                as_written = partial(_written_first, spelling, partial(read, unit), cldr)
                yield table, spelling, Entry(entry.key, unit, {}, as_written)
            else:
                yield table, spelling, entry
    local_signs = cldr.local_currency_signs() if eager else {}
    for spellings, code in (local_signs | switched_on(settings["cldr_currencies"])).items():
        for spelling in spellings.split("|"):
            is_sign = len(spelling) == 1 or spelling in local_signs
            names = partial(cldr.currency, code or spelling, is_sign=is_sign)
            yield "currencies", spelling, Entry(f"cldr_currencies.{spellings}", code, {}, names)
    for table, rows in (("months", cldr.months()), ("scales", cldr.scales())) if eager else ():
        for spelling, value, words in rows:
            yield table, spelling, Entry(f"tables.{table}", spelling, value, partial(_said, words))


def _names_or_fallback(read: Callable[[str], Fields], unit: str, spellings: str) -> Fields:
    """Without a name in CLDR, a symbol that later steps would fold or drop gets its English one."""
    symbol = spellings.removeprefix("/").partition("|")[0]
    is_kept = symbol.isalpha() and symbol.islower()
    return read(unit) or {"say": [symbol if is_kept else english_name(unit)]}


def _written_first(symbol: str, names: Callable[[], Fields], cldr: Cldr) -> Fields:
    """The symbol is the default for every count, and the unit's names match it too."""
    said = names().get("say")
    return {"say": [symbol] * len(cldr.categories) + said} if said else {}


def _said(words: list[str]) -> Fields:
    return {"say": words}
