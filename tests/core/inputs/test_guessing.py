"""What may or may not be speech is decided by both sides together, or the run stops."""

import pytest

import polywer
from polywer.cli import main
from tests.input_files import counts, delimited, docx, lines, run, texts, write

PLAIN = "we left early\nit was cold\ngood night\n"


@pytest.fixture
def score(tmp_path):
    """The errors and N in words, for a reference and a hypothesis with these contents."""

    def scored(*contents, suffix=".txt", **options):
        paths = [write(tmp_path, f"{n}{suffix}", text) for n, text in enumerate(contents)]
        report = polywer.score_files(*paths, locale="en", metrics="wer", **options)
        found = [(result["wer"].errors, result["wer"].length) for result in report]
        return found if len(found) > 1 else found[0]

    return scored


def marked(*marks):
    return lines(mark.format(text) for mark, text in zip(marks, PLAIN.splitlines(), strict=True))


UNSPOKEN = [
    marked("[1] {}", "[2] {}", "[3] {}"),
    marked("1. {}", "2. {}", "3. {}"),
    marked("１、{}", "２、{}", "３、{}"),
    marked("#1 {}", "#2 {}", "#3 {}"),
    marked("1) Ana: {}", "2) Ben: {}", "3) Ana: {}"),
    marked("Ana: {}", "Ben: {}", "Cleo: {}"),
    marked("S1 {}", "S2 {}", "S1 {}"),
    marked("【甲】{}", "【乙】{}", "【甲】{}"),
    marked("○山田委員　{}", "○佐藤大臣　{}", "○山田委員　{}"),
    marked("张三（00:00:01）：{}", "李四（00:00:04）：{}", "张三（00:00:09）：{}"),
    marked("[agent] {}", "[caller] {}", "[agent] {}"),
    marked("田中「{}」", "佐藤「{}」", "田中「{}」"),
    marked("{} (00:01)", "{} (00:04)", "{} (00:09)"),
    marked("[Dr. J. de Wit] 09:00:01\n{}", "[iPhone 12] 09:00:04\n{}", "[li] 09:00:09\n{}"),
    "Speaker 1: we left early. Speaker 2: it was cold. Speaker 1: good night.",
    "说话人1：we left early 说话人2：it was cold 说话人1：good night",
    "Ana: we left early. Ben: it was cold. Ana: good night.",
    "[S1] we left early [S2] it was cold [S1] good night",
    "Title: Trip\nDate: 3 May 2024\n\n" + marked("Ana: {}", "Ben: {}", "Ana: {}"),
    "Sync (2024-05-01) - Transcript\nAttendees\nAna, Ben\nTranscript\n"
    + marked("Ana: {}", "Ben: {}\n00:05:00", "Ana: {}")
    + "Meeting ended after 00:05:12\nThis editable transcript was computer generated.\n",
    marked("一、{}", "二、{}", "三、{}"),
    marked("（一）{}", "（二）{}", "（三）{}"),
    marked("a. {}", "b. {}", "c. {}"),
    marked("(i) {}", "(ii) {}", "(iii) {}"),
    marked("Ⅰ. {}", "Ⅱ. {}", "Ⅲ. {}"),
    marked("가. {}", "나. {}", "다. {}"),
    "1. we left\na) early\nb) it was cold\n2. good night\n",
    marked("b'{}'", "b'{}'", 'b"{}"'),
]


@pytest.mark.parametrize("content", UNSPOKEN)
def test_what_was_not_spoken_is_neither_an_error_nor_a_hit(score, content):
    heard = content.replace("cold", "gold")
    assert score(content, PLAIN) == score(PLAIN, content) == (0, 8)
    assert score(content, heard) == (1, 8)


@pytest.mark.parametrize(
    "content",
    [
        "Ana we left early\nBen it was cold\nAna good night\nBen bye",
        "10:30 we left early\n10:31 it was cold\n10:35 good night bye",
        "Weekly call\nSpeaker 1: we left early it was cold\nSpeaker 2: good night bye",
        "Agent: we left early Caller: it was cold Agent: good night bye",
    ],
)
def test_faint_signs_count_where_the_other_side_has_nothing_in_their_place(score, content):
    assert score(content, "we left early it was cold good night bye") == (0, 9)


