import sys

import pytest

import polywer
from polywer.components.registry import KINDS, registry


@pytest.mark.parametrize("kind", KINDS)
def test_each_built_in_has_the_name_that_it_is_listed_under(kind):
    entries = registry().built_in(kind)
    assert [entry.component.name for entry in entries] == [entry.name for entry in entries] != []


def test_a_plugin_is_imported_only_when_it_could_matter(provide):
    provide("metric", 'Metric(name="mine", summary="", unit="word", rate=lambda sums: 7)')
    assert polywer.wer("a b", "a", "en") == 0.5
    assert "acme" not in sys.modules
    assert polywer.score("a", "a", "en", metrics="mine").primary.rate == 7


def test_a_plugin_whose_deferred_module_is_missing_does_not_load(provide):
    provide("metric", 'Deferred("mine", "no_such_module")')
    assert not registry().has("metric", "mine")
    assert "no_such_module" in registry().failures[0]
