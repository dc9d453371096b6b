import json

import pytest

import polywer
from tests.format_samples import scc_pairs, stl_block, stl_header
from tests.input_files import counts, texts, write
from tests.shared_data import DATA, needs_data


def srt(*cues):
    return "".join(
        f"00:00:{n:02},000 --> 00:00:{n:02},900\n{cue}\n\n" for n, cue in enumerate(cues)
    )


@pytest.fixture
def read(tmp_path):
    def segments(content, **options):
        found = polywer.read(write(tmp_path, "a.txt", content), **options)
        return [(s.text, s.start and round(s.start, 2), s.speaker) for s in found]

    return segments


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("[door slams]", ""),
        ("Wait [phone\nrings] here.", "Wait here."),
        ("(dog barking,\nwind howling)", ""),
        ("- (sighs) Fine.\n- Good. (Laughter)", "Fine. Good."),
        ("or you ( kisses ) go", "or you go"),
        ("ANA (whispering): Go.", "Go."),
        ("（笑）そうですね", "そうですね"),
        ("* Musik *", ""),
        ("♪ ♪", ""),
        ("♪ Row your boat ♪", "Row your boat"),
        ("APPLAUSE AND CHEERING", ""),
        ("Take it (not now), please.", None),
        ("The agency (NASA) said so.", None),
        ("(Are you there?)", None),
        ("(1) Open it.", None),
        ("STOP THAT!", None),
        ("NATO", None),
        ("We are #1.", None),
        ("It was [inaudible] then.", None),
        ("10:30:15.5 was the time.", None),
    ],
)
def test_descriptions_of_sounds_go_and_speech_stays(tmp_path, written, spoken):
    found = texts(tmp_path, "a.srt", srt("Come in.", written, "Sit down."))
    assert " ".join(found[1:-1]) == (written if spoken is None else spoken)


def test_captions_in_capitals_are_speech(tmp_path):
    cues = ["COME IN.", "PLEASE", "SIT DOWN."]
    assert texts(tmp_path, "a.srt", srt(*cues)) == cues


def test_the_user_may_say_that_brackets_hold_speech(tmp_path):
    assert texts(tmp_path, "a.srt", srt("(not now)"), spoken="sounds") == ["(not now)"]


def test_captions_of_sounds_alone_are_an_empty_transcript(tmp_path):
    paths = write(tmp_path, "r.txt", "hello"), write(tmp_path, "h.srt", srt("[BLANK_AUDIO]"))
    assert counts(*paths) == (0, 1, 0, 1)


def test_a_line_that_is_redrawn_for_each_word_is_read_once_each_time_it_is_said(tmp_path):
    once = ["<u>no</u> more", "no more", "no <u>more</u>"]
    assert texts(tmp_path, "a.srt", srt(*once, *once)) == ["no more", "no more"]


def test_a_line_that_grows_word_by_word_is_read_once(tmp_path):
    cues = srt("we", "we went", "we went home", "and", "and slept")
    assert texts(tmp_path, "a.srt", cues) == ["we went home", "and slept"]


def test_two_voices_in_one_line(read):
    content = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana>one</v> <v Ben>two</v>\n"
    assert read(content) == [("one", 1, "Ana"), ("two", 1, "Ben")]


def test_substation_alpha(read):
    content = r"""[Script Info]
[Events]
Format: Layer, Name, Start, End, Text
Dialogue: 0,Ben,0:00:03.00,0:00:04.00,{\k20}th{\k9}ree,{a note}\Nfour\hmore
Comment: 0,,0:00:01.00,0:00:02.00,not said
Dialogue: 0,Ana,0:00:01.50,0:00:02.00,{\blur3}one
Dialogue: 1,Ana,0:00:01.50,0:00:02.00,one
Dialogue: 0,,0:00:02.00,0:00:03.00,{\p1}m 0 0 l 9 9{\p0}
"""
    assert read(content) == [("one", 1.5, "Ana"), ("three, four more", 3, "Ben")]


def test_ttml(read):
    content = """<?xml version="1.0"?><!-- made by a tool -->
<t:tt xmlns:t="t" xmlns:p="p" p:frameRate="25" p:tickRate="1000">
<t:head><t:metadata><title>Not said</title><agent id="a"><name>Ana</name></agent></t:metadata>
<t:styling><t:style id="r" ruby="text"/></t:styling></t:head>
<t:body><t:div begin="10s">
<t:p begin="00:00:01:05" dur="1s" agent="a">one<t:br/>t<t:span>w</t:span>o &lt;i&gt;</t:p>
<t:p begin="3000t" end="4s"><t:span>漢</t:span><t:span style="r">かん</t:span></t:p>
<t:p begin="4s" end="5s" role="sound">a door</t:p>
<t:p><t:span begin="5s" end="6s">three</t:span> <t:span begin="6s" end="7s">four</t:span></t:p>
</t:div></t:body></t:tt>"""
    assert [each[:2] for each in read(content)] == [
        ("one two <i>", 11.2),
        ("漢", 13),
        ("three", 15),
        ("four", 16),
    ]
    assert read(content)[0][2] == "Ana"


SAMI = """<SAMI><BODY><!-- <SYNC Start=1><P>no -->
<SYNC Start=1000><P Class=ENCC ID=Source>Ana<P Class=ENCC>one<BR>two<P Class=FRCC>un deux
<SYNC Start=2000><P Class=ENCC>&nbsp</BODY></SAMI>"""


