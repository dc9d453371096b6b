import pytest

import polywer
from polywer.run import Run
from tests.input_files import (
    COUNTS,
    DOCUMENTS,
    HYPOTHESES,
    REFERENCES,
    counts,
    json_lines,
    lines,
    write,
)


@pytest.fixture
def files(tmp_path):
    def write_both(reference, hypothesis, names=("r.txt", "h.txt")):
        return write(tmp_path, names[0], reference), write(tmp_path, names[1], hypothesis)

    return write_both


def pairs(*paths, **options):
    (result,) = polywer.score_files(*paths, locale="und", **options)
    return [(u.id, u.pair.reference, u.pair.hypothesis) for u in result.utterances]


def paired(*paths, **options):
    return polywer.score_files(*paths, locale="und", **options).inputs[-1]["paired"]


def test_ids_pair_in_any_order_and_keep_the_references(files):
    paths = files("u_1 a\nu_2 b\nu_3 c\n", "u_1 x\nu_3 z\nu_2 y\n")
    assert pairs(*paths) == [("u_1", "a", "x"), ("u_2", "b", "y"), ("u_3", "c", "z")]


@pytest.mark.parametrize("other", ["u_1 a\nu_2 b\nu_1 c\n", "u_2 b\nu_1 a\n"])
def test_a_repeated_id_is_an_error(files, other):
    with pytest.raises(polywer.InputError, match="'u_1' is repeated, at line 1 and line 3"):
        counts(*files("u_1 a\nu_2 b\nu_1 c\n", other))


def test_missing_and_extra_ids_are_counted_or_handled_as_asked(files):
    paths = files("u_1 a\nu_2 b c\nu_3 d\n", "u_1 a\nu_4 e\n")
    message = r"lacks 2 of the 3 ids in .* \('u_2', 'u_3'\), and has 1 id that .* \('u_4'\)"
    with pytest.raises(polywer.InputError, match=message):
        counts(*paths)
    assert counts(*paths, missing="empty") == (0, 3, 1, 4)
    assert counts(*paths, missing="skip") == (0, 0, 0, 1)
    report = polywer.score_files(*paths, locale="und", missing="empty")
    assert report.inputs[1]["missing"] == {"policy": "empty", "references": 1, "hypotheses": 2}
    assert "missing hypotheses were scored as empty: 2" in report.notes[0]


def test_files_with_no_id_in_common_are_refused_whatever_is_asked(files):
    with pytest.raises(polywer.InputError, match="belong together"):
        counts(*files("u_1 a\n", "v_1 a\n"), missing="empty")


def test_ids_may_differ_in_case_folder_extension_or_zeros(files):
    rows = [{"path": path, "text": "a"} for path in ("C:\\x\\Utt_1.WAV", "7", "UTT_3")]
    paths = files("utt_1 a\n007 a\nutt_3 a\n", json_lines(rows))
    assert counts(*paths) == (0, 0, 0, 3)
    assert "3 ids matched only apart from" in polywer.score_files(*paths).notes[0]


def test_a_loose_id_that_could_mean_two_is_not_matched(files):
    with pytest.raises(polywer.InputError, match="lacks 1 of the 2 ids"):
        counts(*files("a/1.wav x\nb/1.wav y\n", "a/1.wav x\nc/1.wav y\n"))


def test_ids_on_one_side_only_need_a_decision(files):
    paths = files("u_1 a b\nu_2 c d\n", "a b\nc x\n")
    with pytest.raises(polywer.InputError, match=r"has 2 ids, such as 'u_1', but .* has none"):
        counts(*paths)
    assert counts(*paths, pair="line") == counts(*paths, pair="document") == (1, 0, 0, 4)


def test_ids_that_look_like_words_are_taken_from_the_other_side_or_the_user(files):
    rows = [{"id": "ana", "text": "a b"}, {"id": "ben", "text": "c"}]
    assert counts(*files(json_lines(rows), "ben c\nana a b\n")) == (0, 0, 0, 3)
    paths = files("ana a b\nben c\ncy d\n", "cy d\nben c\nana a b\n")
    with pytest.raises(polywer.InputError, match="give --pair id"):
        counts(*paths)
    assert counts(*paths, pair="id") == (0, 0, 0, 4)


