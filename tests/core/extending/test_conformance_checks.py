"""Each check fails for a locale that is broken in its way."""

import pytest

from polywer import SettingsError, conformance

CASES = 'same = [["Bàn 25 km", "bàn 25 km"]]\ndifferent = [["a", "b"]]'
NUMBERS = '[steps.numbers]\ncldr = "sw"\n'
BROKEN_DATA = [
    ("data", "steps.variants.rules = {}", "no profile runs this step"),
    ("data", "steps.repetition.syllable = '('", "steps.repetition.syllable: cannot read"),
    ("data", "tokenizers.mixed.by_character = '[a'", "locale.toml: tokenizers.mixed.by_character"),
    ("data", "metrics.negations.pattern = '('", "locale.toml: metrics.negations.pattern"),
    ("cases", 'steps.spelling.words.a = "b"', "'a' and 'b' should differ"),
    ("cases", 'profiles.standard.steps.remove = "case"', "should match"),
    ("unicode", 'profiles.standard.steps.remove = "unicode"', "from NFD"),
    ("marks", 'steps.orthography.fold."à" = "a"', "'Bàn' matches 'Ban'"),
    ("marks", "steps.punctuation.starts = '[\\p{P}\\p{Mc}]'", "U+0B"),
    ("digits", 'steps.punctuation.meaningful.sign = ""', "'-"),
    ("digits", NUMBERS + 'tables.units = { km = "kilo", kg = "kilo" }', " kg'"),
    ("numbers", NUMBERS + 'spellers.cardinal.words.12 = "mbili"', "'2' and '12' are both"),
    ("numbers", NUMBERS + 'forms.time.say = ["saa {hour} {minute}", "{hour} nukta {minute}"]\n'
     'words.point = "nukta"', "'3:05'"),
    ("neighbours", NUMBERS + 'forms.pair = { order = 5, written = "{a:20..20} <5..5>", '
     'say = "{a+5:cardinal}" }', "'20 5' matches '25'"),
    ("number-words", NUMBERS + 'forms.time.say = "{hour} na {minute:cardinal}"', "which is 25"),
    (
        "number-words",
        'parent = "fr"\n[steps.numbers.spellers.number.rules]\n'
        "x = { match = '(?P<a>4)(?P<b>20)', loose = '{a} {b}[s]' }",
        "'420' matches 'quatre vingt', which is 80",
    ),
]  # fmt: skip
COUNTER = "import itertools\ncalls = itertools.count()\n"
BROKEN_STEPS = [
    ("identity", "build=lambda _: [Text(lambda text: f'{text} {next(calls)}')]"),
    ("repeatable", "build=lambda _: [Words(lambda word: f'{word}{next(calls)}')]"),
    ("context", "build=lambda _: [Pattern('o', lambda match: match.string[0])]"),
    ("context", "build=lambda _: [FirstOf([Pattern('o', lambda m: 'a' * m.start())])]"),
    ("length", "build=lambda _: [Text(lambda text: text + ' a' * (next(calls) % 7))]"),
    ("spans", "build=lambda _: [Offers(lambda text: [(0, len(text) + 1, 'a')])]"),
    ("recipe", "build=lambda _: [Characters({'a': str(next(calls))})]"),
    ("recipe", "build=lambda _: [], options={'n': Option(0, '', parse=lambda _: next(calls))}"),
    ("digits", "build=lambda _: [Characters({'7': '1'})]"),
]


def problems(locale, name, **more):
    (outcome,) = conformance.check(locale, only=[name], **more)
    return "\n".join(outcome.problems)


def test_every_check_is_shown_to_fail():
    assert {case[0] for case in BROKEN_DATA + BROKEN_STEPS} == conformance.CHECKS.keys()


def test_the_locale_that_the_others_break_passes(folder):
    assert [each.problems for each in conformance.check(folder(cases=CASES)) if each.problems] == []


@pytest.mark.parametrize(("name", "text", "told"), BROKEN_DATA)
def test_broken_data_fails(name, text, told, folder):
    assert told in problems(folder(locale=text, cases=CASES), name)


@pytest.mark.parametrize(("name", "fields"), BROKEN_STEPS)
def test_a_plugins_broken_step_fails(name, fields, provide):
    provide("normalizer", f"Normalizer(name='mine', summary='', {fields})", prelude=COUNTER)
    assert not problems("und", name)
    assert problems("und", name, normalizers=["mine"])


def test_a_tokenizer_that_drops_text_fails(provide, folder):
    provide(
        "tokenizer", "Tokenizer(name='mine', summary='', build=lambda _: lambda t: t.split()[1:])"
    )
    assert "leave part of it out" in problems(folder(locale='units.word = "mine"'), "spans")


@pytest.mark.parametrize(
    "listed", ["check.optional_marks = '(?<=a)\\u0300'", "steps.orthography.optional = '[\\u0300]'"]
)
def test_a_listed_mark_may_be_lost(listed, folder):
    path = folder(locale=f'steps.orthography.fold = {{ "à" = "a", "é" = "e" }}\n{listed}')
    assert not problems(path, "marks", texts=["bàn"])
    assert "'café' matches 'cafe'" in problems(path, "marks", texts=["bàn café"])


def test_two_listed_spellings_of_a_word_are_no_lost_mark(folder):
    assert not problems(
        folder(words='steps.spelling.words."café" = "cafe"'), "marks", texts=["café"]
    )


def test_a_locale_without_cases_fails(folder):
    assert "there are no cases" in problems(folder(), "cases")


@pytest.mark.parametrize(
    ("cases", "told"),
    [('diferent = [["a", "b"]]', "mean 'different'"), ('same = ["ab", "cd"]', "two texts")],
)
def test_cases_that_would_not_be_run_are_refused(cases, told, folder):
    with pytest.raises(SettingsError, match=f"cases.toml.*{told}"):
        conformance.check(folder(cases=cases))


def test_require_lists_what_failed(folder):
    with pytest.raises(AssertionError, match=r"(?s)FAIL  cases.*'a' and 'b' should match"):
        conformance.require(folder(cases='same = [["a", "b"]]'), only=["data", "cases"])


def test_the_command_exits_with_1_for_a_failed_check_and_2_for_no_locale(folder, run):
    failed = run("locale", "check", folder("pjt", cases='same = [["a", "b"]]'))
    assert failed.status == 1
    assert f"pjt fails 1 of {len(conformance.CHECKS)} checks" in failed.out
    missing = run("locale", "check", "pjt")
    assert missing.status == 2
    assert "write ./pjt" in missing.err
