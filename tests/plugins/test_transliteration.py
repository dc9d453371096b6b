"""One word in two scripts."""

import pytest

import polywer
from tests.benchmarks.transliteration import shares
from tests.shared_data import needs_data


def errors(reference, hypothesis, locale, **options):
    settings = {f"transliteration.{name}": value for name, value in options.items()}
    scorer = polywer.Scorer(locale, options=settings)
    pairs = [reference, hypothesis], [hypothesis, reference]
    return [each.primary.errors for each in scorer.score(*pairs).utterances]


@pytest.mark.parametrize(
    ("locale", "one", "other"),
    [
        ("hi", "मेरा क्रेडिट कार्ड खो गया", "मेरा credit card खो गया"),
        ("hi", "वह ऑन लाइन है", "वह online है"),
        ("bn", "আমি অফিস যাব", "আমি office যাব"),
        ("ta", "என் கிரெடிட் கார்டு", "என் credit card"),
        ("kn", "ಯಾವ ಪರ್ಪಸ್ಗೆ", "ಯಾವ purpose ಗೆ"),
        ("ml", "എന്റെ കമ്പ്യൂട്ടർ", "എന്റെ computer"),
        ("th", "ใช้เฟซบุ๊กและยูเนสโก", "ใช้ Facebook และ UNESCO"),
        ("ko", "아이폰을 샀다", "iPhone을 샀다"),
        ("ja", "グーグルで調べる", "Googleで調べる"),
        ("ru", "новости Би-би-си", "новости BBC"),
        ("el", "το ίντερνετ έπεσε", "το internet έπεσε"),
        ("ar", "على الفيسبوك", "على ال Facebook"),
        ("he", "חיפשתי בגוגל", "חיפשתי ב-Google"),
        ("en", "order some पनीर today", "order some paneer today"),
        ("ru", "ютуб", "YouTube"),
    ],
)
def test_a_word_matches_its_transliteration_unless_that_is_turned_off(locale, one, other):
    assert errors(one, other, locale) == [0, 0]
    assert 0 not in errors(one, other, locale, match="off")


@pytest.mark.parametrize(
    ("locale", "one", "other"),
    [
        ("hi", "मेरा क्रेडिट कार्ड", "मेरा debit card"),
        ("hi", "उसे हाइपोटेंशन है", "उसे hypertension है"),
        ("hi", "ये कार्ड है", "ये cards है"),
        ("hi", "उसे टीबी है", "उसे TV है"),
        # Translations, also where they are cognates.
        ("hi", "मुझे पानी चाहिए", "मुझे water चाहिए"),
        ("hi", "ये नया है", "ये new है"),
        ("ru", "у меня три", "у меня three"),
        # A word or a particle beside the match still counts.
        ("ru", "это Тони и он", "это Tony он"),
        ("ru", "это и Иван", "это Ivan"),
        ("ko", "구글에 갔다", "Google 갔다"),
        ("ar", "على الفيسبوك", "على Facebook"),
    ],
)
def test_another_word_counts(locale, one, other):
    assert 0 not in errors(one, other, locale)


def test_a_whole_text_in_latin_letters_counts_unless_the_user_asks():
    pair = "привет как дела", "privet kak dela"
    assert errors(*pair, "ru") == [3, 3]
    assert errors(*pair, "ru", match="all") == [0, 0]


def test_words_are_found_in_a_long_text():
    assert errors("открой ютуб и гугл " * 300, "открой YouTube и Google " * 300, "ru") == [0, 0]


@pytest.mark.parametrize("latin", ["a" * 3000, "aa"])
def test_a_letter_that_is_held_for_pages_is_no_transliteration(latin):
    assert errors("я " + "а" * 3000, f"я {latin}", "ru") == [1, 1]


def test_a_locale_can_add_letters_and_is_told_of_a_faulty_entry(tmp_path):
    def locale(letters):
        (tmp_path / "locale.toml").write_text(
            '[steps.transliteration.scripts.mine]\nlike = "cyrillic"\n'
            f'block = ["\\u0400", "\\u04FF"]\nletters = "{letters}"',
            encoding="utf-8",
        )
        return tmp_path

    assert errors("это ӵат", "это chat", "und") == [1, 1]
    assert errors("это ӵат", "это chat", locale("ӵ = ʧ")) == [0, 0]
    with pytest.raises(polywer.SettingsError, match="letters = sounds"):
        polywer.Scorer(locale("ӵ ʧ"))


@needs_data
@pytest.mark.parametrize("locale", ["ar", "he", "ja", "ko", "ru", "th"])
def test_most_real_loanwords_match_and_few_random_pairs_do(locale):
    found = shares(locale, most=150, near_misses=False)
    assert found["loanwords"] >= 0.9
    assert found["random pairs"] <= 0.01
