"""What the default counts although it looks like punctuation, and what may go unsaid."""

from functools import cache

import pytest

import polywer
from polywer import Scorer

SOME_LOCALES = ["und", "en", "de", "ru", "ar", "zh", "ja", "ko", "th"]
scorer = cache(Scorer)


def both_ways(one, other, locale="en", profile="standard"):
    scored = scorer(locale, profile).score([one, other], [other, one])
    return [each.primary.errors for each in scored.utterances]


def forgiving_steps(reference, hypothesis, locale):
    return {each.step for each in polywer.explain(reference, hypothesis, locale).forgiven}


@pytest.mark.parametrize("profile", ["standard", "basic"])
@pytest.mark.parametrize("locale", SOME_LOCALES)
def test_a_trailing_minus_or_an_operator_counts(locale, profile):
    pairs = [
        *(
            (f"xx {word}-{rest}", f"xx {word}{rest}")
            for word in ("O", "AA", "HER2", "4")
            for rest in ("", ", yy")
        ),
        ("xx O− yy", "xx O yy"),
        ("x != 5", "x = 5"),
        ("5! = 120", "5 = 120"),
        ("5!/3!", "5!/3"),
        ("f'(x)", "f(x)"),
        ("f''(x)", "f'(x)"),
        ("($5)", "$5"),
        ("xx $(5) yy", "xx $5 yy"),
        ("xx (5)% yy", "xx 5% yy"),
        ("a * b", "a / b"),
        ("a - b", "a b"),
        ("x^2", "x 2"),
        ("an A* grade", "an A grade"),
        ("xx ~5", "xx 5"),
    ]
    assert [pair for pair in pairs if 0 in both_ways(*pair, locale, profile)] == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("group O-", "group O negative"),
        ("A- and B-grade stock", "A and B grade stock"),
        ("EU- and Nato-led talks", "EU and Nato led talks"),
        ("Yes. A- and so on", "yes and so on"),
        ("5- to 10-year bonds", "five to ten year bonds"),
        ("it is *really* good", "it is really good"),
        ("an *A* grade", "an A grade"),
        ("5! equals 120", "five factorial equals one hundred twenty"),
        ("I got 5! She got 6!", "I got five she got six"),
        ("2 + 2 = 4!", "two plus two equals four"),
        ("a margin of (5%)", "a margin of negative five percent"),
        ("the fee ($5) is low", "the fee five dollars is low"),
        ("I met Ah Lee", "i met ah lee"),
        ("Umm Kulthum sang", "umm kulthum sang"),
        ("Ah, Lee came", "Lee came"),
        ("twenty ah five", "25"),
        ("ST elevation", "st elevation"),
        ("MR SMITH IS HERE", "Mr. Smith is here"),
        ("Ms. Lee", "ms lee"),
        ("i.e. this", "that is this"),
        ("a 0.2 um filter", "a 0.2 micrometer filter"),
        ("the- the cost", "the the cost"),
        ("we sh- we should", "we we should"),
        ("theyre late and i dont mind", "they are late and I don't mind"),
        ("▁he ll o ▁wor ld </s>", "hello world"),
        ("Ohh, it is sooo goood", "oh it is so good"),
        ("Müller flew to Łódź", "Mueller flew to Lodz"),
        ("the P&L of the GPs at B of A", "the PnL of the GP's at BofA"),
        ("the US FDA agreed", "the USFDA agreed"),
        ("johnsmith@gmail.com", "john smith at g mail dot com"),
        ("Uh-uh (negative).", "Uh-uh."),
        ("a cafÃ© in ChiÅŸinÄƒu â€“ donâ€™t go", "a café in Chişinău, don't go"),
        ("“IRMÃ” and Å’s", "irmã and å's"),
    ],
)
def test_the_same_speech_matches(one, other):
    assert both_ways(one, other) == [0, 0]


