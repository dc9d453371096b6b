"""Locale folders that were written for polywer 0.1.0 open whole and pass their own cases."""

from pathlib import Path

import pytest

import polywer
from polywer import conformance
from polywer.locales.files import case_files, read_toml
from tests.locales import former

CHILDREN = Path(__file__).parent / "stored" / "0.1.0" / "children"

# The first text of each case of the released folders that today's rules decide otherwise.
OVERRULED = {
    # Dictated digits, broken-off words, glosses and a word in two scripts now match. A time may
    # have a point.
    "en": {"123", "he- he left"},
    "ko": {"깁슨(Gibson)은", "$3만 5000"},
    "ja": {"子供", "12000"},
    "zh": {"3.14"},
    # Digits match digits only by value, and these patterns give words without one.
    "es-419": {"80.000", "1.250.000"},
    "fr": {"06 12 34 56 78"},
    "ru": {"до 2-х часов", "в XIX в."},
    "vi": {"1tr250", "1.200.000"},
}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return former.released_folders(tmp_path_factory.mktemp("released")) or pytest.skip(
        "needs the git history"
    )


@pytest.mark.parametrize("name", ["de-LU", "en-IE"])
def test_a_child_of_a_built_in_locale_keeps_its_meaning(name):
    conformance.require(CHILDREN / name, only=["data", "cases"])


def test_it_still_gains_what_its_parent_has_learned():
    result = polywer.score("20 NOK", "20 norwegische Kronen", locale=CHILDREN / "de-LU")
    assert result.primary.errors == 0


def test_a_name_that_no_release_had_is_refused(tmp_path):
    (tmp_path / "locale.toml").write_text('parent = "de"\nsteps.numbers.forms.year.also = "hight"')
    with pytest.raises(polywer.SettingsError, match=r"forms\.year\.also: unknown form 'hight'"):
        polywer.Scorer(tmp_path)


@pytest.mark.parametrize("tag", [*OVERRULED, "ar", "de", "hi", "id", "it", "pt", "th", "tr"])
def test_a_copy_of_a_built_in_folder_passes_its_cases(released, tag):
    scorer, wrong = polywer.Scorer(released / tag), set()
    for cases in map(read_toml, case_files(released / tag)):
        for verdict in cases.keys() & {"same", "different"}:
            ones, others = map(list, zip(*cases[verdict], strict=True))
            scored = scorer.score(ones + others, others + ones).utterances
            for text, each in zip(ones * 2, scored, strict=True):
                if bool(each.primary.errors) == (verdict == "same"):
                    wrong.add(text)
    assert wrong <= OVERRULED.get(tag, set())


@pytest.mark.parametrize("tag", ["de", "es", "ko"])
def test_a_child_may_change_every_form_that_its_parent_had(released, tmp_path, tag):
    forms = former.merged_data(released / tag)["steps"]["numbers"]["forms"]
    lines = [f"{name} = {former.written(form)}" for name, form in forms.items()]
    text = "\n".join([f'parent = "{tag}"', "[steps.numbers.forms]", *lines])
    (tmp_path / "locale.toml").write_text(text, encoding="utf-8")
    conformance.require(tmp_path, only=["data", "identity"])


def test_all_that_the_built_in_locales_have_lost_is_recorded(released):
    for folder in sorted(path.parent for path in released.glob("*/locale.toml")):
        path = former.ROOT / "former" / f"{folder.name}.toml"
        recorded = path.read_text("utf-8") if path.exists() else former.HEADER
        assert recorded == former.HEADER + former.text_of(folder), (
            "run python -m tests.locales.former"
        )
