"""A locale folder as a linguist writes it: inheritance, and messages for its mistakes."""

import pytest

from polywer import Scorer, SettingsError
from polywer.locales.loading import load_locale

NUMBERS = '[steps.numbers]\ncldr = "sw"\n'


def steps_of(path):
    return load_locale(path).profile("standard")["steps"]


def test_steps_are_inserted_beside_the_parents(folder):
    edits = (
        'remove = "orthography"\nbefore.digits = "variants"\nafter.case = ["kana", "repetition"]'
    )
    steps = steps_of(folder(locale=f"[profiles.standard.steps]\n{edits}"))
    assert steps[steps.index("digits") - 1] == "variants"
    assert steps[steps.index("case") :][:4] == ["case", "kana", "repetition", "punctuation"]
    assert "orthography" not in steps
    assert steps_of("und").count("orthography") == 2


def test_each_generation_extends_a_list(folder):
    folder("base", 'steps.compounds.stop.add = ["na"]\nsteps.numbers.plurals.add = "2"')
    child = folder(locale='parent = "../base"\nsteps.compounds.stop.add = ["ya"]')
    steps = load_locale(child).data["steps"]
    assert steps["compounds"]["stop"] == ["na", "ya"]
    assert steps["numbers"]["plurals"] == ["1", "2"]


def test_an_added_item_keeps_the_parents_and_changes_the_digest(folder):
    child = Scorer(folder("en", 'parent = "en"\nsteps.tags.names.english.add = "moo"'))
    assert child.normalize("[moo] hello [laughter]") == "hello"
    assert child.recipes["wer"].digest != Scorer("en").recipes["wer"].digest


def test_a_word_named_like_an_edit_is_a_word(folder):
    assert Scorer(folder(words='steps.spelling.words.add = "ad"')).normalize("add") == "ad"


