import pytest

import polywer
from tests.input_files import counts, docx, lines, run, texts, write

SPEECH = ["hello there", "fine thanks", "good to hear"]


@pytest.mark.parametrize(
    "content",
    [
        "[00:00:01] hello there\n[00:00:05] fine thanks\n[00:01:02] good to hear",
        "[00:00.000 --> 00:04.000]  hello there\n[00:04 - 00:06] fine thanks\ngood to hear",
        "[0.00s -> 2.50s] hello there\n[2.50s -> 4.00s] fine thanks\n[4.00s -> 6.00s] good to hear",
        "0.000000\t2.500000\thello there\n2.500000\t4.0\tfine thanks\n4.0\t5.0\tgood to hear",
        "hello [00:00:01] there\nfine thanks (00:00:09)\ngood to hear #00:00:12-3#",
        "0:00\nhello there\n0:04\nfine thanks\n1:09\ngood to hear",
        "00:00 hello there\n00:04 fine thanks\n01:09 - good to hear",
        "14:00:05 Ana: hello there\n14:00:09 Ben: fine thanks\n14:01:00 Ana: good to hear",
        "Ana: hello there\nBen: fine thanks\nCarla van Dijk: good to hear",
        "Ana: hello there\nfine thanks\nAna: good to hear",
        "agent: hello there\ncustomer: fine thanks\nagent: good to hear",
        "Dr. Ruiz (Acme):\nhello there\n\nBen:\nfine thanks\n\nDr. Ruiz (Acme):\ngood to hear",
        "S1: hello there\nS2: fine thanks\nS1: good to hear",
        "Speaker 1: hello there\nfine thanks\ngood to hear",
        "[SPEAKER_00]: hello there\n[SPEAKER_01] fine thanks\nSPEAKER_00: good to hear",
        "Ana (00:01): hello there\nSpeaker 2 (00:05):\nfine thanks\nAna (01:00): good to hear",
        "Ana Ruiz  0:03\nhello there\n\nBen  0:09\nfine thanks\n\nAna Ruiz  1:10\ngood to hear",
        "Ana [00:00:03]: hello there\nBen [00:00:09]\nfine thanks\nAna: [00:01:00] good to hear",
        "Ana: (00:03) hello there\nBen: (00:09) fine thanks\nAna: (01:00) good to hear",
        "00:00:01 Speaker 1\nhello there\n00:00:05 Speaker 2\nfine thanks\ngood to hear",
        "Speaker 0    00:00:01    hello there\nSpeaker 1    00:00:05    fine thanks\ngood to hear",
        "Ana\nhello there\n\nBen\nfine thanks\n\nAna\ngood to hear",
        "Ana\thello there\nBen\tfine thanks\nAna\tgood to hear",
        "0:0:0.0 --> 0:0:2.5\nAna\nhello there\n0:0:3.0 --> 0:0:4.0\nBen\nfine thanks\n"
        "0:0:5.0 --> 0:0:6.0\nAna\ngood to hear",
        "[Ana Ruiz] 10:02:11\nhello there\n\n[Ben Li] 10:02:15\nfine thanks\ngood to hear",
        "Ruiz, Ana   0:03\nhello there\n\nLi, Ben   0:08\nfine thanks\ngood to hear",
        "Ana started transcription\nAna  0:03\nhello there\nBen  0:08\nfine thanks\ngood to hear\n"
        "Ana stopped transcription",
        "Ana  0:03\nhello there\nBen  0:08\nfine thanks\ngood to hear\n"
        "Transcribed by https://otter.ai",
        "0:00\n0 seconds\nhello there\n1:00\n1 minute\nfine thanks\n1:01\n1 minute, 1 second\n"
        "good to hear",
        "0:000 secondshello there\n0:033 secondsfine thanks\n1:061 minute, 6 secondsgood to hear",
        "00;00;01;05 - 00;00;03;10\nSpeaker 1\nhello there\nfine thanks\ngood to hear",
        "THE COURT: hello there\nQ. fine thanks\nA. good to hear",
        "Ana's iPad: hello there\nben's iPhone: fine thanks\nCarla: good to hear",
        "[Ana] hello there\n[Ben Li] fine thanks\n[Ana] good to hear",
        "(Ana) hello there\n(Ben) fine thanks\n(Ana) good to hear",
        "<ANA> hello there\n<BEN> fine thanks\n<ANA> good to hear",
        "Ana - hello there\nDr. Li – fine thanks\nAna - good to hear",
        "Speaker 1 hello there\nSpeaker 2 fine thanks\nSpeaker 1 good to hear",
        "Ana [00:01:05] hello there\nBen [00:01:09] fine thanks\nAna [00:02:00] good to hear",
        "Ana (10:32): hello there\nBen (10:33): fine thanks\nAna (10:35): good to hear",
        "(1:05) hello there\n(1:09) fine thanks\n(2:00) good to hear",
        "Ana\n0:03\nhello there\n\nBen\n0:09\nfine thanks\n\nAna\n1:10\ngood to hear",
        "0.00s - 2.50s: hello there\n2.50s -> 4.00s fine thanks\n4.0 --> 6.0 good to hear",
        "0.00 - 2.50: hello there\n2.50 - 4.00: fine thanks\n4.0 -> 6.0 good to hear",
        "张三：hello there\n李四：fine thanks\n张三：good to hear",
    ],
)
def test_timestamps_and_speaker_labels_are_not_speech(tmp_path, content):
    assert [text for text in texts(tmp_path, "a.txt", content) if text] == SPEECH


