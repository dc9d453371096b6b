import polywer
from polywer import conformance


def test_the_locale_passes_its_cases_and_conforms():
    conformance.require("sw", metrics=["syllable"])


def test_the_step_conforms_in_any_language():
    conformance.require(normalizers=["doubling"], texts=["Polepole ndio mwendo."])


def test_a_wrong_tense_costs_one_syllable():
    score = polywer.score("mtu anasoma", "mtu alisoma", locale="sw", metrics=["syllable"]).primary
    assert (score.errors, score.length) == (1, 6)


def test_the_recipe_names_this_package_and_its_version():
    recipe = polywer.score("moja", "1", locale="sw", metrics=["syllable"]).primary.recipe
    package = {"polywer-swahili": "0.1.0"}
    assert recipe["environment"]["locale_package"] == package
    assert recipe["metric"]["package"] == recipe["tokenizer"]["package"] == package
    assert [step["name"] for step in recipe["steps"] if step.get("package")] == ["doubling"]
