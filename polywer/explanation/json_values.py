"""Turns explanations and listings into JSON values."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from math import isnan
from typing import Any

from polywer.scoring.scores import Score


def json_value(value: Any) -> Any:
    """Records become dicts, without the fields that their repr leaves out. NaN becomes None."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return None if isnan(value) else value
    if isinstance(value, Score):
        return value.to_dict()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value) if field.repr}
    if isinstance(value, Mapping):
        return {key: json_value(inner) for key, inner in value.items()}
    return list(map(json_value, value))
