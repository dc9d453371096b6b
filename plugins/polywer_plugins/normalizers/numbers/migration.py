"""Opens locale files of format 1 that name a form which a built-in parent has since shared."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .data import texts

# Each form's former name, and the shared form that took its place.
_SHARED_AS = {
    "amount_then_name": "amount_then_currency",
    "beside_letters": "beside_latin",
    "cents_then_name": "cents_then_currency",
    "comma_as_grouping": "grouped_otherwise",
    "day_before_month": "day_then_month",
    "dotted_time": "time_with_point",
    "grouped_by_commas": "grouped_otherwise",
    "height": "metric_height",
    "local_phone": "phone",
    "point_as_decimal": "decimal_otherwise",
    "roman_after_name": "roman_anywhere",
    "time_by_context": "time_with_point",
    "unit_and_a_half": "and_a_half",
}


def with_present_names(forms: Mapping[str, Any]) -> dict[str, Any]:
    """A former name means the shared form, unless the locale has a whole form of that name."""

    def present(name: str) -> str:
        own = forms.get(name)
        is_own = own is False or (own and (own.get("written") or own.get("pattern")))
        return name if is_own else _SHARED_AS.get(name, name)

    migrated = dict(forms)
    for name in forms:
        if present(name) != name:
            migrated[present(name)] = {**(migrated.get(present(name)) or {}), **migrated.pop(name)}
    for name, form in migrated.items():
        if form and "like" in form:
            form = migrated[name] = {**form, "like": present(form["like"])}
        for field in {"also", "also_loose"}.intersection(form or ()):
            form = migrated[name] = {**form, field: list(map(present, texts(form[field])))}
    return migrated