def test_a_folder_saved_by_notepad_scores_like_a_clean_one(folder):
    text = NUMBERS + 'words.point = """\nnukta"""\n[steps.spelling.words]\n"ñ" = "ny"\n'
    clean, saved = folder("a/sw", text), folder("b/sw")
    (saved / "locale.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    (saved / "._locale.toml").write_bytes(b"\0\5\26\7\xff")
    assert Scorer(saved).recipes == Scorer(clean).recipes
    assert Scorer(saved).normalize("ñ 2.5") == "ny mbili nukta tano"


@pytest.mark.parametrize(
    ("name", "encoding", "remedy"),
    [
        ("words.toml", "utf-16", "Save it as UTF-8"),
        ("words.toml", "cp1252", "Save it as UTF-8"),
        ("words.toml.txt", "utf-8", "Take .txt off"),
    ],
)
def test_a_file_saved_in_another_way_is_named(name, encoding, remedy, folder):
    path = folder()
    (path / name).write_text('name = "Français"', encoding)
    with pytest.raises(SettingsError, match=f"{name}.*{remedy}"):
        Scorer(path)


def test_a_locale_cannot_be_its_own_ancestor(folder):
    folder("one", 'parent = "../two"')
    with pytest.raises(SettingsError, match="its own ancestor"):
        Scorer(folder("two", 'parent = "../one"'))


@pytest.mark.parametrize(
    ("text", "key", "hint"),
    [
        ('nmae = "x"', "'nmae'", "mean 'name'"),
        ('parent = "ptPT"', "parent", "mean 'pt-PT'"),
        ('main = "werr"', "main", "mean 'wer'"),
        ('main = "mer"', "main", "must also be in default_metrics"),
        ('default_metrics = ["wer", "cre"]', "default_metrics", "mean 'cer'"),
        ('regions = ["Kenya"]', "regions", "locale.toml"),
        ('units.word = "wrods"', "units.word", "mean 'words'"),
        ('units.words = "words"', "units.words", "mean 'word'"),
        ("steps.filers.sounds = {}", "steps.filers", "mean 'fillers'"),
        ('steps.fillers = "um"', "steps.fillers", "must be a table"),
        ("steps.fillers.sound = {}", "steps.fillers.sound", "mean 'sounds'"),
        ('steps.fillers.mode = "kep"', "steps.fillers.mode", "mean 'keep'"),
        ('steps.fillers.sounds.um = "um"', "steps.fillers.sounds.um", "must be a list"),
        ("steps.fillers.unless.x = '('", "steps.fillers.unless.x", "cannot read the pattern"),
        ('steps.tags.pairs.ad = "||"', "steps.tags.pairs", "mean 'add'"),
        ("tokenizers.mixd = {}", "tokenizers.mixd", "mean 'mixed'"),
        ("metrics.cer.grapheme = true", "metrics.cer.grapheme", "mean 'graphemes'"),
        ('check.optional_mark = ""', "check", "mean 'optional_marks'"),
        ('profiles.basic.steps = ["caes"]', "profiles.basic.steps", "mean 'case'"),
        ('profiles.standard.steps.add = "variant"', "profiles.standard.steps", "mean 'variants'"),
        ('profiles.standard.steps.after.caes = "kana"', "standard.steps.after", "mean 'case'"),
        ('profiles.standard.steps.afetr.case = "kana"', "profiles.standard", "mean 'after'"),
        ('profiles.standrad.steps.add = "kana"', "profiles.standrad", "mean 'standard'"),
        ('profiles.basic.options."fillers.mod" = 1', "options.fillers.mod", "mean 'fillers.mode'"),
        ('steps.orthography.fold.ch = "c"', "steps.orthography.fold.ch", "one character"),
        ("steps.orthography.optional = 'ae'", "steps.orthography.optional", "a class"),
        (
            "steps.orthography.rewrite = [{ at = '[a]', fnd = 'a', put = '' }]",
            "steps.orthography.rewrite.fnd",
            "mean 'find'",
        ),
        (
            "steps.spelling.patterns.x = { holding = 'q', find = 'q(', put = '' }",
            "steps.spelling.patterns.x.find",
            "cannot read the pattern",
        ),
        (
            "steps.spelling.patterns.x = { holding = 'q', find = 'q', put = '\\1' }",
            "steps.spelling.patterns.x: put",
            "cannot fill",
        ),
        (
            "steps.abbreviations.words.'n.k.' = { say = 'x', before = '[' }",
            "steps.abbreviations.words.'n.k.'.before",
            "cannot read the pattern",
        ),
        ('steps.numbers.cldr = "sww"', "steps.numbers.cldr", "mean 'sw'"),
        ('steps.numbers.num2words = "pt_br"', "steps.numbers.num2words", "mean 'pt_BR'"),
        (
            NUMBERS + 'spellers.ordinal.cldr = "spellout-ordinl"',
            "steps.numbers.spellers.ordinal.cldr",
            "mean 'spellout-ordinal'",
        ),
        (NUMBERS + "spellers.year.only = '('", "spellers.year.only", "cannot read the pattern"),
        (NUMBERS + "spellers.year.rules.x.match = '('", "rules.x.match", "cannot read the pattern"),
        (NUMBERS + "spellers.year.rules.x.say = '{n:year}'", "spellers.year", "its own digits"),
        (NUMBERS + "forms.time.say = '{hour} {minute'", "forms.time.say", "cannot read '{'"),
        (NUMBERS + "forms.time.say = '{huor}'", "forms.time", "mean 'hour'"),
        (
            NUMBERS + "forms.range.pattern = '<from:number>(<n:number>'",
            "range.pattern",
            "cannot be",
        ),
        (NUMBERS + "pieces.dash = '('", "steps.numbers.pieces.dash", "cannot be read"),
        (NUMBERS + "tables.units.km = '(kilomita'", "tables.units.km", "lacks a ')'"),
        (NUMBERS + "tables.ordinal_endings.a.speller = 'ordinl'", "a.speller", "mean 'ordinal'"),
    ],
)
def test_a_mistake_is_told_at_once_with_its_file_and_key(text, key, hint, folder):
    path = folder(mine=text, other='steps.numbers.words.to = "hadi"')
    with pytest.raises(SettingsError) as caught:
        Scorer(path)
    file, _, message = str(caught.value).partition(": ")
    assert file == str(path / "mine.toml")
    assert key in message
    assert hint in message
