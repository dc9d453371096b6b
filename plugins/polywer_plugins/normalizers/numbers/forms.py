"""Forms: the kinds of written number, each with its shape and the ways to say it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

from polywer.plugin import Numeral, Replacement, Wording

from .choices import either, loosely
from .data import check_name, texts, wrong
from .pairs import kept_apart
from .patterns import Patterns, checked_pattern
from .phrasing import Phrasing
from .reading import SURE_ROMAN
from .scanner import Finder, PatternFinder, ShapeFinder
from .shape_compiler import DIGITS, ShapeCompiler, Starts, roman_starts
from .tables import Values
from .verbalizer import Verbalizer


class Form:
    """One form. `forms` has all that are switched on, and `names` those switched off too."""

    def __init__(
        self,
        name: str,
        data: Mapping[str, Any],
        verbalizer: Verbalizer,
        shapes: ShapeCompiler,
        patterns: Patterns,
        forms: Mapping[str, Form | None],
    ) -> None:
        self.name, self.key, self.data = name, f"forms.{name}", data
        if not data.get("written") and not data.get("pattern"):
            raise wrong(self.key, "needs a shape in `written`, or a pattern.")
        self._verbalizer, self._shapes, self._patterns, self._forms = (
            verbalizer,
            shapes,
            patterns,
            forms,
        )
        self._groups: list[str] = []

    @cached_property
    def _found_by(self) -> tuple[Finder | None, Starts]:
        """The finder is None if the form needs a table that is empty."""
        shape = None
        if self.data.get("written"):
            shape = self._shapes.compile(self.key, self.data, self._groups)
        starts = shape.starts if shape else Starts()
        if not self.data.get("pattern"):
            return shape and ShapeFinder(self._say, shape.node, self._groups), starts
        source, readers = self._patterns.expand(f"{self.key}.pattern", self.data["pattern"])
        self._groups += readers
        self._compiled = partial(checked_pattern, f"{self.key}.pattern", source)
        if "starts" in self.data:
            starts = Starts()
        elif not shape:
            starts = Starts(DIGITS)
        return PatternFinder(self._say, self._compiled, readers), starts

    @property
    def finder(self) -> Finder | None:
        return self._found_by[0]

    def starts(self) -> tuple[Starts, list[str]]:
        """Where the form can start, and the character classes that its key `starts` adds."""
        starts, classes, tables = self._found_by[1], [], self._verbalizer.tables
        for name in texts(self.data.get("starts", [])):
            if name.startswith("["):
                classes.append(name)
            else:
                check_name(f"{self.key}.starts", "table", name, [*tables, "roman"])
                starts |= (
                    roman_starts(SURE_ROMAN)
                    if name == "roman"
                    else Starts(keys=[*tables[name].entries])
                )
        return starts, classes

    def groups(self) -> list[str]:
        _ = self._found_by
        return self._groups

    def read_all(self) -> None:
        """Reads what is otherwise left until a number needs it, and raises at any fault."""
        _ = self._phrasing, self._others
        family = self.data.get("like") or self.name
        # Templates may name the groups of any form that shares them.
        relatives = [
            f for f in self._forms.values() if f and family in (f.name, f.data.get("like"))
        ]
        groups = {group for form in (self, *relatives) for group in form.groups()}
        Phrasing(self._verbalizer, self.key, self.data, groups)
        if self.data.get("pattern"):
            self._compiled()
        for source in self.starts()[1]:
            checked_pattern(f"{self.key}.starts", source)

    @cached_property
    def _phrasing(self) -> Phrasing:
        return Phrasing(self._verbalizer, self.key, self.data, None)

    @cached_property
    def _others(self) -> list[tuple[Form, bool]]:
        """The forms that add their wordings, each with whether they are loose."""
        others = []
        for field in "also", "also_loose":
            for name in texts(self.data.get(field, [])):
                check_name(f"{self.key}.{field}", "form", name, self._forms)
                if form := self._forms[name]:
                    others.append((form, field == "also_loose"))
        return others

    def _say(self) -> Callable[[Values, str], Replacement | None]:
        return partial(self._phrasing.replacement, self._every)

    def _every(self, values: Values, written: str) -> Wording | None:
        own = self._phrasing.every(values)
        options = [own]
        if own is not None and (total := _mixed_fraction(values)):
            options.append(Numeral(total, own))
        for form, loose in self._others:
            wording = form._wordings_of(written)
            options.append(loosely(wording) if loose else wording)
        return kept_apart(either(options), written, self._verbalizer.spellers["number"])

    def _wordings_of(self, written: str) -> Wording | None:
        """This form's wordings of a text that another form has read, if it fits."""
        values = self.finder and self.finder.values_in(written, bool(self._verbalizer.space))
        if not values:
            return None
        return self._phrasing.every(values)


def _mixed_fraction(values: Values) -> str | None:
    """The value of "1 1/2" as "1.5"."""
    if not values.keys() >= {"whole", "top", "bottom"}:
        return None
    whole, top, bottom = (int(values[name].digits or 0) for name in ("whole", "top", "bottom"))
    return f"{whole + top / bottom:g}" if top < bottom and 1000 * top % bottom == 0 else None
