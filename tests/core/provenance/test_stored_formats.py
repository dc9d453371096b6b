"""Files that users stored open whole. The samples are never edited: a new format adds its own."""

import json
from pathlib import Path

import polywer

STORED = Path(__file__).parent / "stored"


def test_a_result_in_format_1_opens_whole():
    path = STORED / "format-1-result.json"
    report = polywer.load(path)
    assert report[0]["wer"].rate == 2 / 38
    assert json.loads(json.dumps(report.to_dict())) == json.loads(path.read_text("utf-8"))


def test_a_recipe_in_format_1_keeps_its_digest():
    recipes = json.loads((STORED / "format-1-result.json").read_text("utf-8"))["recipes"]
    assert [polywer.Recipe(recipe).digest for recipe in recipes.values()] == list(recipes)


def test_a_locale_in_format_1_keeps_its_rules():
    scorer = polywer.Scorer(STORED / "format-1-locale")
    assert scorer.normalize("Eh, Dkt. Juma: 2 km") == "daktari juma mbili kilomita"