def test_labels_may_start_late(score):
    talk = "so it goes\n" * 30
    assert score(talk + marked("Ana: {}", "Ben: {}", "Ana: {}"), talk + PLAIN) == (0, 98)


@pytest.mark.parametrize(
    ("written", "heard", "expected"),
    [
        ("1 apple\n2 pears\n3 plums", "one apple\ntwo pears\nthree plums", (0, 6)),
        ("Caution: wet paint\nNote: no entry", "Cautious: wet paint\nNotes: no entry", (2, 6)),
        ("mute speaker 2: it hums", "mute speaker two it hums", (0, 5)),
        ("Yes: we did\nNo: they left", "yes we did\nno they left", (0, 6)),
        ("Ana: hi\nBen: so\nAna: well\nMilk: we need it", "hi so well milk we need it", (0, 7)),
        ("Welcome back.\nAna: hi\nBen: so\nAna: bye", "welcome back hi so bye", (0, 5)),
        ("Time: we have none\nat all", "Time: we had none\nat all", (1, 6)),
    ],
)
def test_speech_that_the_other_side_has_too_is_scored(score, written, heard, expected):
    assert score(written, heard) == expected


@pytest.mark.parametrize(
    ("written", "heard", "kind", "spoken", "unspoken"),
    [
        ("KL204 hold short", "hold short", "ids", "KL204 hold short", "hold short"),
        ("0007 hold short", "0007 hold short", "ids", "0007 hold short", "hold short"),
        ("Note: go on\nTip: sit", "go on\nsit", "labels", "Note: go on", "go on"),
        ("Weekly call\nSpeaker 1: hi", "Weekly call\nSpeaker 1: hi", "titles", "Weekly call", ""),
    ],
)
def test_an_open_question_shows_both_readings(score, written, heard, kind, spoken, unspoken):
    with pytest.raises(polywer.InputError) as raised:
        score(written, heard)
    assert f"--spoken {kind} to read this line as {spoken!r}" in str(raised.value)
    assert f"--unspoken {kind} to read it as {unspoken!r}" in str(raised.value)
    errors, length = score(written, heard, unspoken=kind)
    assert errors == 0
    assert score(written, heard, spoken=kind)[1] > length


def test_one_colon_in_a_corpus_raises_no_question(score):
    rest = lines(f"line {n} here" for n in range(40))
    assert score("Remark: go on\n" + rest, "go on\n" + rest)[0] == 1


def test_the_options_are_checked():
    with pytest.raises(polywer.SettingsError, match="Did you mean 'labels'"):
        polywer.score_files("a", "b", spoken="label")
    with pytest.raises(polywer.SettingsError, match="both name ids"):
        polywer.score_files("a", "b", spoken="ids", unspoken="times,ids")


def test_the_command_says_what_it_left_out(tmp_path, capsys):
    paths = write(tmp_path, "r.txt", UNSPOKEN[5]), write(tmp_path, "h.txt", PLAIN)
    assert main(["score", *map(str, paths), "-l", "en"]) == 0
    assert "text, without speaker labels" in capsys.readouterr().out


def test_systems_may_not_read_the_reference_differently(score):
    sides = "Yes: we did\nNo: they left", "yes we did\nno they left", "we did\nthey left"
    with pytest.raises(polywer.InputError, match="disagree on whether it has speaker labels"):
        score(*sides)
    assert score(*sides, spoken="labels") == [(0, 6), (2, 6)]


def test_systems_may_not_be_paired_differently(score):
    sides = PLAIN, PLAIN, " ".join(PLAIN.split())
    with pytest.raises(polywer.InputError, match=r"by line, and .* by document"):
        score(*sides)
    assert score(*sides, pair="document") == [(0, 8), (0, 8)]


def test_lines_in_another_order_stop_the_run(score):
    with pytest.raises(polywer.InputError, match=r"different orders|slipped"):
        score(PLAIN, lines(reversed(PLAIN.splitlines())))
    with pytest.raises(polywer.InputError, match="different orders"):
        score("[1] yes\n[2] no\n[3] go", "[3] go\n[1] yes\n[2] no")


def test_a_line_with_two_speakers_is_still_one_line(tmp_path):
    reference = write(tmp_path, "r.txt", "Speaker 1: hi Speaker 2: so\nSpeaker 1: bye\n")
    (result,) = polywer.score_files(reference, write(tmp_path, "h.txt", "hi so\nbye\n"))
    first, _ = (utterance.pair for utterance in result.utterances)
    assert [segment.speaker for segment in first.reference_segments] == ["Speaker 1", "Speaker 2"]


