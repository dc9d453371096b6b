import pytest

import polywer

CUES = [(10.0 * at + 5, f"cue{'abcdefghijklmnopqrst'[at]} says hello") for at in range(20)]


def srt(cues):
    def clock(seconds):
        minutes, rest = divmod(round(1000 * seconds), 60_000)
        return f"00:{minutes:02}:{rest // 1000:02},{rest % 1000:03}"

    return "".join(
        f"{number}\n{clock(start)} --> {clock(start + 3)}\n{text}\n\n"
        for number, (start, text) in enumerate(cues, 1)
    )


@pytest.fixture
def timed(tmp_path):
    def timed(hypothesis, reference=None, suffixes=("srt", "srt"), **options):
        paths = [tmp_path / f"ref.{suffixes[0]}", tmp_path / f"hyp.{suffixes[1]}"]
        for path, text in zip(paths, (reference or srt(CUES), hypothesis), strict=True):
            path.write_text(text, "utf-8")
        options = {f"timing.{name}": value for name, value in options.items()}
        return polywer.score_files(*paths, locale="en", metrics=["wer", "timing"], options=options)[
            0
        ]

    return timed


@pytest.mark.parametrize("shift", [800, -800])
def test_shifted_subtitles_report_the_shift_and_the_same_wer(timed, shift):
    result = timed(srt((start + shift / 1000, text) for start, text in CUES))
    assert (result["wer"].rate, result["timing"].rate, result["timing"].written) == (
        0,
        800,
        "800 ms",
    )
    assert result["timing"].figures == {
        "median": 800,
        "p95": 800,
        "shift": shift,
        "drift": 0,
        "within": 0,
        "tolerance": 200,
        "matched": 20,
        "estimated": 0,
    }


def test_a_clock_that_runs_fast_is_drift(timed):
    figures = timed(srt((start * 1.01, text) for start, text in CUES))["timing"].figures
    assert (figures["drift"], figures["median"], figures["p95"]) == (pytest.approx(600), 950, 1850)


def test_the_tolerance_is_inclusive_and_late_cues_are_findings(timed):
    cues = [(start + (0.3 if at else 2), text) for at, (start, text) in enumerate(CUES)]
    result = timed(srt(cues), tolerance="300ms")
    assert result["timing"].figures["within"] == 19 / 20
    (late,) = result.utterances[0].findings("timing")
    assert (late.label, late.reference.text) == ("2,000 ms late", "cuea")


def test_turns_against_words_are_judged_where_both_state_a_time(timed):
    words = "m 1 1.9 .1 one\nm 1 2.0 .1 two\nm 1 2.9 .1 three\n"
    result = timed(words, "m 1 A 1 2 one two\nm 1 A 2 3 three\n", ("stm", "ctm"))
    assert (result["wer"].rate, result["timing"].rate) == (0, 900)
    assert result["timing"].figures["matched"] == 2


def test_times_are_estimated_only_where_no_cues_start_together(timed):
    figures = timed(srt([(2.5, "bbb ccc ddd")]), srt([(1, "aaa bbb ccc")]))["timing"].figures
    assert (figures["median"], figures["estimated"]) == (500, 1)


def test_without_times_or_matches_there_is_no_zero(timed):
    with pytest.raises(polywer.InputError, match=r"timing needs times .*hyp\.txt has none"):
        timed("cuea says hello\n", suffixes=("srt", "txt"))
    assert "no word" in timed(srt([(5, "other")]))["timing"].undefined


def test_a_small_steady_difference_is_found_though_no_one_cue_moves_the_median(tmp_path):
    cues = [(4 * at, " ".join(["word"] * 7) + f" n{'abcdefg'[at % 7]}") for at in range(120)]
    offsets = {"ref": [0], "near": [0, 0, 0.01], "far": [0.02, 0.03, 0.03, 0.03, 0.04]}
    for name, own in offsets.items():
        moved = ((start + own[at % len(own)], text) for at, (start, text) in enumerate(cues))
        (tmp_path / f"{name}.srt").write_text(srt(moved))
    paths = [tmp_path / f"{name}.srt" for name in offsets]
    far = polywer.compare(*paths, locale="en", metrics="timing").column()["far"]
    assert (far.rate, far.test.verdict) == (30, "worse")
