import random

import pytest

import polywer
from polywer import Scorer


def scored(metric, reference, hypothesis, locale="en", profile="standard", **options):
    options = {f"{metric}.{name}": value for name, value in options.items()}
    return Scorer(locale, profile, metric, options).score(reference, hypothesis)


def counts(*arguments, **settings):
    score = scored(*arguments, **settings).primary
    return score.hits, score.substitutions, score.deletions, score.insertions


def findings(result):
    return [(f.label, f.reference.text, f.hypothesis.text) for f in result.utterances[0].findings()]


@pytest.mark.parametrize(
    ("locale", "reference", "hypothesis", "expected"),
    [
        ("en", "call 1,234,567 now", "call 1,239,567 now", (0, 1, 0, 0)),
        ("en", "it costs $25", "it costs twenty five dollars", (1, 0, 0, 0)),
        ("en", "in 2024", "in two thousand and twenty four", (1, 0, 0, 0)),
        ("en", "take fifteen tablets", "take fifty tablets", (0, 1, 0, 0)),
        ("en", "take twenty tablets", "take twenty five tablets", (0, 1, 0, 0)),
        ("en", "take twenty five tablets", "take five tablets", (0, 1, 0, 0)),
        ("en", "take 5 mg daily", "take 5 ml daily", (0, 1, 0, 0)),
        ("en", "take five milligrams daily", "take five milliliters daily", (0, 1, 0, 0)),
        ("en", "it is -5 today", "it is 5 today", (0, 1, 0, 0)),
        ("en", "it is 5 today", "it is minus five today", (0, 1, 0, 0)),
        ("en", "about 3.5 million", "about 35 million", (0, 1, 0, 0)),
        ("en", "rooms 5, 6, 7", "rooms five six eight", (2, 1, 0, 0)),
        ("en", "between five and ten", "between five and nine", (1, 1, 0, 0)),
        ("en", "one hundred and five men", "one hundred and nine men", (0, 1, 0, 0)),
        ("en", "we need 4 of them", "we need for of them", (0, 0, 1, 0)),
        ("en", "we want to go", "we want 2 go", (0, 0, 0, 1)),
        ("en", "no one has one", "someone has one", (1, 0, 0, 0)),
        ("en", "the 3 cats", "a 3 hats", (1, 0, 0, 0)),
        ("zh", "他买了25本书和3支笔", "他买了二十六本书和三支笔", (1, 1, 0, 0)),
        ("zh", "我们一起买了三本", "我们以起买了三本", (1, 0, 0, 0)),
        ("ja", "1,200円です", "千三百円です", (0, 1, 0, 0)),
        ("ko", "25,000원입니다", "이만 육천 원입니다", (0, 1, 0, 0)),
        ("th", "ราคา 25 บาท", "ราคายี่สิบหกบาท", (0, 1, 0, 0)),
        ("fr", "un homme a vingt et un ans", "cet homme a 22 ans", (0, 1, 0, 0)),
        ("de", "einundzwanzig Tage", "31 Tage", (0, 1, 0, 0)),
        ("und", "pima 25 mg na 3.5", "pima 26 mg na 3.5", (1, 1, 0, 0)),
    ],
)
def test_a_number_is_right_or_wrong_as_a_whole(locale, reference, hypothesis, expected):
    assert counts("numbers", reference, hypothesis, locale) == expected


@pytest.mark.parametrize("profile", ["basic", "formatted", "none"])
def test_numbers_are_found_where_they_are_not_spelled_out(profile):
    assert counts("numbers", "pay 3.5 or two", "pay 35 or two", "en", profile) == (1, 1, 0, 0)


SPELLING_LOCALES = "en zh yue ja th de es fr it pt ru vi id tr ar hi he hy fa bn mr ta te ms fil sw"