@pytest.mark.parametrize("as_table", [False, True])
def test_a_folders_files_show_each_others_conventions(tmp_path, as_table):
    texts = PLAIN.splitlines()
    for number, text in enumerate(texts):
        write(tmp_path, f"r/c{number}.txt", f"{('Agent', 'Caller')[number % 2]}: {text}")
        write(tmp_path, f"h/c{number}.txt", text)
    write(tmp_path, "h.csv", "id,text\n" + lines(f"c{n},{text}" for n, text in enumerate(texts)))
    (result,) = polywer.score_files(tmp_path / "r", tmp_path / ("h.csv" if as_table else "h"))
    assert (result["wer"].errors, result["wer"].length) == (0, 8)


def test_labels_in_cells_and_after_ids_are_not_speech(score):
    table = 'ref,hyp\n"Ana: we left\nBen: so\nAna: bye",Speaker 1: we left so buy\n'
    assert score(table, suffix=".csv") == (1, 4)
    assert score(table, suffix=".csv", spoken="labels")[1] == 7
    assert score("u_1 Speaker 1: hi\nu_2 Speaker 2: so", "u_2 so\nu_1 hi") == (0, 2)


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("take,text\nx1,yes\nx2,no", "origin,text\nx2,no\nx1,yes"),
        ("id,wav,text\n0,a.wav,yes\n1,b.wav,no", "id,path,text\n0,out/b.flac,no\n1,out/a.flac,yes"),
        ("id,wav,text\n0,a.wav,yes\n1,b.wav,no", "wav,text\nb.wav,no\na.wav,yes"),
        ("id,start,end,text\n1,0,2,yes no", "id,start,end,text\n2,1,2,no\n1,0,1,yes"),
        (
            "id,file,start,text\n0,a.wav,0,yes\n0,b.wav,0,no",
            "id,file,start,text\n0,b.wav,0.5,no\n0,a.wav,0.5,yes",
        ),
    ],
)
def test_rows_are_paired_by_what_identifies_them(score, written, heard):
    assert score(written, heard, suffix=".csv") == (0, 2)


@pytest.mark.parametrize(
    ("written", "heard", "remedy"),
    [
        ("item,text\nfig,yes\nyam,no", "item,text\nyam,no\nfig,yes", "--id-column"),
        (
            "id,wav,text\np,a.wav,yes\nq,b.wav,no",
            "id,text,mine\np,Yes.,yet\nq,No.,go",
            "--hyp-column",
        ),
        ("clip,text\na.wav,yes\nb.wav,no", "clip,text\nc.wav,no\nd.wav,yes", "belong together"),
        ("id,wav,text\n0,a.wav,so\n1,b.wav,no", "id,wav,text\n0,b.wav,no\n1,c.wav,so", "--missing"),
        ("id,text\n0,we left early\n1,bye", "id,text\n0,we\n1,left early bye", "--pair document"),
        ("id,text\np,we left", "id,text,response\np,we left,wheel", "--hyp-column"),
    ],
)
def test_a_doubtful_column_stops_the_run(score, written, heard, remedy):
    with pytest.raises(polywer.InputError, match=remedy):
        score(written, heard, suffix=".csv")


def test_a_perfect_system_may_have_other_columns(score):
    heard = "id,text,gender,duration\np,yes,male,1.5\nq,no,female,2.0"
    assert score("id,text\np,yes\nq,no", heard, suffix=".csv") == (0, 2)


def test_a_first_row_above_numbered_columns_may_be_a_header(score):
    by_number = {"suffix": ".csv", "ref_column": "2", "hyp_column": "3"}
    assert score("n,gesagt,gehört\n1,we left,we left", **by_number) == (0, 2)
    assert score("a,we left,we lift\nb,so,so", **by_number) == (1, 3)
    unclear = "clip,gesagt,gehört\nb,we left,we left"
    with pytest.raises(polywer.InputError, match="may be a header or speech"):
        score(unclear, **by_number)
    assert score(unclear, unspoken="titles", **by_number) == (0, 2)


def test_a_column_for_one_side_leaves_the_other_as_prose(score):
    written, heard = "Well, yes, we did\nNo, no, never", "1,0.9,well yes we did\n2,0.8,no no never"
    assert score(written, heard, hyp_column="3") == (0, 7)


