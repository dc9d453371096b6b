"""What a locale's data can make the grammar do, and what it is told when the data is wrong."""

import random
import unicodedata

import pytest

import polywer
from polywer_plugins.normalizers.numbers import libraries


@pytest.fixture
def scorer(tmp_path):
    def build(data, parent="und", spaced=True):
        folder = tmp_path / "xx"
        folder.mkdir(exist_ok=True)
        head = f'parent = "{parent}"\nspaced = {str(spaced).lower()}\n'
        (folder / "locale.toml").write_text(f"{head}[steps.numbers]\n{data}", encoding="utf-8")
        return polywer.Scorer(str(folder))

    return build


def same(scorer, a, b):
    return scorer.score([a, b], [b, a]).primary.errors == 0


def said(scorer, text):
    return scorer.score([text], [text]).utterances[0].reference


@pytest.mark.parametrize(
    ("data", "written", "spoken"),
    [
        ('cldr = "sw"', "25", "ishirini na tano"),
        ('cldr = "sw"', "-3.5", "kasoro tatu nukta tano"),
        ('cldr = "sw"', "2,000", "elfu mbili"),
        ('cldr = "es"', "21", "veintiuna"),
        ('num2words = "nl"', "-21.5", "min eenentwintig komma vijf"),
    ],
)
def test_naming_a_library_is_enough(scorer, data, written, spoken):
    assert same(scorer(data), written, spoken)


@pytest.mark.parametrize("written", ["50%", "$5", "3:30", "1/2", "3,141", "5-10"])
def test_a_mark_without_a_word_stays_beside_its_digits(scorer, written):
    assert said(scorer('cldr = "sw"'), written) == said(polywer.Scorer("und"), written)


def test_words_may_come_in_another_order_and_without_spaces(scorer):
    chinese = scorer(
        """
        cldr = "zh"
        words = { to = "到", fraction = "{bottom}分之{top}" }
        tables.scales = { "万" = 10_000 }
        tables.units = { km = "公里" }
        spellers.cardinal.variants = { '^二(?=[百千万])' = "两" }
        forms.percent.say = "百分之[{from}<to>]{n}"
        """,
        spaced=False,
    )
    assert said(chinese, "涨5-10%的1/3有5km远") == "涨百分之五到十的三分之一有五公里远"
    assert same(chinese, "2万", "20000")
    assert same(chinese, "200", "两百")
    assert same(chinese, "五km", "5公里")


def test_a_counter_chooses_the_speller(scorer):
    korean = scorer(
        """
        cldr = "ko"
        tables.counters = ["명"]
        spellers.cardinal.cldr = "spellout-cardinal-sinokorean"
        spellers.native.cldr = "spellout-cardinal-native-attributive"
        forms.counted = { order = 750, pattern = '<n:integer>(?=<counters>)', say = "{n:native}" }
        """,
        spaced=False,
    )
    assert said(korean, "9명 9분") == "아홉명 구분"


def test_units_agree_with_the_count_and_endings_choose_the_case(scorer):
    russian = scorer(
        r"""
        cldr = "ru"
        decimal = [","]
        grouping = [" "]
        plurals = ['([0-9]*[02-9])?1', '([0-9]*[02-9])?[234]']
        tables.units = { "м" = ["метр", "метра", "метров"] }
        tables.ordinal_endings = { "-го" = { speller = "genitive" } }
        spellers.genitive = { like = "ordinal", keep = 'го$' }
        """
    )
    assert said(russian, "21 м") == "двадцать один метр"
    assert said(russian, "3 м") == "три метра"
    assert said(russian, "11 м") == "одиннадцать метров"
    assert same(russian, "5 000", "пяти тысяч")
    assert same(russian, "1-го", "первого")
    assert not same(russian, "1-го", "первый")