@pytest.mark.parametrize(
    "content",
    [
        "10:30 suits me",
        "10:30 suits me\n11:00 works too\n12:15 is too late",
        "10:30\n9:15\n7:45",
        "we meet at (10:30) sharp\nJohn 3:16\nthe ratio was 1:2",
        "Note: buy milk\nand eggs\nWarning: the stove is hot",
        "A. Lincoln spoke\nand then he left",
        "Yes, John 3:16\nthat is the verse",
        "then she started transcription",
        "he said: yes\nhe said: no",
        "he said: hello\nshe said: goodbye",
        "他说：你好\n今天天气很好\n我们走吧",
        "mid-1990s music was loud",
        "snake_case is a style",
        "COVID-19 changed everything",
        "2024 was a good year\n1999 was better\n2008 was not",
        "1,000 people came\n2,500 stayed home",
        "3rd place is fine\n1st is better",
        "555-123-4567 is my number",
        "well-known people came\nlong-term plans failed",
        "1 2 3 4 5\n2 3 4 5 6\n9 8 7 6 5",
        "my number is 555 1234\nmy number is 555 9876\nmy number is 123 4567",
        "the price is 1.5 2.5 or more",
        "that was funny (laughs)\nit was (sighs)",
        "she was born then (1999)",
        "A123\nB456\nC789",
        "Text, please\nthe reference, he said",
        "[Music] hello\n[Applause] thank you",
        "[NOISE] hello\n[NOISE] yes\n[NOISE] no",
        "(Laughter) so\nwe left\n(Applause) thanks\nand then\n(Laughter) yes\nwell\nbye",
        "Yes - I did\nNo - never",
        "I - I don't know\nYou - you did\nI - I did not",
        "1.50 - 2.50: that is the price range\nwe think",
        "1.0 -> 2.0 was a big upgrade\nyes",
        "1:00\n1 minute to go\n1:04\nhe shoots",
        "1.5-2.5 percent\n3.5 - 4.5 percent",
        "[music] hello\n[laughter] {breath} yes",
        "{breath} hello\n{breath} yes",
        '["quoted"] words here',
        "text\nwords\nsentence",
        "a\n\nb\n \nc",
        "one\u2028line\x0cstill",
    ],
)
def test_speech_that_resembles_markup_stays(tmp_path, content):
    assert texts(tmp_path, "a.txt", content) == content.split("\n")


def test_segments_keep_their_speaker_time_and_line(tmp_path):
    content = "Ana  0:03\nhello\nagain\nBen  1:09\nfine"
    found = [(s.speaker, s.start, s.line) for s in polywer.read(write(tmp_path, "a.txt", content))]
    assert found == [("Ana", 3, 2), ("Ana", None, 3), ("Ben", 69, 5)]