def test_sami_in_one_of_its_languages(read):
    assert read(SAMI, tiers="ENCC") == [("one two", 1, "Ana")]


def test_scc_shows_a_loaded_caption_later_and_keeps_to_the_first_channel(read):
    content = f"""Scenarist_SCC V1.0

00:00:01:00\t9420 9420 9470 9470 {scc_pairs("gone")} 94ae 94ae {scc_pairs("uber")}

00:00:01:15\t94d0 {scc_pairs("u")} 9225 9225 {scc_pairs("bx")} 94a1

00:00:02:00\t1c20 1c20 {scc_pairs("otro")}

00:00:03:00\t942f 942f
"""
    assert read(content) == [("uber üb", 3, None)]


def test_ebu_stl(read):
    blocks = [
        stl_block(0, b"Programme 7"),
        stl_block(36001, b"\x0d\x0b\x0bun\x80e\x81\x0a\x8a\x8a\xc2et", extension=0),
        stl_block(36001, b"\xc2e\x03\xa45"),
        stl_block(36002, b"a comment", comment=1),
        stl_block(36002, b"user data", extension=0xFE),
    ]
    assert read(stl_header(programme=b"10000000") + b"".join(blocks)) == [("une été $5", 1, None)]
    assert read(stl_header(b"01") + stl_block(1, "да".encode("iso8859-5"))) == [("да", 1, None)]


def test_lrc_repeats_a_chorus_and_times_words(read):
    content = (
        "[ar:Nobody]\n[offset:+500]\n[00:01.50][00:09.50]la\n[00:03.5]<00:03.5>one <00:04.5>two\n"
    )
    assert [each[:2] for each in read(content)] == [("la", 1), ("one", 3), ("two", 4), ("la", 9)]


EVENTS = [
    {
        "tStartMs": 1000,
        "dDurationMs": 5000,
        "segs": [{"utf8": "it's"}, {"utf8": " on", "tOffsetMs": 500}],
    },
    {"tStartMs": 1900, "aAppend": 1, "segs": [{"utf8": "\n"}]},
    {"tStartMs": 2000, "dDurationMs": 1000, "segs": [{"utf8": "[Music]"}]},
]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"events": EVENTS}),
        json.dumps(
            [
                {"text": t, "start": at, "duration": 2}
                for t, at in [("it's", 1), ("on [Music]", 1.5)]
            ]
        ),
        '<timedtext format="3"><body><p t="1000" d="5000"><s>it&#39;s</s><s t="500"> on</s></p>'
        '<p t="1900" a="1">\n</p></body></timedtext>',
        '<transcript><text start="1">it&amp;#39;s</text><text start="1.5">on</text></transcript>',
    ],
)
def test_youtubes_formats(read, content):
    assert read(content) == [("it's", 1, None), ("on", 1.5, None)]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize("root", ["tt", "timedtext", "ANNOTATION_DOCUMENT"])
@pytest.mark.parametrize(
    "declared",
    [
        f'[<!ENTITY e0 "ha">{LAUGHS}]',
        '[<!ENTITY e9 SYSTEM "{other}">]',
        '[<!ENTITY % more SYSTEM "{other}"> %more;]',
        'SYSTEM "{other}"',
    ],
    ids=["expansion", "external", "parameter", "document type"],
)
def test_xml_entities_are_neither_expanded_nor_fetched(tmp_path, read, root, declared):
    other = write(tmp_path, "other.dtd", '<!ENTITY e9 "private">').as_uri()
    doctype = f"<!DOCTYPE {root} {declared.replace('{other}', other)}>"
    with pytest.raises(polywer.InputError, match="an entity of its own"):
        read(f"{doctype}<{root}><body><p>&e9;</p></body></{root}>")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<tt>" + "<div>" * 5000, "nested more than"),
        ("\n\n<tt><body>\n<p>cut", "line 4: the XML is broken"),
        ('<tt><body><p begin="soon">a</p></body></tt>', "'soon' is not a time"),
        ('<tt><body><div lang="en"><p/></div><div lang="fr"><p/></div></body></tt>', "en and fr"),
        (SAMI, "several languages: encc, frcc"),
        ("[Script Info]\nTitle: a\n", "Events"),
        ("Scenarist_SCC V1.0\n\n00:00:01:00\t9420 94", "line 3"),
        (stl_header() + b"short", "cut short"),
        ("[ti:a]\n[00:01.00]one\n[00:01.00]un\n[00:02.00]two\n[00:02.00]deux\n", "translation"),
        ("0:00:01.000,0:00:02.000\none\n\n0:00:02.000,0:0", "line 4"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_rightly_is_refused(read, content, cause):
    with pytest.raises(polywer.InputError, match=cause):
        read(content)


@needs_data
@pytest.mark.parametrize(
    "names",
    [
        ("ssa-example.ssa", "stl-example.stl"),
        ("ass-example.ass", "ttml-example.ttml"),
    ],
)
def test_real_captions_give_the_same_speech_in_two_formats(names):
    one, other = ([s.text for s in polywer.read(DATA / "formats" / name)] for name in names)
    assert one == other


@needs_data
@pytest.mark.parametrize("name", ["srt-example.srt", "sami-example.sami", "ttml-bbc.xml"])
def test_real_captions_lose_their_sounds_and_labels(name):
    text = "\n".join(segment.text for segment in polywer.read(DATA / "formats" / name))
    assert text.count("\n") > 1700
    assert not any(mark in text for mark in ("(", "MAN:", "APPLAUSE", "LAUGHTER"))