@pytest.mark.parametrize(
    ("locale", "one", "other"),
    [
        ("en", "there is ST elevation", "there is street elevation"),
        ("en", "she has MS", "she has Ms."),
        ("en", "give 5 mg IM", "give 5 mg I'm"),
        ("en", "that's fine", "i.e. fine"),
        ("en", "a 5 um filter", "a 5 filter"),
        ("en", "measured in mm", "measured in"),
        ("en", "an HMM model", "an model"),
        ("en", "hyper- and hypotension", "and hypotension"),
        ("en", "he is not- he is fine", "he is he is fine"),
        ("en", "we need insulin- we do", "we need we do"),
        ("en", "the test (negative)", "the test"),
        ("en", "we'll go", "well go"),
        ("en", "rated AAA", "rated AA"),
        ("en", "his résumé", "his resume"),
        ("en", "to Gdańsk", "to Gdaňsk"),
        ("en", "the word λόγος (rare usage) here", "the word λόγος here"),
        ("en", "the TNF (α) level", "the TNF level"),
        ("ko", "비타민(D)을 먹다", "비타민을 먹다"),
        ("ko", "결과(negative)가 나왔다", "결과(positive)가 나왔다"),
        ("zh", "维生素(B12)很好", "维生素很好"),
        ("zh", "肝炎（B）患者", "肝炎（C）患者"),
        ("ko", "TB 환자", "TV 환자"),
        ("ko", "용량(5 mg)은", "용량은"),
        ("ko", "이 약(not for kids)을", "이 약을"),
        ("ko", "MRI(두 번 말고) 찍어요", "MRI 찍어요"),
        ("ja", "ヨウ素が", "要素が"),
        ("ja", "切手を", "切ってを"),
        ("zh", "O-型血", "O型血"),
    ],
)
def test_other_speech_counts(locale, one, other):
    assert 0 not in both_ways(one, other, locale)


@pytest.mark.parametrize(
    ("locale", "one", "other", "expected"),
    [
        ("ar", "كَتَبَ الولد", "كُتِبَ الولد", 1),
        ("ar", "كَتَبَ الولد", "كتَب الولد", 0),
        ("ar", "قال إن أن", "قال أن إن", 2),
        ("ar", "إمام المسجد", "امام المسجد", 0),
        ("ru", "это за́мок", "это замо́к", 1),
        ("ru", "это за́мок", "это замок", 0),
    ],
)
def test_an_optional_mark_counts_where_both_sides_write_one(locale, one, other, expected):
    assert both_ways(one, other, locale) == [expected, expected]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [("5 mW", "5 MW", 1), ("5 мПа", "5 МПа", 1), ("5 mw", "5 MW", 0), ("5 KM", "5 km", 0)],
)
def test_the_case_of_a_unit_counts_under_basic(one, other, expected):
    assert both_ways(one, other, "und", "basic") == [expected, expected]


@pytest.mark.parametrize("said", ["깁슨은 떠났다", "깁슨 Gibson은 떠났다", "깁슨(Gibson)은 떠났다"])
def test_a_gloss_may_be_said_and_is_not_in_n(said):
    score = scorer("ko").score("깁슨 (Gibson)은 떠났다", said).primary
    assert (score.errors, score.length) == (0, 6)


@pytest.mark.parametrize(("words", "expected"), [(0, 0), (5, 0), (8, 3)])
def test_a_few_words_are_free_where_the_reference_is_inaudible(words, expected):
    score = scorer("en").score("we <inaudible> agreed", f"we {'so ' * words}agreed").primary
    assert (score.errors, score.length) == (expected, 2)


def test_inaudible_in_a_hypothesis_excuses_nothing():
    assert scorer("en").score("we all agreed", "we [inaudible] agreed").primary.errors == 1


@pytest.mark.parametrize(
    ("locale", "reference", "hypothesis", "step", "off"),
    [
        ("zh", "米勒（Miller）同意", "米勒同意", "brackets", {"glosses": False}),
        ("ja", "様々な人", "さまざまな人", "kana", {"match": False}),
        ("ru", "открой ютуб", "открой YouTube", "transliteration", {"match": "off"}),
        ("en", "ask [unintelligible] now", "ask Marek now", "tags", {"free_words": 0}),
        ("en", "to ta- take it", "to take it", "fillers", {"broken_words": False}),
        ("en", "to Gdańsk", "to Gdansk", "foreign_letters", {"match": False}),
        ("en", "so good", "sooo good", "spelling", {"lengthened": False}),
        ("en", "I don't", "I dont", "contractions", {"without_apostrophe": False}),
    ],
)
def test_each_rule_is_named_and_can_be_turned_off(locale, reference, hypothesis, step, off):
    assert step in forgiving_steps(reference, hypothesis, locale)
    options = {f"{step}.{name}": value for name, value in off.items()}
    assert Scorer(locale, options=options).score(reference, hypothesis).primary.errors > 0


def test_english_inside_another_language_has_its_readings():
    assert both_ways("他说 um I don't know", "他说 I do not know", "zh") == [0, 0]


