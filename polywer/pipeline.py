"""A locale and a profile, built: the chain of steps and the tokenizers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from polywer.align import Costs, Split
from polywer.assembly import Assembly, Part
from polywer.contracts import checked_tokens
from polywer.errors import SettingsError, unknown
from polywer.locales.loading import Locale
from polywer.markup.parser import WordNetworks
from polywer.normalize.chain import REVISION, Chain
from polywer.normalize.rules import GAP, Rule, Text
from polywer.registry import library_version, registry


@dataclass(frozen=True)
class Unit:
    """A built tokenizer. `split` is set where the aligner can cut the text itself.

    hides_gaps: it cuts at spaces anyway, so a `GAP` would only make equal words differ.
    """

    part: Part
    split: Split | None
    function: Callable[[str], list[str]]
    hides_gaps: bool = False

    @property
    def name(self) -> str:
        return str(self.part.record["name"])

    def shown(self, texts: list[str]) -> list[str]:
        return [text.replace(GAP, " ") for text in texts] if self.hides_gaps else texts

    def tokenize(self, texts: list[str]) -> list[list[str]]:
        tokens: list[list[str]] = self.part.guard(list, map(self.function, self.shown(texts)))
        return tokens


_SPLITS: Mapping[Split, Callable[[str], list[str]]] = {
    Split.WORDS: str.split,
    Split.CHARACTERS: list,
    Split.CHARACTERS_NO_SPACE: lambda text: list("".join(text.split())),
}


class Pipeline:
    def __init__(self, locale: Locale, profile: str, options: Mapping[str, Any]) -> None:
        self.locale = locale
        self.profile = profile
        self._profile = locale.profile(profile)
        self.assembly = Assembly(locale, self._profile["options"], options)
        costs = {costs.name.lower(): costs for costs in Costs}
        if self._profile["costs"] not in costs:
            problem = unknown("costs", self._profile["costs"], costs)
            raise SettingsError(f"{locale.where('profiles', profile, 'costs')}: {problem}")
        self.costs = costs[self._profile["costs"]]
        self.steps: list[Part] = []
        # Steps that are a plain function from text to text.
        self.opaque_steps: set[str] = set()
        # The chain as it stands before each step, and after the last.
        self.chains = [Chain([], locale.data["spaced"], self._blame)]
        # Beside each chain, the step so far that asked for word networks, and its request.
        self._networks: list[tuple[str, WordNetworks] | None] = [None]
        for name in self._profile["steps"]:
            self._add_step(name)
        self.chain, self.networks = self.chains[-1], self._networks[-1]
        self._units: dict[str, Unit] = {}
        self._tails: dict[str, Chain] = {}

    def _add_step(self, name: str) -> None:
        try:
            registry().get("normalizer", name)
        except SettingsError as error:
            where = self.locale.where("profiles", self.profile, "steps")
            raise SettingsError(f"{where}: {error}") from None
        before = self.chains[-1]
        step = self.assembly.part("normalizer", name, before.normalize)
        built = step.build()
        rules: list[Rule | WordNetworks] = (
            [Text(built)] if callable(built) else step.guard(list, built)
        )
        self.steps.append(step)
        if callable(built):
            self.opaque_steps.add(name)
        named = [(name, rule) for rule in rules if not isinstance(rule, WordNetworks)]
        self.chains.append(Chain([*before.rules, *named], before.spaced, self._blame))
        asked = ((name, rule) for rule in rules if isinstance(rule, WordNetworks))
        self._networks.append(next(asked, self._networks[-1]))

    def up_to(self, count: int) -> Pipeline:
        """This pipeline with only its first steps at work. Alternations are still settled."""
        part = copy(self)
        part.chain, part.networks = self.chains[count], self._networks[count]
        part._tails = {}
        return part

    def after(self, step: str) -> Chain:
        """The rules that follow a step's, which finish the wordings that it offers."""
        if step not in self._tails:
            rules = self.chain.rules
            last = max(index for index, (name, _) in enumerate(rules) if name == step)
            self._tails[step] = Chain(rules[last + 1 :], self.chain.spaced, self._blame)
        return self._tails[step]

    def is_idle(self, index: int) -> bool:
        """Whether a step has nothing to do in this locale and with these options."""
        before, after = self.up_to(index), self.up_to(index + 1)
        same_rules = len(before.chain.rules) == len(after.chain.rules)
        return same_rules and before.networks == after.networks

    def _blame(self, step: str, error: Exception) -> Exception:
        return self.locale.blame(registry().get("normalizer", step), error)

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
            has_gaps = bool(self.steps) and not self.chain.spaced
            self._units[name] = Unit(part, split, function, by_word and has_gaps)
        return self._units[name]

    def record(self) -> dict[str, Any]:
        """The part of the recipe that every metric shares."""
        record: dict[str, Any] = {
            "locale": self.locale.tag,
            "profile": self.profile,
            "steps": [step.record for step in self.steps],
            "costs": self.costs.name.lower(),
        }
        if self.steps:
            import unicodedata2

            record["unicode"] = unicodedata2.unidata_version
            record["engine"] = {
                "revision": REVISION,
                "unit": "word" if self.chain.spaced else "character",
                "libraries": {"regex": library_version("regex")},
            }
        return record