def test_an_option_that_names_no_column_stops_the_run(score):
    with pytest.raises(polywer.InputError, match="there is no column 'tongue'"):
        score("ref,hyp\na,a", suffix=".csv", language_column="tongue")
    with pytest.raises(polywer.InputError, match="read as plain text, as it has no column 'sad'"):
        score("n,said\nx,we left", "n,said\nx,we left", ref_column="sad")


def test_list_marks_that_the_other_side_says_are_speech(score):
    options = marked("A. {}", "B. {}", "C. {}")
    assert score(options, marked("a {}", "bee {}", "see {}")) == (2, 11)


def test_han_numerals_that_the_other_side_has_in_digits_are_speech(tmp_path):
    reference = write(tmp_path, "r.txt", "一、打开前门\n二、关掉电灯\n三、放点音乐\n")
    hypothesis = write(tmp_path, "h.txt", "1打开前门\n2关掉电灯\n3放点音乐\n")
    found = polywer.score_files(reference, hypothesis, locale="zh")[0].primary
    assert (found.errors, found.length) == (0, 15)


def test_the_letters_of_a_quiz_may_have_been_read_aloud(score):
    quiz = "which city\nA. Paris\nB. London\nC. Rome\n"
    with pytest.raises(polywer.InputError, match="--spoken ids"):
        score(quiz, quiz.replace("Rome", "home"))
    assert score(quiz, "which city\nParis\nLondon\nRome\n") == (0, 5)


@pytest.mark.parametrize("heard", ["Z. ", "see ", ""])
def test_a_misheard_letter_of_a_list_is_one_error(score, heard):
    steps = "A. open it\nB. shut it\nC. hold it\nD. drop it\n"
    assert score(steps, steps.replace("C. ", heard)) == (1, 12)
    assert score(f"now\n{steps}", f"now\n{steps}".replace("C. ", heard)) == (1, 13)


@pytest.mark.parametrize(
    "content",
    ["J. Smith left\nK. Lee stayed\n", "一、二、三、开始\n二、三、四、停\n", "I. said so\n"],
)
def test_initials_and_counting_are_no_list_marks(tmp_path, content):
    assert texts(tmp_path, "a.txt", content) == content.splitlines()


def test_a_column_of_bytes_literals_is_decoded(score):
    rows = [("id", "ref", "hyp"), (b"a", "it's a café".encode(), "it's a café"), (b"b", b"no", "")]
    assert score(delimited(rows), suffix=".csv") == (1, 4)


@pytest.mark.parametrize(
    "cell",
    [
        "{'text': ' good day'}",
        '{"text": "good day", "chunks": []}',
        "['good day', 'good they']",
        "Hypothesis(score=-1.2, text='good day')",
        "tf.Tensor(b'good day', shape=(), dtype=string)",
    ],
)
def test_a_cell_that_holds_a_printed_object_is_refused(score, cell):
    rows = [("id", "ref", "hyp"), ("a", "hello", "hello"), ("b", "good day", cell)]
    with pytest.raises(polywer.InputError, match=r"line 3.*where a transcript should be"):
        score(delimited(rows), suffix=".csv")


@pytest.mark.parametrize("cell", ["['f of x']", "f (of x)", "f(of x)", "{f of x}"])
def test_a_cell_with_one_listed_text_or_with_brackets_is_read(score, cell):
    assert score(delimited([("id", "ref", "hyp"), ("a", "f of x", cell)]), suffix=".csv") == (0, 3)


def test_one_text_that_looks_like_bytes_stays(tmp_path):
    content = "b'hekk ma jistax jisma'\nil-lejl it-tajjeb\n"
    assert texts(tmp_path, "a.txt", content) == content.splitlines()


def captions(*cues):
    return lines(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n" for n, cue in enumerate(cues, 1)
    )


def test_a_whisper_in_the_first_or_second_person_is_speech_even_if_it_was_missed(score):
    reference = captions("Go away.", "(door slams)", "(I hate you)", '("I Love You" playing)')
    assert score(reference, "go away") == (3, 5)


def test_another_whisper_among_descriptions_is_speech_if_the_other_side_says_it(score):
    reference = captions("Go away.", "(door slams)", "(sighs)", "Wait.", "(come over here)")
    assert score(reference, "go away wait come over here") == (0, 6)