@pytest.mark.parametrize("locale", SPELLING_LOCALES.split())
def test_each_locale_finds_the_numbers_that_it_spells(locale):
    scorer, rng = Scorer(locale, metrics="numbers"), random.Random(0)
    for number in [*range(11, 100), *(rng.randrange(10, 10**4) * 10**n for n in (2, 3) * 15)]:
        words = scorer.normalize(str(number))
        assert scorer.score(words, "").primary.figures["missed"] == {words: 1}


@pytest.mark.parametrize(
    ("locale", "denied", "affirmed"),
    [
        ("en", "She doesn’t smoke.", "She does smoke."),
        ("en-GB", "No pain today", "pain today"),
        ("zh", "他不抽烟，不过喝酒", "他抽烟，不过喝酒"),
        ("zh", "他沒有發燒", "他有發燒"),
        ("yue", "佢唔食煙", "佢食煙"),
        ("ko", "안경을 안 썼어요", "안경을 썼어요"),
        ("th", "เขาไม่ไปอย่างแน่นอน", "เขาไปอย่างแน่นอน"),
        ("de", "Er raucht nicht", "Er raucht"),
        ("es", "Sin embargo no fuma", "Sin embargo fuma"),
        ("fr", "Il ne fume pas", "Il fume"),
        ("fr", "Il n'en veut plus", "Il en veut plus"),
        ("it", "Non fuma", "Fuma"),
        ("pt", "Não fuma no trabalho", "Fuma no trabalho"),
        ("ru", "Он не курит", "Он курит"),
        ("vi", "Không khí không sạch", "Không khí sạch"),
        ("id", "Dia tidak merokok", "Dia merokok"),
        ("hi", "वह नहीं गया", "वह गया"),
        ("ja", "少ないが熱はない", "少ないが熱はある"),
        ("ja", "すみません、飲みません", "すみません、飲みます"),
        ("ja", "必ず薬を飲まずに来て", "必ず薬を飲んで来て"),
        ("ja", "昨日は痛くなかった", "昨日は痛かった"),
        ("tr", "Tamam, ilacı almadım", "Tamam, ilacı aldım"),
        ("tr", "Ramazanda sigara içmiyor", "Ramazanda sigara içiyor"),
        ("tr", "Gelmesini istemez", "Gelmesini ister"),
        ("tr", "Komedi iyi değildi", "Komedi iyiydi"),
        ("tr", "Masada ilaç yok", "Masada ilaç var"),
        ("ar", "هذا ما لم يحدث", "هذا ما يحدث"),
        ("ar", "لا يزال هنا ولا يدخن", "لا يزال هنا ويدخن"),
        ("ar", "أنا ما عندي ألم", "أنا عندي ألم"),
        ("ar", "المفتش معندوش حساسية", "المفتش عنده حساسية"),
    ],
)
def test_a_lost_or_an_invented_negation_counts(locale, denied, affirmed):
    assert counts("negations", denied, denied, locale) == (1, 0, 0, 0)
    assert counts("negations", denied, affirmed, locale) == (0, 0, 1, 0)
    assert counts("negations", affirmed, denied, locale) == (0, 0, 0, 1)


def test_an_invented_no_has_a_rate_and_no_recall():
    score = scored("negations", "there is a fracture", "there is no fracture").primary
    assert (score.rate, score.figures["recall"], score.figures["precision"]) == (1, None, 0)
    assert score.figures["invented"] == {"no": 1}


def test_a_contraction_is_the_same_negation():
    assert counts("negations", "I don't and cannot", "I do not and can't") == (2, 0, 0, 0)


def test_a_negation_that_moved_is_lost_in_one_place_and_invented_in_another():
    assert counts("negations", "no fever but a rash", "fever but a no rash") == (0, 0, 1, 1)


