"""What each built-in step and tokenizer makes of a fixed probe, in every built-in locale.

To write the lock file again: python -m tests.core.provenance.step_lock

Each one runs alone, so that a change in one never shows in another. All of
polywer's extras for development must be installed.
"""

import argparse
import json
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import unicodedata2

from polywer.align import Split
from polywer.components.libraries import text_version
from polywer.components.registry import OWN_PACKAGE, registry
from polywer.explanation.wordings import first_wordings
from polywer.locales.files import TABLES
from polywer.locales.languages import without_folder
from polywer.locales.loading import load_locale
from polywer.locales.tags import ROOT
from polywer.normalize.chain import REVISION, Chain
from polywer.normalize.rules import Text, WordNetworks, WordSeparator
from polywer.pipeline.assembly import Assembly, Part
from polywer.recipes.recipe import digest_of
from tests.locales.coverage import FULL, SAMPLED

LOCK = Path(__file__).with_name("steps.lock")
COMMAND = "python -m tests.core.provenance.step_lock"
# Values for the options whose choices cannot be listed.
SAMPLES = {
    "punctuation.keep": ["?!", "all"],
    "equivalents.groups": [[["k8s", "kubernetes"]]],
}
# Values for the options that must be given.
REQUIRED = {"subword.model": LOCK.with_name("probe.model"), "custom.function": "string:capwords"}


class Case(NamedTuple):
    """`basis` digests all that the recipe says of a part, but for its libraries' data."""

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


@cache
def locales():
    tags = sorted(FULL + SAMPLED, key=lambda tag: tag != ROOT)
    return [load_locale(tag) for tag in (*tags, *without_folder())]


def variants(component):
    for key, option in component.options.items():
        name = f"{component.name}.{key}"
        flags = [True, False] if isinstance(option.default, bool) else []
        yield from ({name: value} for value in [*option.choices, *flags, *SAMPLES.get(name, [])])


def setups(kind, component):
    """The first locale with each table for the component, and the options to try in it.

    Most locales inherit most tables, so their number hardly adds to the time.
    """
    seen = set()
    for locale in locales():
        table = locale.data.get(TABLES[kind], {}).get(component.name)
        # An inherited table is the parent's very object.
        if (key := (id(table), locale.data["spaced"])) not in seen:
            seen.add(key)
            yield locale, {}
            if locale.folder.name == locale.tag:
                yield from ((locale, options) for options in variants(component))


def cases(kind, component):
    """One for each distinct way in which a locale and an option can set the component up."""
    required = {k: value for k, value in REQUIRED.items() if k.startswith(f"{component.name}.")}
    shared = [text_version("regex"), unicodedata2.unidata_version]
    found = {}
    for locale, options in setups(kind, component):
        part = Assembly(locale, {}, required | options).part(kind, component.name, str)
        record = dict(part.record)
        libraries = digest_of([record.pop("libraries"), shared])
        if any(option.code for option in component.options.values()):
            del record["options"]  # they hold a digest of Python's own source
        basis = digest_of([record, part.settings.spaced, REVISION, probe_digest()])
        label = " ".join([locale.tag, *(f"{name}={value}" for name, value in options.items())])
        found.setdefault(basis, Case(label, part, basis, libraries))
    return list(found.values())


@cache
def probe_digest():
    return digest_of(probe())


def output(part):
    built = part.build()
    texts = [text for pair in probe() for text in pair]
    if part.entry.kind == "tokenizer":
        return digest_of(built.name if isinstance(built, Split) else list(map(built, texts)))
    rules = [Text(built)] if callable(built) else list(built)
    requests = [repr(rule) for rule in rules if isinstance(rule, WordNetworks | WordSeparator)]
    named = [("", rule) for rule in rules if not isinstance(rule, WordNetworks | WordSeparator)]
    chain = Chain(named, part.settings.spaced, lambda _, error: error)
    readings = [
        [span.start, span.end, span.readings.numeric, span.readings.reference_only]
        + [
            first_wordings(span.readings.others, str, " ", 20, loose=loose)
            for loose in (False, True)
        ]
        for text in texts
        for span in chain.spans(chain.engine.normalize(text))
    ]
    swapped = [text for pair in probe() for text in reversed(pair)]
    return digest_of([chain.prepare(texts, swapped), readings, requests])


def entry(case):
    return f"{case.libraries} {output(case.part)} {case.label}"


def verdict(case, locked):
    """One of "same", "unlocked" (new settings or data), "libraries" and "changed".

    The output is always compared. Other data in a library only explains a difference.
    """
    if case.basis not in locked:
        return "unlocked"
    libraries, expected, _ = locked[case.basis].split(" ", 2)
    if output(case.part) == expected:
        return "same"
    return "changed" if libraries == case.libraries else "libraries"


@cache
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
        new[name] = {case.basis: entry(case) for case in found}
    if changed:
        sys.exit(f"The output changed, and the revision did not: {', '.join(changed)}. Raise it.")
    LOCK.write_text(json.dumps(new, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
