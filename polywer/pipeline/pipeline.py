"""A locale and a profile, built: the chain of steps and the tokenizers."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from polywer.align import Costs, Split
from polywer.components.contracts import checked_tokens
from polywer.components.libraries import source_of
from polywer.components.registry import OWN_PACKAGE, registry
from polywer.errors import SettingsError, unknown
from polywer.locales.loading import Locale
from polywer.measuring.unit import Unit
from polywer.normalize.chain import REVISION, Chain
from polywer.normalize.normalization import Normalization
from polywer.normalize.rules import Text, WordNetworks, WordSeparator
from polywer.pipeline.assembly import Assembly, Part
from polywer.pipeline.custom import profile_of
from polywer.support.messages import faults_in
from polywer.version import VERSION

_SPLITS: Mapping[Split, Callable[[str], list[str]]] = {
    Split.WORDS: str.split,
    Split.CHARACTERS: list,
    Split.CHARACTERS_NO_SPACE: lambda text: list("".join(text.split())),
}


class Pipeline:
    """The built steps of a profile, and its tokenizers as they are asked for."""

    def __init__(self, locale: Locale, profile: str, options: Mapping[str, Any]) -> None:
        self.locale = locale
        self.profile = profile
        self._profile = profile_of(locale, profile, options)
        self.assembly = Assembly(locale, self._profile["options"], options)
        costs = {costs.name.lower(): costs for costs in Costs}
        if self._profile["costs"] not in costs:
            problem = unknown("costs", self._profile["costs"], costs)
            raise SettingsError(f"{locale.where('profiles', profile, 'costs')}: {problem}")
        names = [*self._profile["steps"], *_requested(self._profile["steps"], options)]
        self.steps: list[Part] = []
        # As it stands before each step, and after the last.
        self.normalizations = [
            Normalization(self._chain([]), costs[self._profile["costs"]], has_steps=bool(names))
        ]
        self._separators = ""
        for name in names:
            self.normalizations.append(self._with_step(self.normalizations[-1], name, names))
        self.normalization = self.normalizations[-1]
        self.chain = self.normalization.chain
        self._units: dict[str, Unit] = {}
        self._tails: dict[str, Chain] = {}

    def _with_step(self, before: Normalization, name: str, names: Sequence[str]) -> Normalization:
        with faults_in(self.locale.where("profiles", self.profile, "steps")):
            entry = registry().get("normalizer", name)
        uses = [other for other in entry.component.uses if other in names]
        step = self.assembly.part("normalizer", name, before.chain.normalize, uses=uses)
        self.steps.append(step)
        built = step.build()
        rules, networks, functions = [*before.chain.rules], before.networks, before.function_steps
        if callable(built):
            built, functions = [Text(built)], functions | {name}
        for rule in step.guard(list, built):
            if isinstance(rule, WordNetworks):
                networks = name, rule
            elif isinstance(rule, WordSeparator):
                self._separators += rule.mark
            else:
                rules.append((name, rule))
        return replace(
            before, chain=self._chain(rules), networks=networks, function_steps=functions
        )

    def _chain(self, rules: Sequence[Any]) -> Chain:
        def wrap_error(step: str, error: Exception) -> Exception:
            return self.locale.wrap_error(registry().get("normalizer", step), error)

        return Chain(rules, self.locale.data["spaced"], wrap_error)

    def after(self, step: str) -> Chain:
        """The chain of rules after a step, which normalizes the wordings that the step offers."""
        if step not in self._tails:
            rules = self.chain.rules
            last = max(index for index, (name, _) in enumerate(rules) if name == step)
            self._tails[step] = self._chain(rules[last + 1 :])
        return self._tails[step]

    def is_idle(self, index: int) -> bool:
        """Whether a step has nothing to do in this locale and with these options."""
        before, after = self.normalizations[index : index + 2]
        same_rules = len(before.chain.rules) == len(after.chain.rules)
        return same_rules and before.networks == after.networks

    def unit(self, name: str) -> Unit:
        """The tokenizer with this name, or the locale's for "word", "character" or "main"."""
        if name == "main":
            name = "word" if self.locale.data["spaced"] else "character"
        name = self._profile["units"].get(name, name)
        if name not in self._units:
            part = self.assembly.part("tokenizer", name, self.chain.normalize)
            built = part.build()
            compiled = isinstance(built, Split)
            if not compiled and not part.entry.built_in:
                built = checked_tokens(built)
            split, function = (built, _SPLITS[built]) if compiled else (None, built)
            by_word = split is Split.WORDS or not (
                compiled or name in map(self._profile["units"].get, ("character", "grapheme"))
            )
            separators = self._separators if by_word else ""
            self._units[name] = Unit(
                part.record, split, lambda texts: part.guard(list, map(function, texts)), separators
            )
        return self._units[name]

    def record(self) -> dict[str, Any]:
        """The part of the recipe that every metric shares."""
        record: dict[str, Any] = {
            "locale": self.locale.tag,
            "profile": self.profile,
            "steps": [step.record for step in self.steps],
            "costs": self.normalization.costs.name.lower(),
        }
        if self.steps:
            import unicodedata2

            record["unicode"] = unicodedata2.unidata_version
            self.assembly.record_libraries(["unicodedata2"])
            record["engine"] = {
                "revision": REVISION,
                "unit": "word" if self.chain.spaced else "character",
                "libraries": self.assembly.record_libraries(["regex"]),
            }
        return record

    def environment(self) -> dict[str, Any]:
        """The part of the recipe that is worth knowing, and is outside the digest."""
        locale, assembly = self.locale, self.assembly
        packages = dict(sorted(assembly.packages.items()))
        sources = {name: source_of(name) for name in (OWN_PACKAGE, *packages)}
        environment = {
            "polywer": VERSION,
            "python": sys.version.split()[0],
            "packages": packages,
            "sources": {name: url for name, url in sources.items() if url},
            "main_metric": locale.data["main"],
            "locales": list(locale.lineage),
            # None for a folder that was given by its path.
            "locale_package": locale.entry and {locale.entry.package: locale.entry.version},
            "files": dict(assembly.files),
            "changed": sorted(assembly.changed),
        }
        if locale.copies:
            environment["locale_folders"] = list(locale.copies)
        return environment


def _requested(steps: Sequence[str], options: Mapping[str, Any]) -> list[str]:
    """The steps that a profile lacks, and that join it because an option of theirs is set."""
    named = sorted({str(option).partition(".")[0] for option in options} - set(steps))
    known = (name for name in named if registry().has("normalizer", name))
    return [name for name in known if registry().get("normalizer", name).component.on_request]
