import re
import tomllib
from pathlib import Path

import pytest

import polywer

ROOT = Path(__file__).parents[2]


def test_cython_modules_keep_to_the_layers():
    # import-linter reads only Python files.
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    depth = {name: at for at, layer in enumerate(layers) for name in layer.split(" | ")}
    imports = [
        (path.relative_to(ROOT).parts[1], imported)
        for path in (ROOT / "polywer").rglob("*.p[xy][dix]")
        for imported in re.findall(r"from polywer\.(\w+)", path.read_text(encoding="utf-8"))
    ]
    assert imports
    assert [
        (own, other) for own, other in imports if own != other and depth[own] >= depth[other]
    ] == []


def test_scores_results_and_reports_cannot_be_changed():
    result = polywer.score("a b", "a c", locale="en")
    report = polywer.load(result.to_dict())
    for each in result, report[0], result + result:
        for thing, name in (each.primary, "rate"), (each, "system"), (report, "results"):
            with pytest.raises(AttributeError):
                setattr(thing, name, 0)
        for mapping in each.scores, each.primary.sums:
            with pytest.raises(TypeError):
                mapping["hits"] = 0
