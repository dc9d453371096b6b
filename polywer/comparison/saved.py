"""How a saved comparison compared, for its replay."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_type_hints

from polywer.comparison.model import Method
from polywer.errors import RecipeError, SettingsError
from polywer.replay.stored import SavedRun
from polywer.scoring.results import Report
from polywer.support.schema import check_data


def saved_method(saved: SavedRun) -> Method | None:
    """None if what was saved is not a comparison."""
    content = saved.content
    comparison = content.get("comparison") if isinstance(content, Mapping) else None
    if comparison is None:
        return None
    try:
        check_data(comparison, dict[str, Any], "comparison")
        check_data(comparison.get("method"), dict[str, Any], "comparison.method")
        fields = {}
        for name, kind in get_type_hints(Method).items():
            if name in comparison["method"]:
                value = fields[name] = comparison["method"][name]
                is_list = isinstance(getattr(Method, name), tuple)
                check_data(value, list[str] if is_list else kind, f"comparison.method.{name}")
        return Method(**fields)
    except SettingsError as error:
        raise RecipeError(f"{saved.name} cannot be read as a saved comparison: {error}") from None


def restored_method(
    saved: SavedRun, report: Report, given: Mapping[str, Any]
) -> tuple[Method, list[str]]:
    """The saved method with the fields that are `given` now, and notes on what does not apply.

    A system or a column that it names may be missing from other files than its own.
    """
    method, notes = saved_method(saved), []
    if method is None:
        return Method(**given), []
    systems = {result.system for result in report}
    if method.against and "against" not in given and method.against not in systems:
        notes.append(f"the saved --against {method.against} was not used: it is not in this run.")
        method = replace(method, against=None)
    references = {result.references for result in saved.required_report()}
    if any(result.references not in references for result in report):
        for name in "by", "resample":
            default = getattr(Method, name)
            if name not in given and (getattr(method, name) or default) != default:
                notes.append(f"the saved --{name} was not used, since the references differ.")
                method = replace(method, **{name: default})
    return replace(method, **given), notes
