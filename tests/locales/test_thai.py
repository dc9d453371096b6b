import random

import pytest

import polywer
from polywer.locales.loading import load_locale
from tests.shared_data import DATA, fleurs, needs_data, rows

TONES = "\u0e48\u0e49\u0e4a\u0e4b"
VOWELS = "\u0e31\u0e34\u0e35\u0e36\u0e37\u0e38\u0e39"
SENTENCES = [
    "เด็ก ๆ ดื่มน้ำ 2 แก้วที่โรงเรียน",
    "ผู้ใหญ่ซื้อเสื้อราคา 1,250.50 บาท เมื่อ 5 มี.ค. เวลา 10.30 น.",
    "พี่สาวค่อยๆ วิ่งไปกรุงเทพฯ ได้ 15 กม.",
]


def with_a_mark_changed(text, chance):
    at = chance.choice([at for at, character in enumerate(text) if character in TONES + VOWELS])
    kind = TONES if text[at] in TONES else VOWELS
    return text[:at] + chance.choice(["", *kind.replace(text[at], "")]) + text[at + 1 :]


def hidden_changes(texts):
    chance = random.Random(1)
    changed = [with_a_mark_changed(text, chance) for text in texts]
    result = polywer.score(texts + changed, changed + texts, locale="th", metrics=["cer"])
    return [pair.pair for pair in result.utterances if not pair["cer"].errors]


def test_a_changed_or_lost_mark_is_counted():
    assert hidden_changes(SENTENCES * 150) == []


@needs_data
def test_a_changed_or_lost_mark_is_counted_in_real_sentences():
    assert hidden_changes([reference for reference, _ in fleurs("th")]) == []


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("จริง", "จริง"),
        ("คนอื่น", "อื่น"),
        ("กับเพื่อน", "เพื่อน"),
        ("บุคคลหนึ่ง", "หนึ่ง"),
        ("สิ่งใหม่", "ใหม่"),
        ("ใจดีมาก", "มาก"),
        ("อยู่ใกล้", "ใกล้"),
        ("ไปเรื่อย", "เรื่อย"),
        ("ได้เยอะ", "เยอะ"),
        ("มาเร็ว", "เร็ว"),
        ("โดยทั่ว", "ทั่ว"),
        ("ชุดสวย", "สวย"),
        ("คนหลาย", "หลาย"),
        ("ทุกวัน", "วัน"),
        ("อยู่เสมอ", "เสมอ"),
        ("ฟังเพลงเพราะ", "เพราะ"),
    ],
)
def test_the_repetition_mark_repeats_the_last_word_by_default(before, word):
    assert polywer.Scorer("th").normalize(f"{before} ๆ") == before + word


def test_a_missing_repetition_costs_the_whole_word():
    for pair in [("สีอ่อนๆ", "สีอ่อน"), ("สีอ่อน", "สีอ่อนๆ")]:
        assert polywer.score(*pair, locale="th")["cer"].errors == len("อ่อน")


def test_a_repetition_mark_with_nothing_to_repeat_is_counted():
    assert polywer.Scorer("th").normalize("ๆ ดี") == "ๆดี"


@pytest.mark.parametrize("locale", ["th", "ko"])
def test_a_locale_with_its_own_list_of_steps_lacks_none_of_the_roots(locale):
    own, root = (load_locale(tag).profile("standard")["steps"] for tag in (locale, "und"))
    assert set(root) <= set(own)


@needs_data
@pytest.mark.parametrize(
    ("system", "published"), [("wav2vec2-xlsr-53-th", 2.81), ("microsoft-bing", 5.02)]
)
def test_basic_gives_the_published_character_error_rates(system, published):
    table = rows(DATA / "thai-commonvoice" / f"{system}.jsonl")
    references, hypotheses = ([row[key] for row in table] for key in ("text", "pred_text"))
    rate = polywer.cer(references, hypotheses, locale="th", profile="basic")
    assert round(100 * rate, 2) == published
