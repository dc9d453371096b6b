"""Tables in JSON, in the layouts that people and pandas write. `line` is the row's number."""

from collections.abc import Iterator
from typing import Any

from polywer.plugin import Fit, Segment, Source, header_score
from polywer_plugins.readers.common import json_values


def recognize(source: Source) -> Fit:
    return Fit.NO if json_values.peek(source) is None else Fit.LIKELY


def read(source: Source) -> Iterator[Segment]:
    value = json_values.document(source)
    rows = _rows(source, value)
    if all(isinstance(row, dict) and not header_score(row, source.options) for row in rows):
        _refuse_nested_text(source, value)
    for number, row in enumerate(rows, 1):
        if isinstance(row, str):
            row = {"text": row}
        if not isinstance(row, dict):
            raise source.error(f'row {number} should be an object, such as {{"text": "..."}}.')
        if row:
            yield Segment("", columns=row, line=number)


def _rows(source: Source, value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise source.error("the JSON holds no table. Give a list of objects.")
    if value.keys() >= {"format", "scores", "recipes"}:
        raise source.error("this is a saved result, which holds no texts. Give it with --recipe.")
    if _all(value.get("columns"), str) and _all(value.get("data"), list):
        return _across(source, value["columns"], value["data"])
    lists = [name for name, member in value.items() if member and _all(member, dict)]
    if header_score(value, source.options):
        # {"predictions": [{"text": ...}]} is a list of rows, in spite of its name.
        if not header_score([name for name in value if name not in lists], source.options):
            return _only_list(source, value, lists)
        return _named_columns(source, value)
    if lists:
        return _only_list(source, value, lists)
    if all(isinstance(member, str | None) for member in value.values()):
        _refuse_service_error(source, value)
        return [{"id": key, "text": text} for key, text in value.items()]
    if _all(list(value.values()), dict):
        return [{"id": key, **row} for key, row in value.items()]
    return _named_columns(source, value)


def _named_columns(source: Source, value: dict[str, Any]) -> list[Any]:
    """{"ref": [...], "hyp": [...]}, the same with an object for each column, or a single row."""
    texts = [member for name, member in value.items() if header_score([name], source.options)]
    if texts and all(isinstance(text, dict) for text in texts):
        columns = {name: member for name, member in value.items() if isinstance(member, dict)}
        keys = dict.fromkeys(key for text in texts for key in text)
        return [{"key": key} | {n: cells.get(key) for n, cells in columns.items()} for key in keys]
    if texts and all(isinstance(text, list) for text in texts):
        if len({len(text) for text in texts}) > 1:
            lengths = " and ".join(str(len(text)) for text in texts)
            raise source.error(f"the lists of texts differ in length: {lengths}.")
        lists = {n: m for n, m in value.items() if isinstance(m, list) and len(m) == len(texts[0])}
        return _across(source, list(lists), list(zip(*lists.values(), strict=True)))
    return [value]


def _across(source: Source, names: list[str], rows: list[Any]) -> list[Any]:
    for number, row in enumerate(rows, 1):
        if len(row) != len(names):
            raise source.error(f"row {number} has {len(row)} values for {len(names)} columns.")
    return [dict(zip(names, row, strict=True)) for row in rows]


def _only_list(source: Source, value: dict[str, Any], names: list[str]) -> list[Any]:
    with_text = [name for name in names if header_score(value[name][0], source.options)] or names
    if len(with_text) > 1:
        raise source.error(
            f"it holds several tables: {', '.join(map(repr, with_text))}. Save one on its own."
        )
    rows: list[Any] = value[with_text[0]]
    is_ranked = with_text[0].lower().replace("_", "") in ("alternatives", "nbest")
    return rows[:1] if is_ranked else rows


def _refuse_service_error(source: Source, value: dict[str, Any]) -> None:
    if value.keys() & {"error", "message", "detail", "err_msg"}:
        raise source.error(f"this looks like a service's error, not a transcript: {value!r:.120}")


def _refuse_nested_text(source: Source, value: Any) -> None:
    """A service that has no reader may keep the transcript anywhere in its response."""
    places = [("", value)]
    for path, each in places:
        if isinstance(each, list) and each:
            # Alternatives after the first are second guesses at the same speech.
            index = "0" if path.endswith("alternatives") else ""
            places.append((f"{path or '.'}[{index}]", each[0]))
        elif isinstance(each, dict):
            places += [(f"{path}.{name}", each[name]) for name in each if name.isidentifier()]
        elif isinstance(each, str) and path.endswith((".transcript", ".text")):
            raise source.error(
                "its text is nested, and is no column of a table. Save the text on its own, as "
                f"with: jq -r '{path}'"
            )


def _all(values: Any, kind: type) -> bool:
    return isinstance(values, list) and all(isinstance(value, kind) for value in values)