def test_no_line_is_dropped(files):
    paths = files("a\n\nI\nb\n\n\n", "a\nuh\n\nb")
    assert pairs(*paths) == [("1", "a", "a"), ("2", "", "uh"), ("3", "I", ""), ("4", "b", "b")]


def test_lines_that_slipped_stop_the_run(files):
    paths = files(lines([*REFERENCES, ""]), lines(["", *HYPOTHESES]))
    with pytest.raises(polywer.InputError, match="slipped"):
        counts(*paths)
    assert counts(*paths, pair="document") == COUNTS
    assert "slipped" in polywer.score_files(*paths, pair="line").notes[0]


def test_a_slip_late_in_a_long_file_is_found(files):
    sentences = [f"w{n % 97} x{n % 89}" for n in range(30_000)]
    slipped = [*sentences[:25_000], *sentences[25_001:], "end"]
    with pytest.raises(polywer.InputError, match="slipped"):
        counts(*files(lines(sentences), lines(slipped)), input_format="verbatim")


def test_texts_of_different_lengths_are_one_document(files):
    paths = files(lines(REFERENCES), " ".join(HYPOTHESES))
    assert (counts(*paths), paired(*paths)) == (COUNTS, "document")
    with pytest.raises(polywer.InputError, match="cannot be paired line by line"):
        counts(*paths, pair="line")


def test_a_document_keeps_the_segments_that_make_its_text(files):
    paths = files(lines(REFERENCES), DOCUMENTS["vtt"][1](HYPOTHESES))
    ((_, _, (pair,)),) = Run(paths).batches()
    assert pair.hypothesis == "\n".join(segment.text for segment in pair.hypothesis_segments)
    assert [(s.speaker, s.start) for s in pair.hypothesis_segments[:2]] == [("Ben", 1), ("Ana", 2)]
    assert pair.hypothesis_file == str(paths[1])


def test_an_empty_hypothesis_is_scored_only_when_asked(files):
    assert counts(*files("u_1 a\nu_2 b\n", ""), missing="empty") == (0, 2, 0, 2)


STM = "f A ana 1.0 2.0 a b\nf A ana 3.0 4.0 IGNORE_TIME_SEGMENT_IN_SCORING\nf A ana 5.0 6.0 c\n"


def test_words_go_to_segments_by_their_middles(files):
    words = [(9.0, "late"), (0.0, "early"), (1.85, "b"), (3.5, "noise"), (4.5, "c")]
    paths = files(STM, lines(f"f 1 {start} 0.2 {word}" for start, word in words))
    assert pairs(*paths) == [("f-1", "a b", "early\nb"), ("f-2", "c", "c\nlate")]
    assert pairs(*paths, pair="document") == [("f", "a b\nc", "early\nb\nc\nlate")]


def test_meetings_pair_a_recording_at_a_time_in_order_of_time(files):
    reference = "m1 1 ben 2.0 3.0 b\nm2 1 ana 0.0 1.0 c\nm1 1 ana 0.0 1.0 a\n"
    paths = files(reference, "m2 1 x 0.0 1.0 c\nm1 1 x 0.0 3.0 a b\n")
    assert pairs(*paths) == [("m1", "a\nb", "a b"), ("m2", "c", "c")]


def test_a_ctm_may_name_utterances(files):
    paths = files("u_1 a b\nu_2 c\n", "u_2 1 0.0 0.5 c\nu_1 1 0.0 0.5 a\nu_1 1 0.5 0.5 b\n")
    assert pairs(*paths) == [("u_1", "a b", "a\nb"), ("u_2", "c", "c")]


@pytest.fixture
def folders(tmp_path):
    write(tmp_path, "ref/call.1.txt", lines(REFERENCES))
    write(tmp_path, "ref/day/b.md", "*one* two")
    write(tmp_path, "hyp/call.1.srt", DOCUMENTS["srt"][1](HYPOTHESES))
    write(tmp_path, "hyp/day/b.wav.txt", "one two")
    for litter in (".DS_Store", "Thumbs.db", "call.1.wav", "~$b.docx", "b.txt~", "b.txt.bak"):
        write(tmp_path, f"hyp/{litter}", b"\0\1")
    return tmp_path / "ref", tmp_path / "hyp"


