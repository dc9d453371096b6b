from dataclasses import replace

import pytest

from polywer.components.registry import Entry, registry
from polywer.plugin import Characters
from tests.core.provenance import step_lock
from tests.core.provenance.step_lock import COMMAND, cases, verdict

COMPONENTS = step_lock.components()


@pytest.mark.parametrize(
    ("kind", "component"), COMPONENTS, ids=[f"{kind}-{each.name}" for kind, each in COMPONENTS]
)
def test_output_changes_only_with_the_revision(kind, component):
    locked = step_lock.read_lock().get(f"{kind} {component.name}", {})
    found = {}
    for case in cases(kind, component):
        found.setdefault(verdict(case, locked), []).append(case.label)
    assert not found.get("changed"), f"Raise the revision of {component.name}, then run: {COMMAND}"
    assert not found.get("unlocked"), f"Its revision, data or options are new. Run: {COMMAND}"
    assert not found.get("libraries"), f"A library's new data changed its output. Run: {COMMAND}"
    assert found["same"]


def test_the_lock_tells_a_changed_step_from_changed_data_or_libraries(monkeypatch):
    original = registry().get("normalizer", "case").component
    locked = {case.basis: step_lock.entry(case) for case in cases("normalizer", original)}

    def verdicts(**changes):
        component = replace(original, **changes)
        entry = Entry("normalizer", component, "polywer", "0")
        monkeypatch.setitem(registry()._entries["normalizer"], "case", [entry])
        return {verdict(case, locked) for case in cases("normalizer", component)}

    def other(settings):
        return [Characters(str.lower, "[A-Z]")]

    assert verdicts() == {"same"}
    assert verdicts(build=other) == {"changed"}
    assert verdicts(build=other, revision=original.revision + 1) == {"unlocked"}
    assert verdicts(build=other, data={**original.data, "more": "x"}) == {"unlocked"}
    assert verdicts(build=other, libraries=["pluggy"]) == {"libraries"}
    assert verdicts(libraries=["pluggy"]) == {"same"}