@pytest.mark.parametrize(
    "marks",
    [
        ("1.1 {}", "1.2 {}", "2.1 {}"),
        ("1. {}", "1.1. {}", "1.2. {}"),
        ("1 {}", "1.1 {}", "1.2 {}"),
        ("2.3.4 {}", "2.3.5 {}", "2.4 {}"),
        ("1.1) Ana: {}", "1.2) Ben: {}", "2.1) Ana: {}"),
    ],
)
def test_the_numbers_of_an_outline_are_not_speech(score, marks):
    content = marked(*marks)
    assert score(content, PLAIN) == score(PLAIN, content) == (0, 8)
    assert score(content, content.replace("cold", "gold")) == (1, 8)


def test_a_long_outline_has_no_ids(score):
    marks = [f"{n}{part}" for n in range(1, 6) for part in (".", ".1", ".2")]
    assert score(lines(f"{mark} so it goes" for mark in marks), "so it goes " * 15) == (0, 45)


def test_decimals_that_count_up_may_be_speech(score):
    written = "1.1 million came\n1.2 million left\n"
    assert score(written, "one point one million came\none point two million left\n")[0] == 0
    assert score(written, "million came\nmillion left\n") == (0, 4)
    with pytest.raises(polywer.InputError, match="--spoken ids"):
        score(written, written)
    assert score(*["2.5 is low\n7.1 is high\n"] * 2) == (0, 10)


STRIKE = "<w:r><w:rPr><w:strike/></w:rPr><w:t>sip </w:t></w:r>"
STRUCK = [
    ("r.md", "we ~~sip~~ ship today"),
    ("r.md", "we <del>sip</del> <ins>ship</ins> today"),
    ("r.md", "we <s>sip</s> ship today"),
    ("r.docx", docx(f"<w:p>{run('we ')}{STRIKE}{run('ship today')}</w:p>")),
]


@pytest.mark.parametrize(("name", "content"), STRUCK, ids=range(len(STRUCK)))
def test_struck_out_text_is_left_out_unless_it_may_have_been_said(tmp_path, name, content):
    def against(heard, **options):
        return counts(write(tmp_path, name, content), write(tmp_path, "h.txt", heard), **options)

    assert against("we ship today") == (0, 0, 0, 3)
    assert against("we sip today") == (1, 0, 0, 3)
    with pytest.raises(polywer.InputError, match="--spoken struck"):
        against("we sip ship today")
    assert against("we sip ship today", spoken="struck") == (0, 0, 0, 4)
    assert against("we sip ship today", unspoken="struck") == (0, 0, 1, 3)


@pytest.mark.parametrize("text", ["네~~ 좋아요~~", "3~5 or 6~8", "<s> yes </s>", "<s>yes</s>"])
def test_tildes_and_a_decoders_tokens_strike_nothing_out(tmp_path, text):
    assert texts(tmp_path, "a.md", text) == [text]


SPEECH = ["We left early.", "It was cold.", "Good night.", "Sleep well.", "You too.", "Bye."]


def each_line(template, names=("Ana Ruiz", "Ben Li")):
    return lines(
        template.format(text, n=n, start=3 * n, end=3 * n + 3, name=names[n % 2])
        for n, text in enumerate(SPEECH, 1)
    )


@pytest.mark.parametrize(
    "template",
    [
        "{start}.00 {end}.00 {}",
        "[{start}.5] {}",
        "({start}.0, {end}.0) {name}: {}",
        "[{start}000 - {end}000] {}",
        "[ 0m{start}s120ms - 0m{end}s300ms ] {}",
        "[{start}0][{end}0]{}",
        "00:00:{start:02}:00 , 00:00:{end:02}:00 , {}",
        "00:00:{start:02}:{}",
        "2024-05-01 10:00:{start:02} {name}: {}",
        "[10:{start:02} AM] {name}\n{}\n",
        "{name} 10:{start:02} AM\n{}\n",
        "@0:{start:02} - {name} (Acme)\n{}\n",
        "{name}\t\t{start}.25\t{end}.25\t{}",
        "Transcript: {}\nConfidence: 0.9{n}",
        "{}\n======\nPage {n} of 6",
        "{}\n{n}\n\f",
    ],
)
def test_what_a_program_prints_with_each_line_is_not_speech(score, template):
    content = each_line(template)
    assert score(content, " ".join(SPEECH)) == (0, 13)
    assert score(content, content.replace("cold", "gold")) == (1, 13)