def test_folders_pair_by_name_whatever_the_extension(folders):
    assert [key for key, _, _ in pairs(*folders)] == ["call.1", "day/b"]
    assert counts(*folders) == (1, 1, 1, 27)


@pytest.mark.parametrize("content", [None, ""])
def test_a_file_that_is_missing_or_empty_needs_a_decision(folders, content):
    write(folders[0], "c.txt", "three more words")
    if content is not None:
        write(folders[1], "c.txt", content)
    with pytest.raises(polywer.InputError, match="--missing empty"):
        counts(*folders)
    assert counts(*folders, missing="empty") == (1, 4, 1, 30)
    assert counts(*folders, missing="skip") == (1, 1, 1, 27)


def test_one_name_in_two_formats_needs_a_choice(tmp_path):
    write(tmp_path, "ref/a.txt", lines(REFERENCES))
    write(tmp_path, "hyp/a.txt", "something else")
    write(tmp_path, "hyp/a.srt", DOCUMENTS["srt"][1](HYPOTHESES))
    with pytest.raises(polywer.InputError, match=r"a\.srt and a\.txt differ only"):
        counts(tmp_path / "ref", tmp_path / "hyp")
    assert counts(tmp_path / "ref", tmp_path / "hyp", hyp_format="srt") == COUNTS


def test_a_folder_pairs_with_a_table_by_file_name(folders, tmp_path):
    rows = [
        {"file": "day/b.wav", "text": "one two"},
        {"file": "call.1.wav", "text": " ".join(HYPOTHESES)},
    ]
    assert counts(folders[0], write(tmp_path, "h.jsonl", json_lines(rows))) == (1, 1, 1, 27)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("h.txt", "beta fine thanks\nalpha hello here", {"pair": "id"}),
        ("h.csv", "id,text\nbeta,fine thanks\nalpha,hello here", {}),
    ],
)
def test_ids_that_only_the_other_side_shows_serve_every_system(tmp_path, name, content, options):
    reference = write(tmp_path, "r.txt", "alpha hello there\nbeta fine thanks")
    systems = [write(tmp_path, f"{system}/{name}", content) for system in "ab"]
    report = polywer.score_files(reference, *systems, locale="en", **options)
    assert [(result["wer"].errors, result["wer"].length) for result in report] == [(1, 4)] * 2


def test_a_folders_second_hypothesis_column_is_not_dropped_in_silence(tmp_path):
    write(tmp_path, "r/call.txt", "yes")
    write(tmp_path, "h/call.csv", "one,two\nyes,no")
    with pytest.raises(polywer.SettingsError, match="only once"):
        polywer.score_files(tmp_path / "r", tmp_path / "h", hyp_column=["one", "two"])


def test_words_are_left_out_only_in_the_ignored_times_of_their_own_channel(tmp_path):
    turns = ["A ana 0 2 one", "A ana 2 4 IGNORE_TIME_SEGMENT_IN_SCORING", "B ben 2 4 two"]
    words = ["A 0.5 1 one", "A 1.5 1 noise", "B 2.5 1 two", "A 3.5 1 late"]
    reference = write(tmp_path, "a.stm", lines(f"call {turn}" for turn in turns))
    hypothesis = write(tmp_path, "a.ctm", lines(f"call {word}" for word in words))
    assert counts(reference, hypothesis, pair="document") == (0, 0, 1, 2)


def test_files_are_matched_apart_from_an_ending_that_all_of_a_side_share(tmp_path):
    for name, text in (("a", "good day"), ("b", "good night")):
        write(tmp_path, f"r/{name}_ref.txt", text)
        write(tmp_path, f"h/{name}-whisper.txt", text)
    assert counts(tmp_path / "r", tmp_path / "h") == (0, 0, 0, 4)


def test_audio_that_is_an_object_is_known_by_its_path(tmp_path):
    reference = write(tmp_path, "r.jsonl", '{"audio": {"path": "a.wav"}, "text": "good day"}')
    hypothesis = write(tmp_path, "h.jsonl", '{"wav": "a.wav", "txt": "good day"}')
    assert counts(reference, hypothesis) == (0, 0, 0, 2)