def test_a_short_answer_before_a_timestamp_is_no_name(tmp_path):
    content = "are you there [00:01]\nYes [00:02]\ncan you hear me [00:03]\nNo [00:04]"
    assert texts(tmp_path, "a.txt", content) == ["are you there", "Yes", "can you hear me", "No"]


def test_verbatim_keeps_labels(tmp_path):
    path = write(tmp_path, "a.txt", "Ana: buy milk\nBen: it is hot\n")
    assert (counts(path, path)[3], counts(path, path, input_format="verbatim")[3]) == (5, 7)


@pytest.mark.parametrize(
    ("name", "written", "spoken", "expected"),
    [
        ("r.txt", "Note: buy milk\nWarning: it is hot", "note buy milk\nwarning it is hot", (0, 7)),
        ("r.txt", "Note: buy milk\nWarning: it is hot", "note buy milk morning it is hot", (1, 7)),
        ("r.txt", "Note: buy milk\nNote: it is hot", "note buy milk\nnote it is hot", (0, 7)),
        ("r.txt", "Yes\nI did\n\nYes\nwe go\n\nOkay\ngo", "yes i did yes we go okay go", (0, 8)),
        ("r.txt", "Yes - I did\nNo - we go\nYes - go", "yes i did no we go yes go", (0, 8)),
        ("r.srt", "1\n00:00:01,000 --> 00:00:02,000\nWARNING: wet", "warning wet", (0, 2)),
    ],
)
def test_labels_that_the_other_side_has_as_words_are_speech(
    tmp_path, name, written, spoken, expected
):
    paths = write(tmp_path, name, written), write(tmp_path, "h.txt", spoken)
    assert counts(*paths) == counts(*paths[::-1]) == (expected[0], 0, 0, expected[1])


def test_a_speaker_who_is_called_by_name_is_still_a_label(tmp_path):
    reference = write(tmp_path, "r.txt", "Ana: over to Ben\nBen: thanks Ana\nAna: welcome")
    hypothesis = write(tmp_path, "h.txt", "over to ben thanks ana welcome")
    assert counts(reference, hypothesis) == (0, 0, 0, 6)


def test_a_duration_that_is_not_the_timestamp_is_speech(tmp_path):
    content = "0:00\n3 seconds left\n0:05\n2 minutes"
    assert texts(tmp_path, "a.txt", content) == ["3 seconds left", "2 minutes"]


def test_line_numbers_may_start_again_on_each_page(tmp_path):
    content = lines(f"{n % 25 + 1}   and so on" for n in range(75))
    assert texts(tmp_path, "a.txt", content) == ["and so on"] * 75


def test_timestamps_may_end_their_lines(tmp_path):
    assert texts(tmp_path, "a.txt", "yes 0:01:05\nno 0:01:09\nso 0:02:00") == ["yes", "no", "so"]


def test_seconds_that_are_said_at_that_very_time_stay(tmp_path):
    content = "0:05\n5 seconds left\n0:09\nhe shoots"
    assert texts(tmp_path, "a.txt", content) == ["5 seconds left", "he shoots"]


def test_short_captions_between_timestamps_are_no_names(tmp_path):
    captions = ["好的", "谢谢"] * 10
    content = lines(f"0:{second:02}\n{text}" for second, text in enumerate(captions))
    assert texts(tmp_path, "a.txt", content) == captions


def test_a_word_before_a_timestamp_within_a_line_stays(tmp_path):
    content = "Okay [00:01:02] we can start\nwith the first item"
    assert texts(tmp_path, "a.txt", content) == ["Okay we can start", "with the first item"]


def test_many_codes_that_both_sides_share_are_ids(tmp_path):
    codes = [n * 7919 % 9973 for n in range(1, 10)]
    reference = write(tmp_path, "r.txt", lines(f"{code} good day" for code in codes))
    hypothesis = write(tmp_path, "h.txt", lines(f"{code} good" for code in sorted(codes)))
    assert counts(reference, hypothesis) == (0, 9, 0, 18)