@pytest.mark.parametrize(
    ("metric", "locale", "reason"),
    [
        ("negations", "pjt", "no list"),
        ("weighted", "pjt", "weighted.negations=1"),
        ("names", "de", "every noun"),
        ("names", "zh", "--terms names=FILE"),
        ("names", "hi", "no capitals"),
        ("names", "en", "no names were found"),
        ("numbers", "en", "no numbers"),
        ("negations", "en", "no negations"),
    ],
)
def test_a_metric_that_lacks_what_it_needs_says_so(metric, locale, reason):
    score = scored(metric, "abc def", "abc def", locale).primary
    assert reason in score.undefined
    assert score.to_dict()["rate"] is None
    assert reason in (score + score).undefined


def test_a_list_stands_in_for_what_a_locale_lacks():
    assert counts("negations", "ağrı yok", "ağrı var", "tr", entries=["YOK"]) == (0, 0, 1, 0)
    assert counts("names", "王小明来了", "王晓明来了", "zh", entries=["王小明"]) == (0, 0, 1, 0)


@pytest.mark.parametrize(
    ("reference", "names"),
    [
        ("Then I met Anna Lee in New York, Ohio.", ["anna lee", "new york", "ohio"]),
        ("Alice met Bob. Good, so, Good. Sales rose.", ["alice", "bob", "good"]),
        ("Stop. Wait here. The end, I'm sure.", []),
        ("John Smith left. NASA called Ruth. Ruth came.", ["john smith", "nasa", "ruth"]),
        ("Ask Dr. Okafor about the iPhone.", ["doctor okafor", "iphone"]),
        ('She said: "Go home."', []),
        ("WE MET ANNA IN OHIO", []),
    ],
)
def test_names_are_the_words_whose_capitals_no_sentence_explains(reference, names):
    assert sorted(scored("names", reference, "").primary.figures["missed"]) == names


def test_a_name_in_lower_case_is_still_right():
    result = scored("names", "we saw Anna Lee and Tom", "we saw anna lee and Tim")
    assert (result.primary.hits, findings(result)) == (1, [("wrong", "Tom", "Tim")])


def test_a_term_is_one_item_and_is_normalized_like_the_text():
    entries = ["Atrial Fibrillation", "fibrillation", "type 2 diabetes", "warfarin", "stent"]
    result = scored(
        "terms",
        "Atrial fibrillation, and type two diabetes.",
        "a trial fibrillation and Type 2 diabetes stent",
        entries=entries,
    )
    assert findings(result) == [
        ("wrong", "Atrial fibrillation", "a trial fibrillation"),
        ("invented", "", "stent"),
    ]
    assert result.primary.figures == {
        "recall": 1 / 2,
        "precision": 1 / 3,
        "f1": 2 / 5,
        "missed": {"atrial fibrillation": 1},
        "heard_as": {"atrial fibrillation → a trial fibrillation": 1},
        "invented": {"stent": 1},
        "never_occur": ["stent", "warfarin"],
    }


@pytest.mark.parametrize(
    ("locale", "entry", "reference", "hypothesis", "expected"),
    [
        ("en", "heart attack", "a heart attack", "a heart big attack", (0, 0, 1, 0)),
        ("en", "healthcare", "our health care", "our health scare", (0, 0, 1, 0)),
        ("en", "therapist", "the rapist", "the rapist", (0, 0, 0, 0)),
        ("en", "art", "the heart of art", "the hard of art", (1, 0, 0, 0)),
        ("zh", "心房顫動", "有心房颤动和心房颤动", "有心房颤动和新房颤动", (1, 0, 1, 0)),
        ("zh", "AI", "用AI写email", "用ai写e妹", (1, 0, 0, 0)),
        ("ja", "心房細動", "心房細動です", "心房最動です", (0, 0, 1, 0)),
        ("ko", "심방 세동", "심방세동이 있다", "심방 세동 있다", (1, 0, 0, 0)),
        ("th", "ยา", "กินยาแล้ว", "กินหญ้าแล้ว", (0, 0, 1, 0)),
    ],
)
def test_terms_are_found_in_any_script(locale, entry, reference, hypothesis, expected):
    assert counts("terms", reference, hypothesis, locale, entries=[entry]) == expected


