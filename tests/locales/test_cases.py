"""Every locale's own cases, both ways round."""

from functools import cache

import pytest

from polywer import Scorer
from polywer.locale_files import case_files, read_toml
from polywer.registry import registry

CASES = [
    pytest.param(entry.component.name, kind, *pair, id=f"{entry.component.name}-{kind}-{pair[0]}")
    for entry in registry().all("locale")
    for path in case_files(entry.component.path)
    for kind in ("same", "different")
    for pair in read_toml(path).get(kind, [])
]
scorer = cache(Scorer)


@pytest.mark.parametrize(("locale", "kind", "one", "other"), CASES)
def test_case_holds_both_ways_round(locale, kind, one, other):
    for utterance in scorer(locale).score([one, other], [other, one]).utterances:
        assert (utterance.primary.errors == 0) == (kind == "same"), utterance