def test_rising_figures_that_the_other_side_says_are_speech(score):
    written = lines(f"{n} {n + 1} go" for n in (3, 5, 7))
    assert score(written, "three four go\nfive six go\nseven eight go") == (0, 9)
    assert score(written, written.replace("5", "4")) == (1, 9)


def test_a_span_of_samples_is_not_speech(score):
    assert score("0 46797 We left early.", "we left early") == (0, 3)


@pytest.mark.parametrize(
    "names",
    [("Ana Ruiz, host", "Ben Li, guest"), ("+1 415 555 0100", "Ben"), ("ana r", "b@x.org"), "12"],
)
def test_any_names_may_take_turns(score, names):
    assert score(each_line("{name}: {}", names), " ".join(SPEECH)) == (0, 13)


def test_the_words_of_a_template_are_not_dropped_as_names(score):
    written = each_line("{name}: {}", ("Take a note", "Send a text"))
    assert score(written, written.replace(":", "")) == (0, 31)
    with pytest.raises(polywer.InputError, match="--spoken labels"):
        score(written, written)


@pytest.mark.parametrize(
    "template",
    [
        "Interview with Ana Ruiz\n\n{}",
        "A COLD NIGHT\n============\n{}",
        "Audio file\nnight.mp3\nTranscript\n{}",
        "Call of 2024-05-01\nSPEAKERS\nAna, Ben\n\nSpeaker 1  0:01\n{}",
        "{}\n[End of recording]",
        "{}\nEND OF TRANSCRIPT",
    ],
)
def test_what_stands_above_and_below_the_speech_is_left_out(score, template):
    assert score(template.format(lines(SPEECH)), " ".join(SPEECH)) == (0, 13)


def test_a_title_in_word_is_left_out_unless_it_was_read_aloud(tmp_path):
    body = "".join(f"<w:p>{run(text)}</w:p>" for text in ["A Cold Night", *SPEECH])
    reference = write(tmp_path, "r.docx", docx(body))
    for title, length in (("", 13), ("a cold night ", 16)):
        heard = write(tmp_path, "h.txt", title + " ".join(SPEECH))
        assert counts(reference, heard) == (0, 0, 0, length)


@pytest.mark.parametrize(
    "template",
    [
        '( clip_a000{n} "{}" )',
        "clip {n}.wav: {}",
        "out/clip_{n}.txt:{}",
        "clip_{n}.wav -> {}",
        "utt_{n} /data/{n}.flac {end}.5 {}",
        "utt_{n} spk{n} {start}.00 {end}.00 {}",
    ],
)
def test_other_fields_beside_an_id_are_not_speech(score, template):
    content = each_line(template)
    assert score(content, content.replace("cold", "gold")) == (1, 13)


@pytest.mark.parametrize("template", ["{}\t{n}.wav", "File: {n}.wav\n{}\n", "{}\t-0.{n}"])
def test_lines_with_fields_in_an_unknown_layout_are_refused(score, template):
    with pytest.raises(polywer.InputError, match="its lines hold"):
        score(lines(SPEECH), each_line(template))


@pytest.mark.parametrize(
    "content",
    [
        captions(*SPEECH) * 2,
        captions(*(f"{('Ana', 'Ben Li')[n % 2]}\n{text}" for n, text in enumerate(SPEECH))),
        captions(">> ANA: We left early. >> BEN: It was cold.", *SPEECH[2:]),
        captions("McCOY: {y:i}We left early.", "< i >It was cold.< / i >", *SPEECH[2:]),
    ],
)
def test_captions_give_their_speech_once_and_nothing_else(score, content):
    assert score(" ".join(SPEECH), content) == (0, 13)


def test_captions_with_a_translation_are_refused(score):
    with pytest.raises(polywer.InputError, match="two languages at once"):
        score(" ".join(SPEECH), captions(*(f"{text}\n我们走了" for text in SPEECH)))


@pytest.mark.parametrize(
    "written",
    ["page 5\nnext\npage 12\n", "2.1 is out\n2.2 is next\n3.0 is late\n" + "so it goes\n" * 6],
)
def test_pages_and_versions_may_be_spoken(score, written):
    assert score(written, written) == score(written, written, input_format="verbatim")
