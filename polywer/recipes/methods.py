"""A sentence for a paper's methods section, written from recipes."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from polywer.components.registry import registry
from polywer.recipes.recipe import Recipe
from polywer.support.messages import with_and

_ALIGNMENTS = {
    "unit": "aligned with the fewest edits",
    "sclite": "aligned with sclite's costs (4 for a substitution, 3 for any other edit)",
}


def methods_sentence(recipes: Sequence[Recipe]) -> str:
    """One sentence for the recipes of one result, which differ only in metric and tokenizer."""
    first, several = recipes[0], len(recipes) > 1
    metrics = with_and(map(_metric, recipes))
    steps = list(dict.fromkeys(step["name"] for step in first["steps"]))
    normalized = (
        f"normalized ({'step' if len(steps) == 1 else 'steps'}: {', '.join(steps)})"
        if steps
        else "left as written"
    )
    tokenizers = with_and(
        f'"{recipe["tokenizer"]["name"]}"' + (f" for {_label(recipe)}" if several else "")
        for recipe in recipes
    )
    facts = [
        _labelled("options", (each for recipe in recipes for each in _options(recipe))),
        _labelled("versions", (each for recipe in recipes for each in _versions(recipe))),
        _labelled("signatures" if several else "signature", (each.signature for each in recipes)),
    ]
    return (
        f"We computed {metrics} with polywer {first['environment']['polywer']} (locale "
        f'"{first["locale"]}", profile "{first["profile"]}"): references and hypotheses were '
        f"{normalized}, split by the tokenizer {tokenizers} and "
        f"{_ALIGNMENTS.get(first['costs'], 'aligned')}, and counts were pooled over all pairs "
        f"({'; '.join(filter(None, facts))})."
    )


def _label(recipe: Recipe) -> str:
    return str(recipe["metric"]["name"]).upper()


def _metric(recipe: Recipe) -> str:
    name = recipe["metric"]["name"]
    if not registry().has("metric", name):
        return _label(recipe)
    summary = registry().get("metric", name).component.summary
    return f"{summary.partition(':')[0]} ({_label(recipe)})"


def _options(recipe: Recipe) -> Iterator[str]:
    """The options that the user changed. The profile's name stands for the rest."""
    for name, value in recipe.options().items():
        if name in recipe["environment"]["changed"]:
            yield f"{name} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, dict) and value.keys() == {"sha256"}:
        return f"the file with SHA-256 {value['sha256']}"
    if isinstance(value, list | dict):
        return f"our own list of {len(value):,} {'entry' if len(value) == 1 else 'entries'}"
    return json.dumps(value, ensure_ascii=False)


def _versions(recipe: Recipe) -> Iterator[str]:
    if "unicode" in recipe:
        yield f"Unicode {recipe['unicode']}"
    for name, release in recipe.releases.items():
        yield f"{name} {release}"


def _labelled(label: str, items: Iterable[str]) -> str:
    text = ", ".join(dict.fromkeys(items))
    return text and f"{label}: {text}"