def test_a_long_transcript_keeps_its_conventions(tmp_path):
    content = lines(f"{('Ana', 'Ben')[n % 2]}: yes" for n in range(5100))
    assert set(texts(tmp_path, "a.txt", content)) == {"yes"}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (r"{\rtf1\ansi hello}", "RTF"),
        ("<?xml version='1.0'?><talk/>", "XML"),
        ("<call>\n<turn>hello</turn></call>", "XML"),
        ("{1}{25}hello|there", "MicroDVD"),
        ('results {\n  alternatives {\n    transcript: "hello"', "a protocol buffer"),
        ('data: {"delta": "hello"}', "a stream"),
        ("<p>hello</p>", "HTML"),
        ('"hello\\nthere"', "a JSON string"),
        ("- id: a\n  text: hello", "YAML"),
        ("SPEAKER call 1 0.50 1.20 <NA> <NA> spk0 <NA> <NA>", "RTTM"),
    ],
)
def test_markup_that_has_no_reader_is_not_scored_as_words(tmp_path, content, name):
    with pytest.raises(polywer.InputError, match=f"this is {name}"):
        texts(tmp_path, "a.txt", content)


def test_markdown_gives_only_its_speech(tmp_path):
    content = """---
title: Call
---
# Call of Monday

<!-- checked
twice -->
> we *really* saw [the plan](https://example.org) &amp; <unk>

- 2 * 3 is `six`

    indented too

last words
---
## Speaker 2
![photo](a.png) bye
"""
    assert texts(tmp_path, "a.md", content) == [
        "we really saw the plan & <unk>",
        "2 * 3 is six",
        "indented too",
        "last words",
        "bye",
    ]


def test_a_markdown_table_is_read_by_turn(tmp_path):
    content = (
        "| Time | Speaker | Text |\n|--|--|--|\n| 0:01 | Ana | hello |\n| 0:05 | Ben | Yes |\n"
    )
    found = polywer.read(write(tmp_path, "a.md", content))
    assert [(s.start, s.speaker, s.text) for s in found] == [(1, "Ana", "hello"), (5, "Ben", "Yes")]


def test_word_is_read_with_its_tracked_changes_accepted(tmp_path):
    body = f"""
    <w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{run("Monday")}</w:p>
    <w:p>{run("we ")}<w:del><w:r><w:delText>sip</w:delText></w:r></w:del>
      <w:ins>{run("ship")}</w:ins>
      <w:moveFrom>{run(" moved")}</w:moveFrom><w:hyperlink>{run(" to")}{run("day")}</w:hyperlink>
      <w:r><w:rPr><w:vanish/></w:rPr><w:t> hidden</w:t></w:r>
      <w:r><w:instrText>PAGE</w:instrText><w:br/><w:t>e</w:t><w:noBreakHyphen/><w:t>mail</w:t></w:r>
    </w:p>
    <w:sdt><w:sdtContent><w:p><w:r><w:ruby><w:rt>{run("かん")}</w:rt>
      <w:rubyBase>{run("漢")}</w:rubyBase></w:ruby></w:r></w:p></w:sdtContent></w:sdt>"""
    assert texts(tmp_path, "a.docx", docx(body)) == ["we ship today", "e-mail", "漢"]


def test_a_word_table_is_read_by_turn(tmp_path):
    rows = [("Speaker", "Text"), ("Ana", "hello"), ("Ben", "fine"), ("Ana", "good")]
    cells = ("".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in row) for row in rows)
    body = f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"
    assert texts(tmp_path, "a.docx", docx(body)) == ["hello", "fine", "good"]


@pytest.mark.parametrize(
    "header", [("No.", "Time", "Speaker", "Text"), ("序号", "时间", "人", "内容")]
)
def test_a_word_table_gives_only_its_column_of_speech(tmp_path, header):
    rows = [header, ("1", "00:00:01", "Ana", "hello there"), ("2", "00:00:05", "Ben", "Yes")]
    cells = ("".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in row) for row in rows)
    body = f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"
    found = polywer.read(write(tmp_path, "a.docx", docx(body)))
    assert [(s.start, s.speaker, s.text) for s in found] == [
        (1, "Ana", "hello there"),
        (5, "Ben", "Yes"),
    ]