def test_mixed_reports_each_script_apart():
    score = polywer.score("明天有 team meeting", "后天没有 team party", "zh", metrics="mixed")[
        "mixed"
    ]
    assert (score.errors, score.length) == (3, 5)
    assert [score.figures[f"errors:{script}"] for script in ("Han", "Latin")] == [2, 1]
    assert [score.figures[f"length:{script}"] for script in ("Han", "Latin")] == [3, 2]


def test_a_pair_of_languages_is_answered_with_what_to_use():
    with pytest.raises(polywer.SettingsError, match=r"such as 'hi'.*'mixed'"):
        Scorer("hi-en")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("I met Mr. Ah Lee", "I met Mr. Lee"),
        ("Ah Lee came", "Lee came"),
        ("an anti- um war film", "an war film"),
        ("so 5! is 120", "so 5 is 120"),
        ("EPS was ($0.12) this year", "EPS was $0.12 this year"),
    ],
)
def test_a_name_or_a_sign_that_its_context_shows_counts(one, other):
    assert both_ways(one, other) == [1, 1]


def test_the_brackets_of_an_amount_stay_where_punctuation_is_scored():
    assert scorer("en", "formatted").normalize("it was ($5)") == "it was ( $5 )"


@pytest.mark.parametrize(
    ("locale", "glossed", "bare"),
    [
        ("ko", "나토(NATO)가 말했다", "나토가 말했다"),
        ("ko", "코차모 밸리(Cochamó Valley)에 갔다", "코차모 밸리에 갔다"),
        ("ko", "사과(沙果)를 먹었다", "사과를 먹었다"),
        ("ru", "стихи Анри Мишо (Michaux) известны", "стихи Анри Мишо известны"),
        ("ja", "鈴木さん（Suzuki）が来た", "鈴木さんが来た"),
        ("en", "we met Tolstoy (Толстой) there", "we met Tolstoy there"),
        ("ug", "ئەۋزەللىك قىلىپ بۇتس (Boots) بىلەن", "ئەۋزەللىك قىلىپ بۇتس بىلەن"),
        ("zh", "奥巴马（Barack Obama）说", "奥巴马(obama)说"),
        ("zh", "埃尔多安（Erdoğan）说", "埃尔多安(Erdogan)说"),
        ("zh", "甲（Obama）和乙说", "甲和乙（Trump）说"),
    ],
)
def test_a_gloss_that_spells_its_word_costs_nothing(locale, glossed, bare):
    assert both_ways(glossed, bare, locale) == [0, 0]


@pytest.mark.parametrize(
    ("locale", "one", "other", "expected"),
    [
        ("ko", "혈액형(AB)입니다", "혈액형입니다", [2, 2]),
        ("zh", "血型（AB）", "血型", [2, 2]),
        ("ko", "알레르기(Penicillin)가 있다", "알레르기가 있다", [10, 10]),
        ("ru", "примите таблетку (aspirin) утром", "примите таблетку утром", [1, 1]),
        ("en", "we met Tolstoy (Чехов) there", "we met Tolstoy there", [1, 1]),
        ("zh", "奥巴马(Obama)说", "奥巴马（Trump）说", [5, 5]),
        ("zh", "2008年，米勒(Anna Miller)说", "二零零八年米勒(Eva Miller)说", [3, 4]),
        ("ru", "это сказал Гибсон (Gibson) вчера", "это сказал Гибсон (Gibbs) вчера", [1, 1]),
    ],
)
def test_a_bracket_that_spells_something_else_counts(locale, one, other, expected):
    assert both_ways(one, other, locale) == expected


def test_a_wrong_gloss_is_inserted_at_its_place():
    result = scorer("zh").score("有20人见了奥巴马(Obama)和米勒", "有20人见了奥巴马(Trump)和米勒")
    assert result.utterances[0].hypothesis == "有二十人见了奥巴马trump和米勒"


def test_a_loop_on_one_letter_is_no_drawn_out_word():
    assert polywer.wer("so", "so" + "o" * 100, "en") == 1


def test_a_very_long_word_is_read_in_one_pass():
    word = "abc" * 300_000
    assert polywer.wer(f"{word}q 5", f"{word}q five", "en") == 0


def test_a_word_of_very_many_spans_is_matched_in_bounded_time():
    # In Hindi, each of these letters may be said by its name.
    assert polywer.wer("a'" * 1000 + "b", "a'" * 1000 + "c", "hi") == 1


def test_an_address_is_read_after_a_long_run_of_dots():
    run = "a.b" * 20_000
    assert polywer.wer(f"{run} see ann.com", f"{run} see ann dot com", "en") == 0
