"""The built-in locales by how far they are covered, and the table of them in the docs.

Run `python -m tests.locales.coverage` to write that table again.
"""

from pathlib import Path

from polywer.locales.coverage import coverage_of, every_tag
from polywer.locales.loading import ROOT, load_locale

PAGE = Path(__file__).parents[2] / "docs/reference/languages.md"
_HEADER = "| Tag | Language | Covers | Sources | Tried on |\n|---|---|---|---|---|\n"

COVERAGE = {tag: coverage_of(load_locale(tag)) for tag in every_tag()}
FULL = [tag for tag in COVERAGE if COVERAGE[tag].level == "full" or tag == ROOT]
SMALL = [tag for tag in COVERAGE if tag not in FULL]
# The slow tests take one small language of each kind. The benchmark `languages` takes them all.
SAMPLED = ["ha", "hr", "km", "mg", "nn", "si", "yo"]


def _row(tag):
    level, sources, tried_on = COVERAGE[tag]
    cells = f"`{tag}`", load_locale(tag).data["name"], level, ", ".join(sources), tried_on
    return f"| {' | '.join(cells)} |\n"


def page():
    """The page, with its table made anew."""
    rows = "".join(_row(tag) for tag in COVERAGE if tag != ROOT)
    return PAGE.read_text("utf-8").partition(_HEADER)[0] + _HEADER + rows


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
