import pytest

import polywer
from tests.format_samples import Turn, elan, icefall, textgrid_of, turns_of
from tests.input_files import json_lines, texts, write

TURNS = turns_of(["One, two.", "Three."])
WORDS = [word._replace(text=word.bare) for turn in TURNS for word in turn.words]
FRENCH = turns_of(["Un, deux.", "Trois."])


@pytest.fixture
def read(tmp_path):
    def segments(content, **options):
        found = polywer.read(write(tmp_path, "a.txt", content), **options)
        return [(s.text, s.start, s.speaker) for s in found]

    return segments


def test_the_short_textgrid_with_a_tier_of_points(read):
    content = """File type = "ooTextFile"
Object class = "TextGrid"

0 9 <exists> 2 ! two tiers, "at most"
"TextTier" "marks" 0 9 1  1.5 "H*"
"IntervalTier" "Ana" 0 9 2  0 1e-05 "sil"  1e-05 9 "see ""item [2]\"\"
now!"
"""
    assert read(content) == [('see "item [2]" now!', 1e-05, "Ana")]


@pytest.mark.parametrize(
    ("tiers", "spoken"),
    [
        ({"words": WORDS, "phones": FRENCH}, ["one", "two", "three"]),
        ({"words": WORDS, "sentence": TURNS, "translation": FRENCH}, ["One, two.", "Three."]),
        ({"first": TURNS, "copy": TURNS}, ["One, two.", "Three."]),
    ],
)
def test_tiers_that_describe_the_speech_are_not_more_speech(tmp_path, tiers, spoken):
    assert texts(tmp_path, "a.TextGrid", textgrid_of(tiers)) == spoken


def test_the_words_of_speakers_who_overlap_are_not_mixed(read):
    ana, ben = Turn("a b", 1, 2, 0).words, Turn("c d", 1.25, 2.25, 1).words
    found = read(
        textgrid_of({"Ana - words": ana, "Ben - words": ben[:1] + Turn("e", 5, 6, 1).words})
    )
    assert [(text, name) for text, _, name in found] == [
        ("a", "Ana"),
        ("b", "Ana"),
        ("c", "Ben"),
        ("e", "Ben"),
    ]


def test_tiers_with_other_words_at_the_same_times_need_a_choice(read):
    content = textgrid_of({"English": TURNS, "French": FRENCH})
    with pytest.raises(polywer.InputError, match=r"'Un, deux.*'One, two.*--tiers"):
        read(content)
    assert [text for text, _, _ in read(content, tiers="french")] == ["Un, deux.", "Trois."]
    with pytest.raises(polywer.InputError, match="no tier 'German'"):
        read(content, tiers="German")


def test_a_speaker_whose_initials_look_like_a_gloss_is_not_dropped(read):
    with pytest.raises(polywer.InputError, match="'POS' may or may not be speech"):
        read(textgrid_of({"ANA": TURNS[:1], "POS": TURNS[1:]}))


def dependent(name, parent, text):
    return (
        f'<TIER TIER_ID="{name}" PARENT_REF="{parent}"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID='
        f'"{name}" ANNOTATION_REF="a2"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>'
        "</REF_ANNOTATION></ANNOTATION></TIER>"
    )


def test_elans_dependent_tiers_describe_their_parents(read):
    found = read(elan(TURNS, dependent("mood", "Ana", "glad")))
    assert found == [("One, two.", 2, "Ana"), ("Three.", 4, "Ben")]


def test_elans_transcription_may_hang_from_a_tier_of_numbers(read):
    more = dependent("tx@Ana", "Ana", "One.") + dependent("ft@Ana", "Ana", "Un.")
    content = (
        elan(turns_of(["001"]), more)
        .replace('_ID="Ana"', '_ID="ref"')
        .replace('_REF="Ana"', '_REF="ref"')
    )
    assert [each[:2] for each in read(content)] == [("One.", 2)]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("&-um <I want> [//] I need it .", "um I want I need it."),
        ("(be)cause he goed [: went] [* m] +...", "cause he goed."),
        ("+< &+fr fro:g@c (.) &=laughs 0is xxx ice+cream ?", "fr- frog ice cream?"),
        ("one\n\ttwo [=! sings] &*MOT:yes ! [+ exc]", "one two!"),
    ],
)
def test_chat_gives_the_words_as_they_were_said(read, written, spoken):
    found = read(f"@Begin\n*CHI:\t{written} \x151500_2000\x15\n%com:\tnot\n\tsaid\n*MOT:\t0 .\n")
    assert found == [(spoken, 1.5, "CHI")]


def test_chats_word_times(read):
    content = "@Begin\n*A:\tone two .\n%wor:\tone \x151000_1500\x15 two \x152000_2500\x15 .\n"
    assert read(content) == [("one", 1, "A"), ("two.", 2, "A")]


def test_lhotse_counts_times_from_the_recording_and_reads_a_supervision_once(tmp_path):
    def cut(key, start):
        said = {"id": key, "recording_id": "call", "start": 11 - start, "text": key, "speaker": "A"}
        return {"id": f"cut-{start}", "start": start, "supervisions": [said], "type": "MonoCut"}

    tracks = [{"cut": cut("two", 1)}, {"cut": {"id": "pad", "type": "PaddingCut"}}]
    cuts = [{"id": "mix", "tracks": tracks, "type": "MixedCut"}, cut("one", 10), cut("one", 12)]
    found = polywer.read(write(tmp_path, "cuts.jsonl", json_lines(cuts)))
    assert [(s.id, s.start, s.speaker) for s in found] == [("two", 11, "A"), ("one", 11, "A")]


@pytest.mark.parametrize(
    ("words", "text"),
    [('it\'s "a" b\\c\u200b', None), ("你 好 ok 吗", "你好 ok 吗"), ("", None)],
)
def test_icefalls_lists_of_words(tmp_path, words, text):
    content = icefall([words], ["a"]) + "utt_1:\ttimestamp_hyp=[0.1]\n"
    assert texts(tmp_path, "recogs.txt", content) == [words if text is None else text]


def test_icefall_cut_short_is_refused(tmp_path):
    with pytest.raises(polywer.InputError, match="line 3: the last ref= has no hyp="):
        texts(tmp_path, "recogs.txt", icefall(["a"], ["a"]) + "utt_2:\tref=['b']\n")
