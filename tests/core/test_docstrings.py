"""Every public name says what it takes, what it gives and what it raises."""

import ast
import inspect
import pkgutil
import re
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest

import polywer
import polywer.api
import polywer.plugin

ROOT = Path(polywer.__file__).parents[1]
MODULES = [
    "polywer",
    "polywer.plugin",
    "polywer.align",
    "polywer.conformance",
    "polywer.integrations",
]
# They raise nothing for arguments of the right types.
NO_ERRORS = {"fork_safe_lock", "header_score", "seconds", "tally", "unknown"}
# Users get these from polywer, and never call their constructors.
RETURNED = {"Batch", "PairView", "Side", "Source", "Utterance"}


def public():
    modules = map(import_module, MODULES)
    found = [getattr(module, name) for module in modules for name in module.__all__]
    for info in pkgutil.iter_modules(polywer.api.__path__):
        module = import_module(f"polywer.api.{info.name}")
        found += [
            each
            for name, each in vars(module).items()
            if inspect.isclass(each) and each.__module__ == module.__name__ and name[0] != "_"
        ]
    own = (each for each in found if getattr(each, "__module__", "").startswith("polywer."))
    return list(map(documented, dict.fromkeys(own)))


def documented(thing):
    """A compiled class without a docstring is documented in its stub."""
    stub = ROOT / f"{thing.__module__.replace('.', '/')}.pyi"
    if thing.__doc__ or not stub.exists():
        return thing
    names = {"__name__": thing.__module__}
    exec(f"from __future__ import annotations\n{stub.read_text('utf-8')}", names)
    return names[thing.__name__]


def unnamed(names, text):
    """The names that neither start an entry, as in "a, b: ...", nor stand in backticks."""
    entries = re.findall(r"(?m)^\s*((?:\**\w+, )*\**\w+):", text)
    named = set(re.findall(r"\w+", " ".join(entries + re.findall(r"`[^`]*`", text))))
    return [f"does not describe {name}" for name in names if name not in {*named, "self", "cls"}]


def faults(function):
    text = inspect.getdoc(function)
    if not text:
        return ["has no docstring"]
    signature = inspect.signature(function)
    found = unnamed(signature.parameters, text)
    gives = signature.return_annotation not in (None, "None")
    if gives and not re.search(r"\b(Returns|Yields)\b", text):
        found.append("does not say what it returns")
    return found


def fields_of(kind):
    """Its constructor's arguments. A compiled class has no signature, but shows its fields."""
    try:
        return list(inspect.signature(kind).parameters)
    except ValueError:
        return [name for name, each in vars(kind).items() if inspect.isgetsetdescriptor(each)]


def class_faults(kind):
    if not kind.__doc__ or kind.__doc__.startswith(f"{kind.__name__}("):
        yield "has no docstring"
    own = [base for base in kind.__mro__ if base.__module__.startswith("polywer.")]
    if not issubclass(kind, Exception | Enum) and kind.__name__ not in RETURNED:
        yield from unnamed(fields_of(kind), "\n".join(base.__doc__ or "" for base in own))
    for name in {name for base in own for name in vars(base) if name[0] != "_"}:
        member = getattr(kind, name)
        if isinstance(member, property | cached_property):
            if not inspect.getdoc(member):
                yield f"{name} has no docstring"
        elif (
            inspect.isroutine(member)
            and member.__name__[0] != "_"
            and name not in getattr(kind, "__dataclass_fields__", ())
        ):
            yield from (f"{name} {fault}" for fault in faults(member))


@pytest.mark.parametrize("thing", public(), ids=lambda each: each.__name__)
def test_a_public_function_or_class_is_documented(thing):
    if inspect.isclass(thing):
        assert sorted(class_faults(thing)) == []
    else:
        assert faults(thing) == []
        assert "Raises" in thing.__doc__ or thing.__name__ in NO_ERRORS


def test_the_torchmetrics_class_is_documented():
    # From its source, since torch may be absent and is slow to import.
    tree = ast.parse((ROOT / "polywer/integrations/torchmetrics.py").read_text("utf-8"))
    (kind,) = (node for node in tree.body if isinstance(node, ast.ClassDef))
    for node in (node for node in kind.body if isinstance(node, ast.FunctionDef)):
        if node.name == "__init__" or node.name[0] != "_":
            text = ast.get_docstring(kind if node.name == "__init__" else node)
            assert text, node.name
            assert unnamed([argument.arg for argument in node.args.args], text) == []


def test_the_manual_lists_every_name_that_a_plugin_may_import():
    manual = (ROOT / "docs/reference/plugins.md").read_text("utf-8")
    section = manual.partition("## What a plugin may import")[2].partition("\n## ")[0]
    rows = (line for line in section.splitlines() if line.startswith("|"))
    listed = {name for row in rows for name in re.findall(r"`(\w+)", row.split("|")[1])}
    assert listed == set(polywer.plugin.__all__)
    stable = section.partition("\n### Other")[0]
    assert {name for name in listed if re.search(rf"(?m)^\|[^|]*`{name}\b", stable)} == set(
        polywer.plugin.STABLE
    )