def test_a_template_that_would_lose_a_group_is_not_used(scorer):
    short = scorer('num2words = "en"\nforms.time.say = "{hour} h {minute}"')
    assert said(short, "3:30") == "three h thirty"
    assert not same(short, "3:30:15", "three h thirty")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('num2words = "kok"', "numbers.num2words: unknown num2words language 'kok'"),
        ('cldr = "swa"', "numbers.cldr: .*Did you mean 'sw'"),
        ("forms.time.sya = 'x'", "forms.time.sya: .*Did you mean 'say'"),
        ("forms.time.say = '{huor}'", "forms.time: .*Did you mean 'hour'"),
        ("forms.time.say = '{hour:cardnal}'", "forms.time: .*Did you mean 'cardinal'"),
        ("forms.time.say = '<pont>'", "forms.time: .*Did you mean 'point'"),
        ("forms.time.say = '({hour}'", "forms.time.say: .*lacks a"),
        ("forms.time.pattern = '<n:numbr>'", "forms.time.pattern: .*Did you mean 'number'"),
        ("forms.time.order = 'first'", "forms.time.order: must be a whole number"),
        ("forms.mine = { pattern = '1', say = 'x' }", "forms.mine: needs an order"),
        ("spellers.year.like = 'ordnal'", "spellers.year.like: .*Did you mean 'ordinal'"),
        ("words.to = '<to>'", "words.to: .*made of itself"),
    ],
)
def test_wrong_data_is_refused_by_its_key(scorer, data, message):
    with pytest.raises(polywer.SettingsError, match=message):
        scorer(data, parent="en")


def test_each_num2words_language_loads_alone_and_says_the_same():
    import num2words

    assert libraries.num2words_languages() == set(num2words.CONVERTER_CLASSES) - {"am"}
    for language in libraries.num2words_languages():
        (spell,) = libraries.Libraries(language, "").num2words("", "cardinal")
        public = unicodedata.normalize("NFC", num2words.num2words(42, lang=language))
        assert spell(42).split() == public.split()


def test_numbers_put_together_by_thousands_are_what_the_library_says(scorer):
    english = 'num2words = "en"\ngrouping = [","]\nspellers.cardinal.fixes = [[" and ", " "]]\n'
    names = 'spellers.cardinal.thousands = ["thousand", "million", "billion", "trillion"]'
    by_groups, whole = scorer(english + names), scorer(english)
    rng = random.Random(3)
    for length in [*range(3, 20)] * 20:
        number = rng.choice("123456789") + "".join(rng.choices("000123789", k=length))
        assert said(by_groups, f"{int(number):,}") == said(whole, f"{int(number):,}")
    assert by_groups.recipes["wer"].digest != whole.recipes["wer"].digest


ORDINALS_BY_ENDING = """
cldr = "en"
tables.ordinal_endings = { "th" = { speller = "ordinal" } }
spellers.cardinal.variants = { "^one " = "a " }
[steps.numbers.spellers.ordinal]
base = "cardinal"
words = { 5 = "fifth" }
endings = { y = "ieth", "" = "th" }
"""


def test_a_speller_changes_the_endings_of_its_base(scorer):
    english = scorer(ORDINALS_BY_ENDING)
    assert said(english, "5th 7th 20th") == "fifth seventh twentieth"
    assert same(english, "140th", "a hundred fortieth")
    assert not same(english, "5th", "fiveth")
    assert not same(english, "140th", "140")


def test_a_prefix_joins_the_first_word_of_its_number(scorer):
    prefixed = scorer('cldr = "en"\ntables.prefixes = ["ba"]')
    assert said(prefixed, "ba-5 ba- 6 aba-7 ba 8") == "bafive basix aba seven ba eight"
    assert same(prefixed, "ba-105", "baone hundred five")


def test_an_entry_replaces_cldrs_in_any_case(scorer):
    listed = scorer('cldr = "hy"\nlanguage = "hy"\ntables.units."°c" = "warm"')
    assert said(listed, "5 °C").endswith(" warm")


def test_a_symbol_from_cldr_that_may_be_a_word_stays_as_written(scorer):
    dutch = scorer('cldr = "nl"\nlanguage = "nl"')
    assert said(dutch, "er zijn er 5 in huis") == "er zijn er vijf in huis"
    assert same(dutch, "5 in", "vijf inch")