def test_an_entry_has_occurred_if_any_batch_held_it():
    one, other = (scored("terms", text, text, entries=["a", "b", "c"]) for text in "ab")
    assert (one + other).primary.figures["never_occur"] == ["c"]


def test_a_list_is_read_as_people_save_it(tmp_path):
    path = tmp_path / "list.txt"
    path.write_bytes("# drugs\r\n\r\n  Café au lait \r\naspirin\r\n".encode("utf-16"))
    saved = scored("terms", "a", "a", entries=path).primary
    assert (
        saved.recipe
        == scored("terms", "a", "a", entries=["aspirin", "Café au lait"])["terms"].recipe
    )
    path.write_text("# nothing yet\n")
    with pytest.raises(polywer.SettingsError, match="no entries"):
        scored("terms", "a", "a", entries=path)


def random_pairs(count):
    rng = random.Random(0)
    words = ["not", "the", "25", "five", "Anna", "cat", "never", "Dog.", "-", "3.5", "and", "um,"]
    texts = [" ".join(rng.choices(words, k=rng.randrange(9))) for _ in range(2 * count)]
    return texts[:count], texts[count:]


@pytest.mark.parametrize("profile", ["standard", "formatted", "none"])
def test_with_all_weights_one_weighted_is_wer(profile):
    classes = "other", "common", "names", "numbers", "negations"
    scorer = Scorer("en", profile, ["wer", "weighted"], {f"weighted.{n}": 1 for n in classes})
    result = scorer.score(*random_pairs(150))
    assert all(each["weighted"].rate == each["wer"].rate for each in [result, *result.utterances])


@pytest.mark.parametrize("metric", ["numbers", "negations", "names", "punctuation", "case"])
def test_each_error_is_a_finding_and_n_is_the_references_own(metric):
    references, hypotheses = random_pairs(150)
    result, perfect = scored(metric, references, hypotheses), scored(metric, references, references)
    assert sum(len(each.findings()) for each in result.utterances) == result.primary.errors
    assert perfect.primary.errors == 0 < perfect.primary.length
    assert metric == "case" or result.primary.length == perfect.primary.length


def test_dropping_not_costs_more_than_dropping_the():
    reference = "do not open the door"
    assert scored("weighted", reference, "do open the door").primary.rate == 4 / 7
    assert scored("weighted", reference, "do not open door").primary.rate == 0.5 / 7
    assert scored("weighted", "open it now", "open it not").primary.rate == 4 / 2.5


def test_listed_words_take_their_own_weights(tmp_path):
    path = tmp_path / "weights.txt"
    path.write_text("Heart attack = 10\naspirin\nnot\t0\n")
    result = scored("weighted", "heart attack not aspirin", "heart attack", words=path)
    assert result.primary.rate == 3 / 23
    path.write_text("aspirin = -1\n")
    with pytest.raises(polywer.SettingsError, match="line 1: a weight is a number"):
        scored("weighted", "a", "a", words=path)


def test_the_lists_behind_the_weights_are_in_the_recipe():
    scorer = Scorer("tr", metrics="weighted", options={"negations.entries": ["yok"]})
    assert scorer.recipes != Scorer("tr", metrics="weighted").recipes
    assert Scorer.from_recipe(scorer.recipes).score("ağrı yok", "ağrı").primary.rate == 4 / 5


def test_a_locales_own_lists_are_used_and_a_broken_pattern_is_placed(tmp_path):
    (tmp_path / "locale.toml").write_text('name = "Swahili"\n')
    (tmp_path / "metrics.toml").write_text('[metrics.negations]\nwords = ["hapana"]\n')
    assert counts("negations", "Hapana, asante", "asante", tmp_path) == (0, 0, 1, 0)
    (tmp_path / "metrics.toml").write_text('[metrics.negations]\npattern = "si("\n')
    with pytest.raises(polywer.SettingsError, match=r"metrics\.toml: metrics\.negations\.pattern"):
        Scorer(tmp_path, metrics="negations")
