"""What each built-in step and tokenizer makes of a fixed probe, in every built-in locale.

To write the lock file again: python -m tests.core.provenance.step_lock

Each one runs alone, so that a change in one is never blamed on another.
"""

import argparse
import json
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import unicodedata2

from polywer import PluginError
from polywer.align import Split
from polywer.components.registry import OWN_PACKAGE, library_version, registry
from polywer.explanation.wordings import first_wordings
from polywer.locales.loading import load_locale
from polywer.normalize.chain import REVISION, Chain
from polywer.normalize.rules import Text, WordNetworks, WordSeparator
from polywer.pipeline.assembly import Assembly, Part
from polywer.recipes.recipe import digest_of

LOCK = Path(__file__).with_name("steps.lock")
COMMAND = "python -m tests.core.provenance.step_lock"
# Values for the options whose choices cannot be listed.
SAMPLES = {
    "punctuation.keep": ["?!", "all"],
    "equivalents.groups": [[["k8s", "kubernetes"]]],
}


class Case(NamedTuple):
    """`basis` digests all that the recipe says of a part, but for the versions of libraries."""

    label: str
    part: Part
    basis: str
    libraries: str


def built_in(kind):
    return [entry.component for entry in registry().all(kind) if entry.package == OWN_PACKAGE]


def components():
    return [(kind, each) for kind in ("normalizer", "tokenizer") for each in built_in(kind)]


@cache
def probe():
    """Pairs as they are written, and as the steps that come late in a chain meet them."""
    lines = LOCK.with_name("probe.tsv").read_text("utf-8").removesuffix("\n").split("\n")
    pairs = [line.split("\t") for line in lines]
    return pairs + [[re.sub(r"[.,!?]+( |$)", " ", left.lower()), right] for left, right in pairs]


def variants(component):
    yield {}
    for key, option in component.options.items():
        name = f"{component.name}.{key}"
        flags = [True, False] * isinstance(option.default, bool)
        yield from ({name: value} for value in [*option.choices, *flags, *SAMPLES.get(name, [])])


def cases(kind, component):
    """One for each distinct way in which a locale and an option can set the component up."""
    if any(option.file for option in component.options.values()):
        return []
    found = {}
    for tag in sorted((each.name for each in built_in("locale")), key=lambda tag: tag != "und"):
        for options in variants(component):
            try:
                part = Assembly(load_locale(tag), {}, options).part(kind, component.name, str)
            except PluginError:  # an extra is not installed
                continue
            record = dict(part.record)
            versions = [record.pop("libraries"), library_version("regex")]
            basis = digest_of([record, part.settings.spaced, REVISION, probe()])
            label = " ".join([tag, *(f"{name}={value}" for name, value in options.items())])
            libraries = digest_of([versions, unicodedata2.unidata_version])
            found.setdefault(basis, Case(label, part, basis, libraries))
    return list(found.values())


def output(part):
    built = part.build()
    texts = [text for pair in probe() for text in pair]
    if part.entry.kind == "tokenizer":
        return digest_of(built.name if isinstance(built, Split) else list(map(built, texts)))
    rules = [Text(built)] if callable(built) else list(built)
    requests = [repr(rule) for rule in rules if isinstance(rule, WordNetworks)]
    named = [("", rule) for rule in rules if not isinstance(rule, WordNetworks | WordSeparator)]
    chain = Chain(named, part.settings.spaced, lambda _, error: error)
    readings = [
        [start, end, choice.readings.numeric, choice.readings.reference_only]
        + [
            first_wordings(choice.readings.others, str, " ", 20, loose=loose)
            for loose in (False, True)
        ]
        for text in texts
        for start, end, choice in chain.spans(chain.engine.normalize(text))
    ]
    swapped = [text for pair in probe() for text in reversed(pair)]
    return digest_of([chain.settle(texts, swapped), readings, requests])


def entry(case):
    return f"{case.libraries} {output(case.part)} {case.label}"


def verdict(case, locked):
    """One of "same", "unlocked" (new settings or data), "libraries" and "changed"."""
    if case.basis not in locked:
        return "unlocked"
    libraries, expected, _ = locked[case.basis].split(" ", 2)
    if libraries != case.libraries:
        return "libraries"
    return "same" if output(case.part) == expected else "changed"


def read_lock():
    return json.loads(LOCK.read_text("utf-8")) if LOCK.exists() else {}


def main():
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument(
        "--unreleased",
        action="store_true",
        help="accept new output under the old revision, if no release has had that revision",
    )
    unreleased = parser.parse_args().unreleased
    old, new, changed = read_lock(), {}, []
    for kind, component in components():
        name, found = f"{kind} {component.name}", cases(kind, component)
        if not unreleased and any(verdict(case, old.get(name, {})) == "changed" for case in found):
            changed.append(name)
        # Without its extra, a component keeps what was locked for it.
        new[name] = {case.basis: entry(case) for case in found} or old.get(name, {})
    if changed:
        sys.exit(f"The output changed, and the revision did not: {', '.join(changed)}. Raise it.")
    LOCK.write_text(json.dumps(new, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
