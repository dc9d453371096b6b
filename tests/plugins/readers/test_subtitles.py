import pytest

import polywer
from tests.input_files import texts, write
from tests.shared_data import DATA, needs_data


def srt(*cues):
    return "\n".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{cue}\n" for n, cue in enumerate(cues, 1)
    )


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("42", "42"),
        ("3", "3"),
        ("x < 5 and y > 3", "x < 5 and y > 3"),
        ("a <b and c> d <unk>", "a <b and c> d <unk>"),
        ('{\\an8}<font color="#fff"><B>bold</B></font>', "bold"),
        ("R&amp;D &lt;i&gt; AT&T&nbsp;&#39;s &copy", "R&D <i> AT&T 's &copy"),
        ("<ruby>漢<rt>かん</rt>字<rt>じ</ruby>です", "漢字です"),
        ("<c.yellow.bg>un</c><00:00:01.500><lang en-GB>done</lang>", "undone"),
        ("- Hello\n-Hi\n>> there", "Hello Hi there"),
        ("-5 degrees", "-5 degrees"),
        ("NOTE that this stays", "NOTE that this stays"),
        ("at 10:30:15 we left", "at 10:30:15 we left"),
        ("MAN: over here", "over here"),
        ("Remember: it stays", "Remember: it stays"),
    ],
)
@pytest.mark.parametrize("format", ["srt", "vtt"])
def test_a_cue_gives_its_words_and_nothing_else(tmp_path, format, written, spoken):
    content = srt("first", written, "between", written)
    if format == "vtt":
        content = "WEBVTT\n\n" + content.replace(",000", ".000")
    if written.startswith("Remember"):
        content = content.removesuffix(f"{written}\n") + "end\n"
    found = texts(tmp_path, f"a.{format}", content)
    assert found[:3] == ["first", spoken, "between"]
    assert found[3:] in ([spoken], ["end"])


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(",000", ".0").replace(" --> ", "-->"),
        lambda text: text.replace("000\n", "000 X1:10 X2:20\n"),
        lambda text: "\n\n".join(block.split("\n", 1)[1] for block in text.split("\n\n")),
        lambda text: "My film\n\n" + text,
    ],
)
def test_loosely_written_srt_is_read(tmp_path, retyped):
    assert texts(tmp_path, "a.srt", retyped(srt("one", "42", "three"))) == ["one", "42", "three"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (srt("a", "b").replace("00:00:03,000", "00:0x"), "line 6: the cue's times are broken"),
        (srt("a", "b") + "\n3\n", "line 9: cue 3 has no times"),
        (srt("a", "b") + "\n3\n00:00:0", "cue 3 has no times"),
        ("just words\n", "no subtitle cues"),
    ],
)
def test_broken_srt_is_refused(tmp_path, content, message):
    with pytest.raises(polywer.InputError, match=message):
        texts(tmp_path, "a.srt", content)


def test_webvtt_headers_notes_styles_and_identifiers_go(tmp_path):
    content = """WEBVTT - a title
Kind: captions

STYLE
::cue { color: red }

REGION
id:fred

intro
00:01.000 --> 00:02.000 align:start
<v.loud Ana Ruiz>hello</v>
<v Ben>hi

NOTE
checked at
00:00:02.000 by Ana

NOTE one line

2
01:00:02.500 --> 01:00:03.000
42
"""
    found = polywer.read(write(tmp_path, "a.vtt", content))
    assert [(s.text, s.speaker, s.start, s.line) for s in found] == [
        ("hello", "Ana Ruiz", 1, 11),
        ("hi", "Ben", 1, 11),
        ("42", "Ben", 3602.5, 22),
    ]


ROLLING = """WEBVTT

00:00.000 --> 00:01.990
{space}
no<00:00.500><c> way</c>

00:01.990 --> 00:02.000
no way
{space}

00:02.000 --> 00:03.990
no way
no<00:02.500><c> way</c>

00:03.990 --> 00:04.000
no way
{space}

00:04.000 --> 00:05.000
no way
yes
"""


@pytest.mark.parametrize("space", [" ", ""])
def test_rolling_captions_are_read_once_and_a_real_repeat_stays(tmp_path, space):
    assert texts(tmp_path, "a.vtt", ROLLING.format(space=space)) == ["no way", "no way", "yes"]


def test_captions_that_scroll_in_srt_are_read_once(tmp_path):
    content = srt("one", "one\ntwo", "two\nthree", "three\nfour")
    assert texts(tmp_path, "a.srt", content) == ["one", "two", "three", "four"]


@pytest.mark.parametrize(
    "cues", [["No.", "No.", "No."], ["a\nb"] * 4, ["go", "go\nnow", "please", "do", "it"]]
)
def test_people_may_repeat_themselves(tmp_path, cues):
    assert texts(tmp_path, "a.srt", srt(*cues)) == [cue.replace("\n", " ") for cue in cues]


@needs_data
def test_real_rolling_captions():
    found = polywer.read(DATA / "captions/youtube-rolling.vtt")
    assert [segment.text for segment in found] == [
        "my career in side projects and open",
        "source basically this is so i've been",
    ]
