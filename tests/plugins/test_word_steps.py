"""The word-level steps, driven by small data of their own. Each locale's cases test its data."""

import pytest

from polywer import Scorer, SettingsError
from polywer.normalize.chain import Chain
from polywer.plugin import Settings
from polywer_plugins.normalizers.abbreviations import ABBREVIATIONS
from polywer_plugins.normalizers.compounds import COMPOUNDS
from polywer_plugins.normalizers.contractions import CONTRACTIONS
from polywer_plugins.normalizers.fillers import FILLERS
from polywer_plugins.normalizers.spelling import SPELLING


def chain(step, spaced=True, **data):
    defaults = {key: option.default for key, option in step.options.items()}
    settings = Settings({**step.data, **defaults, **data}, spaced, str)
    step.validate(settings)
    rules = step.build(settings)
    return Chain([(step.name, rule) for rule in rules], spaced, lambda _, error: error)


def agree(steps, one, other):
    references, hypotheses = steps.prepare([one, other], [other, one])
    return references == hypotheses


def errors(reference, hypothesis, locale="en", **options):
    options = {key.replace("_", "."): value for key, value in options.items()}
    return Scorer(locale, options=options).score([reference], [hypothesis]).primary.errors


@pytest.mark.parametrize(
    "tag",
    [
        "[laughter]",
        "<Inaudible>",
        "(applause)",
        "{NOISE}",
        "*laughs*",
        "【music】",
        "[BLANK_AUDIO]",
    ],
)
def test_english_tags_go_in_any_language(tag):
    assert Scorer("und").normalize(f"ja {tag} nein{tag}doch") == "ja nein doch"


def test_other_bracketed_words_stay():
    assert Scorer("und").normalize("<unk> [nicht] (music fan)") == "unk nicht music fan"


def test_symbols_without_words_are_tokens_and_keep_their_sign():
    assert Scorer("und").normalize("5% a&b -$5") == "5 % a & b - $ 5"


def test_an_address_keeps_its_plain_parts_where_the_locale_has_no_words():
    assert Scorer("und").normalize("ann@example.com") == "ann @ example com"


def test_letters_join_unless_all_are_words():
    assert errors("U.S.A. tv", "u s a t v", "und") == 0
    assert errors("ya", "y a", "und") == 2


@pytest.mark.parametrize("written", ["z. B.", "z.B.", "Z. B", "z b"])
def test_an_abbreviation_is_found_however_its_dots_are_typed(written):
    steps = chain(ABBREVIATIONS, words={"z. b.": "zum Beispiel"})
    assert steps.normalize(f"so {written} hier") == "so zum Beispiel hier"


def test_an_abbreviation_can_need_its_case_dot_and_context():
    sense = {"say": "monsieur", "dot": True, "before": r" \p{Lu}"}
    steps = chain(ABBREVIATIONS, words={"M.": sense})
    assert steps.normalize("M. Dupont") == "monsieur Dupont"
    for text in "m. Dupont", "M Dupont", "M. et", "AM. Dupont":
        assert steps.normalize(text) == text


def test_an_abbreviation_is_found_inside_unspaced_text_by_its_dot():
    words = {"กม.": "กิโลเมตร", "ม.": "เมตร", "dr.": "doctor"}
    steps = chain(ABBREVIATIONS, spaced=False, words=words)
    assert steps.normalize("ห้ากม.จากกมล") == "ห้า กิโลเมตร จากกมล"
    assert steps.normalize("和Dr.李") == "和 doctor 李"


def test_a_sound_goes_inside_words_only_if_listed_so():
    steps = chain(FILLERS, spaced=False, sounds={"어": ["어"]}, sounds_anywhere={"呃": ["呃"]})
    assert steps.normalize("어 어디 我呃呃是") == "어디 我 是"


def test_dropped_fillers_do_not_count_towards_the_length():
    assert Scorer("en").normalize("Ummm, we, er, uhhh agreed, hmm.") == "we agreed"


def test_kept_fillers_count_and_their_spellings_agree():
    assert errors("um we agreed", "we agreed", fillers_mode="keep") == 1
    assert errors("um we uh agreed", "Ummm, we, er, agreed", fillers_mode="keep") == 0
    assert errors("um", "uh", fillers_mode="keep") == 1


@pytest.mark.parametrize("said", ["we, you know, agreed", "I mean we agreed", "we surely- agreed"])
def test_loose_fillers_let_either_side_leave_out_a_phrase_or_a_broken_word(said):
    assert errors(said, "we agreed") > 0
    assert errors(said, "we agreed", fillers_mode="loose") == 0
    assert errors("we agreed", said, fillers_mode="loose") == 0


def test_loose_fillers_do_not_let_one_phrase_stand_for_a_word():
    assert errors("we like it", "we hate it", fillers_mode="loose") == 1


def test_an_ending_is_a_contraction_only_before_the_listed_words():
    steps = chain(CONTRACTIONS, endings={"'s": {"say": "is", "before": "not"}})
    assert agree(steps, "ann's not in", "ann is not in")
    assert not agree(steps, "ann's book", "ann is book")


def test_a_family_swaps_letters_in_every_form_of_its_stems():
    family = {"swap": ["ou", "o"], "stems": "colour", "prefixes": "dis", "endings": "- ed"}
    steps = chain(SPELLING, families={"our": family})
    assert steps.normalize("discoloured colour's four") == "discolored color's four"


def test_compounds_join_only_by_option_where_the_locale_does_not_say():
    assert errors("data base", "database", "und") == 2
    assert errors("data base", "database", "und", compounds_join=True) == 0
    assert errors("data base", "database", compounds_join=False) == 2


@pytest.mark.parametrize(("apart", "joined"), [("1 2", "12"), ("5 -3", "5-3"), ("1 .5", "1.5")])
def test_digits_never_join_digits(apart, joined):
    assert errors(apart, joined, "und", compounds_join=True) > 0


def test_a_pattern_names_what_joins_regardless():
    steps = chain(COMPOUNDS, spaced=False, always={"counted": "세 개"})
    assert agree(steps, "세 개", "세개")
    assert not agree(steps, "할 수", "할수")


def test_spaces_may_move_only_where_they_do_not_tell_words_apart():
    assert agree(chain(COMPOUNDS, spaced=False, join=True), "할 수있다", "할수 있다")
    assert not agree(chain(COMPOUNDS, join=True), "car track", "cart rack")


@pytest.mark.parametrize(
    ("step", "data", "message"),
    [
        (ABBREVIATIONS, {"words": {"dr.": {"said": "doctor"}}}, "'dr.'.said: .* mean 'say'"),
        (ABBREVIATIONS, {"words": {"dr.": []}}, "words.'dr.': must be a list of 1 or more"),
        (CONTRACTIONS, {"endings": {"'s": "is"}}, "must be a table that has say"),
        (SPELLING, {"families": {"a": {"swap": ["ou", "o"], "stems": "tyre"}}}, "'tyre' does not"),
    ],
)
def test_faulty_data_is_named(step, data, message):
    with pytest.raises(SettingsError, match=message):
        chain(step, **data)