def test_a_table_with_two_columns_of_sentences_is_refused(tmp_path):
    content = "| n | Deutsch | English |\n|-|-|-|\n| 1 | guten Tag | good day |\n"
    with pytest.raises(polywer.InputError, match="several columns that could hold the speech"):
        texts(tmp_path, "a.md", content)


def test_words_placeholder_text_is_not_speech(tmp_path):
    field = "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
    body = f"<w:p>{run('hello')}{field.format(run('Click here.'))}</w:p>"
    body += field.format(f"<w:p>{run('Click here.')}</w:p>")
    assert texts(tmp_path, "a.docx", docx(body)) == ["hello"]


def test_a_number_that_starts_a_paragraph_is_no_list(tmp_path):
    assert texts(tmp_path, "a.md", "How old?\n\n40. No more.") == ["How old?", "40. No more."]
    assert texts(tmp_path, "a.md", "1. first\n1. then this") == ["first", "then this"]


def test_a_long_file_is_judged_by_all_of_it(tmp_path):
    content = "so it goes\n" * 6000 + lines(f"{('Ana', 'Ben')[n % 2]}: yes" for n in range(2000))
    assert set(texts(tmp_path, "a.txt", content)) == {"so it goes", "yes"}


def test_a_markdown_file_that_is_only_a_table_needs_no_outer_bars(tmp_path):
    content = "Time | Speaker | Text\n-|-|-\n0:01 | Ana | hello\n0:05 | Ben | Yes\n"
    assert texts(tmp_path, "a.md", content) == ["hello", "Yes"]


def test_markdown_keeps_the_line_of_each_block(tmp_path):
    content = "# Été\n\n1. één\n   twee\n1. drie\n   - vier\n\n<unk>\n*vijf*\n\n\t**zes**\n"
    content += "```\n<unk> zeven\n```\n"
    found = polywer.read(write(tmp_path, "a.md", content))
    assert [(each.line, each.text) for each in found] == [
        *[(3, "één"), (4, "twee"), (5, "drie"), (6, "vier")],
        *[(8, "<unk>"), (9, "vijf"), (11, "zes"), (12, "<unk> zeven")],
    ]


@pytest.mark.parametrize(
    ("content", "speech"),
    [
        ("[Ana]: hello\n\n[Ben]: Yes.\n\n[Ana]: (bye)", ["hello", "Yes.", "(bye)"]),
        ("[00:01]: hello\n\n[00:05]:\nyes", ["hello", "yes"]),
        ("see [the plan][1]\n\n[1]: https://example.org", ["see the plan"]),
        ("see [it](plan.pdf) and [this](#top)", ["see it and this"]),
        ("well [laughs](softly) yes", ["well [laughs](softly) yes"]),
        ("2*3 and 4*5, or 2*3*4", ["2*3 and 4*5, or 2*3*4"]),
        ("d**n this h**l, un*believ*able", ["d**n this h**l, unbelievable"]),
        ("**张三：**你好\n\n**李四：**再见\n\n**张三：**好的", ["你好", "再见", "好的"]),
        ("**Yes**, said **Ana**", ["Yes, said Ana"]),
        ("hello[^1] there\n\n[^1]: a *note*\nof two lines\n\nbye", ["hello there", "bye"]),
        ("- [ ] buy milk\n- [x] call home", ["buy milk", "call home"]),
        ("> [!NOTE]\n> hello there", ["hello there"]),
    ],
)
def test_markdown_tells_speech_from_what_looks_like_it(tmp_path, content, speech):
    assert texts(tmp_path, "a.md", content) == speech


def test_a_raised_digit_does_not_join_the_number_before_it(tmp_path):
    power = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>'
    assert texts(tmp_path, "a.docx", docx(f"<w:p>{run('about 10')}{power}</w:p>")) == ["about 10²"]
    assert texts(tmp_path, "a.md", "10<sup>2</sup> on the 1<sup>st</sup>") == ["10² on the 1st"]