@pytest.mark.parametrize(
    ("locale", "written", "spoken"),
    [
        ("en", "$4.60 million", "four point six million dollars"),
        ("en", "$4.60 million", "$4,600,000"),
        ("en", "at 5.30", "at five thirty"),
        ("en", "Jan-15-2020", "january fifteenth twenty twenty"),
        ("en", "Rs 2,50,000", "two and a half lakh rupees"),
        ("en", "₹3.5 cr", "three point five crore rupees"),
        ("en", "50 ZAR", "fifty south african rand"),
        ("es", "a las 11:50", "a diez para las doce"),
        ("es", "la 1:40", "las dos menos veinte"),
        ("es", "el 15/3", "el quince de marzo"),
        ("de", "20 NOK", "zwanzig norwegische kronen"),
        ("fr", "3 000 000 000 000", "trois mille milliards"),
        ("pt", "1000000000000000000001", "um sextilhão e um"),
        ("de", "£125m", "125 Millionen Pfund"),
        ("nl", "€4,60m", "vier komma zes miljoen euro"),
        ("it", "$5bn", "cinque miliardi di dollari"),
        ("ko", "300N", "삼백 뉴턴"),
        ("es", "3 atm", "tres atmósferas"),
        ("fr", "10 XPF", "dix francs CFP"),
        ("es", "CDF500", "c d f quinientos"),
        ("pt", "século 3 A.C.", "século três antes de Cristo"),
        ("ko", "5경기", "다섯 경기"),
        ("ko", "120,000,000", "1억 2000만"),
    ],
)
def test_the_shared_grammar_reads(locale, written, spoken):
    assert same(polywer.Scorer(locale), written, spoken)


@pytest.mark.parametrize(
    ("locale", "written", "default"),
    [
        ("en", "it is 472938", "it is four seven two nine three eight"),
        ("en", "400-820-8820", "four zero zero eight two zero eight eight two zero"),
        ("en", "$100200", "one hundred thousand two hundred dollars"),
        ("ja", "123456円", "十二万三千四百五十六円"),
        ("zh", "有123456人", "有十二万三千四百五十六人"),
    ],
)
def test_long_digits_are_dictated_unless_they_count_something(locale, written, default):
    assert said(polywer.Scorer(locale), written) == default


@pytest.mark.parametrize(
    ("locale", "written", "default"),
    [
        ("de", "£125m, $1bn", "einhundertfünfundzwanzig millionen pfund eine milliarde dollar"),
        ("ru", "£2m", "два миллиона фунтов"),
        ("ja", "$1.5B", "十五億ドル"),
        ("en", "12°30'15\"", "twelve degrees thirty minutes fifteen seconds"),
        ("es", "2 1/2 m", "dos metros y medio"),
        ("de", "2 TWh, 3 kV", "zwei terawattstunden drei kilovolt"),
        ("es", "5 mm², 8 Mbps", "cinco milímetros cuadrados ocho megabits por segundo"),
        ("fr", "5 l/100 km", "cinq litres aux cent kilomètres"),
        ("zh", "5 dm", "五分米"),
    ],
)
def test_a_scale_or_a_unit_has_a_default_that_fits_its_number(locale, written, default):
    assert said(polywer.Scorer(locale), written) == default


@pytest.mark.parametrize(
    ("reference", "hypothesis"), [("2021", "20 21"), ("880", "800 80"), ("54.77%", "54.7 7%")]
)
def test_a_number_cut_in_two_costs_one_error(reference, hypothesis):
    assert polywer.score(reference, hypothesis, locale="en").primary.errors == 1


def test_words_that_are_alike_do_not_make_two_values_the_same():
    assert polywer.score("21", "20 1", locale="kn").primary.errors > 0


def test_a_word_that_is_added_inside_a_range_points_at_the_range():
    path = polywer.score("5%-10%", "5-10 %", locale="de").utterances[0].alignment("wer")
    assert [(step.hypothesis.start, step.hypothesis.end) for step in path] == [
        *[(0, 4)] * 4,
        (5, 6),
    ]


@pytest.mark.parametrize("locale", ["en", "de", "zh"])
def test_minutes_and_seconds_of_arc_differ(locale):
    scorer = polywer.Scorer(locale)
    pair = ["12°30'", '12°30"']
    assert all(each.primary.errors for each in scorer.score(pair, pair[::-1]).utterances)
