import pytest

from polywer import InputError
from polywer.inputs.language_sample import language_of
from polywer.locales.identify import identify
from polywer.locales.languages import language_named

ENGLISH = "The committee will meet again on Thursday to discuss the budget."
FRENCH = "Le comité se réunira de nouveau jeudi pour discuter du budget."


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        (ENGLISH.upper(), "en"),
        (FRENCH, "fr"),
        ("Комітет знову збереться в четвер, щоб обговорити бюджет.", "uk"),
        ("委員會將於星期四再次開會討論預算。", "zh"),
        ("ذَهَبَ الوَلَدُ إِلَى المَدْرَسَةِ فِي الصَّبَاحِ البَاكِرِ", "ar"),
        ("احنا كنا رايحين السينما امبارح بس الدنيا كانت زحمة قوي فرجعنا البيت", "ar"),
        (f"{ENGLISH}\n\0\ud800", "en"),
        ("委 员 会 将 于 星 期 四 再 次 开 会 讨 论 预 算", "zh"),
        ("委員 会 は 木曜 日 に 予算 を 話し合い ます", "ja"),
        ("佢 哋 啱 啱 煲 咗 湯 畀 你 飲 㗎", "zh"),
        ("Tað er ikki lætt at siga, hvat fer at henda við skúlanum í morgin.", "fo"),
        ("Það er ekki auðvelt að segja hvað verður um skólann á morgun.", "is"),
        ("እቲ ቆልዓ ናብ ቤት ትምህርቲ ምስ ሓዉ ይኸይድ ኣሎ።", "ti"),
        ("ልጁ ከወንድሙ ጋር ወደ ትምህርት ቤት እየሄደ ነው።", "am"),
        ("Mereka tidak datang kerana hujan turun dengan lebat sejak pagi.", "ms"),
        ("Mereka tidak datang karena hujan turun dengan lebat sejak pagi.", "id"),
        ("Tijekom tjedna nitko nije došao u školu zbog snijega.", "hr"),
        ("Deca su posle škole uvek išla na isto mesto.", "sr"),
        ("Watoto wanacheza mpira uwanjani leo jioni.", "sw"),
        ("東京都渋谷区神南二丁目放送局", "ja"),
        ("大学生活中心主任今天上午出席", "zh"),
        ("good morning", None),
        ("12 345 678 90 12 345 678 90 12 345 678 90", None),
        ("", None),
    ],
)
def test_one_text(text, tag):
    assert identify([text]) == tag


def test_an_even_mixture_has_no_language_but_a_foreign_opening_does_not_decide():
    assert identify([ENGLISH] * 20 + [FRENCH] * 20) is None
    assert identify([" ".join([ENGLISH] * 20 + [FRENCH] * 20)]) is None
    assert identify([" ".join([ENGLISH] * 20 + [FRENCH] * 900)]) == "fr"


def test_short_utterances_add_up():
    assert identify(["good morning", "thank you", "see you tomorrow"]) == "en"


def test_a_language_is_found_by_any_of_its_english_names():
    names = ["SWAHILI", "Bangla", "bengali", "Tagalog", "Nowhere"]
    assert list(map(language_named, names)) == ["sw", "bn", "bn", "tl", None]


def test_rows_without_a_lookalikes_words_do_not_make_a_mixture():
    rows = ["እቲ ቆልዓ ናብ ቤት ትምህርቲ ምስ ሓዉ ይኸይድ ኣሎ።", "ጽባሕ ንግሆ ብርቱዕ ዝናብ ክዘንብ ይኽእል።"]
    assert language_of(rows, "--locale") == "ti"


@pytest.mark.parametrize(
    "rows",
    [
        ["a comida estava boa", "vamos para casa agora", "está tarde para cenas"],
        ["saya akan datang besok", "terima kasih banyak", "dia berada di rumah"],
        ["東京都千代田区", "明日は雨が降るでしょう", "山田太郎"],
    ],
)
def test_short_rows_that_could_be_a_neighbouring_language_are_no_mixture(rows):
    assert language_of(rows, "--locale") in ("pt", "id", "ja")


@pytest.mark.parametrize(
    "rows",
    [
        [ENGLISH, FRENCH],
        ["Não sei onde estão as minhas chaves.", "No sé dónde están mis llaves."],
        ["明日は雨が降るでしょう", "委员会将于星期四再次开会讨论预算"],
    ],
)
def test_two_rows_can_show_a_mixture(rows):
    with pytest.raises(InputError, match="several languages"):
        language_of(rows, "--locale")


@pytest.mark.parametrize(
    ("rows", "tag"),
    [
        (["新型感染症対策本部会議開催", "首相は記者会見で説明した"], "ja"),
        (["東京地方裁判所民事第八部", "本日は晴天なり", "最高裁判所第三小法廷"], "ja"),
        (["Деца ће сутра поново ићи у парк.", "Sutra ćemo uvek imati vreme za razgovor."], "sr"),
        (["habari za asubuhi rafiki yangu", "ninakwenda sokoni leo"], "sw"),
    ],
)
def test_rows_that_the_model_takes_for_other_languages(rows, tag):
    assert language_of(rows, "--locale") == language_of(rows[::-1], "--locale") == tag
