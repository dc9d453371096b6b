"""Every built-in locale passes its own cases and the conformance checks."""

import pytest

from polywer import conformance
from polywer.locales import tags as locale_tags
from polywer.locales.loading import load_locale
from tests.locales.coverage import FULL, SAMPLED, SMALL
from tests.shared_data import DATA, fleurs


@pytest.mark.parametrize("locale", FULL + SAMPLED)
def test_the_locale_conforms(locale):
    real = sorted({reference for reference, _ in fleurs(locale)}) if DATA.is_dir() else []
    conformance.require(locale, texts=real)


@pytest.mark.parametrize("locale", [tag for tag in SMALL if tag not in SAMPLED])
def test_a_small_locales_data_is_sound_and_its_cases_hold(locale):
    conformance.require(locale, only=["data", "cases"])


@pytest.mark.parametrize(
    ("tag", "locale"),
    [
        ("es-GT", "es-419"),
        ("es-PR", "es-US"),
        ("es-AR", "es"),
        ("es-MX", "es-MX"),
        ("pt-AO", "pt-PT"),
        ("pt-BR", "pt"),
        ("en-AU", "en-GB"),
        ("en_in", "en-GB"),
        ("en-Latn-NZ", "en-GB"),
        ("en-US", "en"),
        ("zh-TW", "zh"),
        ("zh-Hant-TW", "zh"),
    ],
)
def test_a_region_gets_the_locale_that_serves_it(tag, locale):
    assert load_locale(tag).tag == locale


def test_each_listed_region_selects_the_locale_that_lists_it():
    listed = {
        (f"{tag.split('-')[0]}-{region}", tag)
        for tag in locale_tags.tags()
        for table in load_locale(tag).own_files.values()
        for region in table.get("regions", ())
    }
    assert {(regional, load_locale(regional).tag) for regional, _ in listed} == listed
