import html
import json
import random
import re
from collections import namedtuple
from dataclasses import replace
from pathlib import Path

import pytest

import polywer
from polywer.cli import main
from polywer.comparison.model import Cell, Interval
from polywer.output.html.charts import Axis, rate_axis

Passage = namedtuple("Passage", "name recording place time reference labels audio versions")
Version = namedtuple("Version", "results hypothesis errors length marks forgiven findings flags")


def inside(page, start):
    tag = start.split()[0]
    return re.search(rf"(?s)<{start}[^>]*>(.*?)</{tag}>", page)[1]


def data_of(page):
    return json.loads(inside(page, 'script type="application/json"'))


def passages_of(subject):
    passages = [Passage(*each) for each in data_of(subject.to_html())["passages"]]
    return [each._replace(versions=[Version(*own) for own in each.versions]) for each in passages]


@pytest.fixture
def files(tmp_path, monkeypatch):
    folder = tmp_path / "private-folder"
    folder.mkdir()
    (folder / "ref.txt").write_text("It costs $25.\nWe did not go.\n")
    (folder / "one.txt").write_text("it costs twenty five dollars\nwe did go\n")
    (folder / "two.txt").write_text("it cost twenty five dollars\nwe go\n")
    monkeypatch.chdir(tmp_path)
    return [str(folder / f"{name}.txt") for name in ("ref", "one", "two")]


def written(*arguments):
    assert main([*arguments, "-l", "en", "--html", "out.html"]) == 0
    return Path("out.html").read_text("utf-8")


def test_score_opens_on_the_rate_and_what_it_means(files):
    page = written("score", *files[:2])
    assert inside(page, "h1") == "The word error rate is 11.11%"
    assert "about one error in every 9 words: 1 error in 9 words" in inside(page, 'p class="lead"')


def test_compare_names_the_best_and_does_not_overclaim(files):
    page = written("compare", *files)
    assert inside(page, "h1") == "one has the lowest word error rate: 11.11%"
    assert "too little data to test" in inside(page, 'p class="lead"')


def test_one_core_writes_the_same_page_as_two(files):
    assert written("score", *files, "-j", "1") == written("score", *files)


def test_the_recipe_on_the_page_scores_the_same(files, tmp_path, capsys):
    page = written("score", *files[:2], "--set", "fillers.mode=keep", "--json")
    first = json.loads(capsys.readouterr().out)["scores"]
    (tmp_path / "recipe.json").write_text(html.unescape(inside(page, 'pre id="recipes"')))
    assert main(["score", *files[:2], "--recipe", "recipe.json", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == first


def test_folders_and_other_columns_stay_out_of_the_page(files, tmp_path):
    table = tmp_path / "private-folder/rows.csv"
    table.write_text("id,reference,hypothesis,email\na,red fox,red box,ann@example.org\n")
    assert "private-folder" not in written("compare", *files)
    page = written("score", str(table))
    assert "rows.csv" in page
    assert "private-folder" not in page
    assert "ann@example.org" not in page


def test_the_files_of_a_folder_are_recordings_named_without_the_folder(tmp_path):
    for side, word in ("said", "fox"), ("heard", "box"):
        (tmp_path / side).mkdir()
        for name in "abcde":
            rows = f"id,text\n{name}1,red {word}\n{name}2,blue sky\n"
            (tmp_path / side / f"{name}.csv").write_text(rows)
    page = polywer.score_files(tmp_path / "said", tmp_path / "heard", locale="en").to_html()
    assert {Passage(*each).recording for each in data_of(page)["passages"]} == {
        f"{name}.csv" for name in "abcde"
    }
    assert "id=a.csv" in page
    assert tmp_path.name not in page


def test_a_note_names_an_input_without_its_folder(files):
    report = polywer.score_files(*files, locale="en")
    report = replace(report, notes=[f"{files[0]}: some words were not scored."])
    assert "<li>ref.txt: some words were not scored.</li>" in report.to_html()


@pytest.mark.parametrize("command", ["score", "compare"])
def test_an_input_is_never_written_over(files, command, capsys):
    assert main([command, *files, "-l", "en", "--html", files[1]]) == 2
    assert "is an input of this run" in capsys.readouterr().err
    with pytest.raises(polywer.InputError, match="is an input"):
        polywer.score_files(*files, locale="en").to_html(files[0])


def test_a_result_without_its_utterances_says_what_to_do():
    with pytest.raises(polywer.PolywerError, match="utterances=True"):
        polywer.Scorer("en").score("a", "b", utterances=False).to_html()


def test_results_on_different_references_are_shown_but_not_ranked():
    scorer = polywer.Scorer("en")
    results = [scorer.score("a b", "a c", system="x"), scorer.score("d e", "d e", system="y")]
    page = polywer.Report(results).to_html()
    assert inside(page, "h1") == "2 systems in 1 language"
    assert "have different references" in page


def test_an_undefined_rate_says_so_and_why():
    with pytest.warns(polywer.PolywerWarning):
        page = polywer.score("no figures", "no fingers", locale="en", metrics="numbers").to_html()
    assert "No numbers were found" in inside(page, 'p class="lead"')
    assert inside(page, "h1") == "The number error rate is undefined"
    assert "nan" not in re.findall(r"\w+", inside(page, "main").lower())


@pytest.mark.parametrize("sides", [("", ""), ("", "um"), ("", "words"), ("words", ""), ("?", "!")])
def test_empty_texts_make_a_page(sides):
    (passage,) = passages_of(polywer.score(*sides, locale="en"))
    assert passage.versions[0].hypothesis == sides[1]


@pytest.mark.parametrize("metric", ["wer", "cer"])
def test_the_passages_of_a_document_hold_all_its_text_and_all_its_errors(metric):
    draw = random.Random(2)
    words = ["The", "team", "paid", "$25.", "um,", "“Lisbon”", "isn't", "125", "北京。", "far"]
    said = draw.choices(words, k=2000)
    heard = [draw.choice([*words, ""]) if draw.random() < 0.2 else word for word in said]
    reference, hypothesis = " ".join(said), " ".join(heard[:900] + heard[1200:])
    result = polywer.score(reference, hypothesis, locale="en", metrics=metric)
    passages, score = passages_of(result), result.primary
    versions = [passage.versions[0] for passage in passages]
    assert "".join(passage.reference for passage in passages) == reference
    assert "".join(version.hypothesis for version in versions) == hypothesis
    assert max(len(passage.reference) for passage in passages) < 800
    assert sum(version.errors for version in versions) == score.errors
    assert sum(version.length for version in versions) == score.length
    assert all(bool(version.marks) == bool(version.errors) for version in versions)
    marked = [each.hypothesis[mark[3] : mark[4]] for each in versions for mark in each.forgiven]
    forgiven = [each.hypothesis.text for each in result.utterances[0].forgiven()]
    assert " ".join(marked).split() == " ".join(forgiven).split() != []


def test_neighbouring_words_that_one_step_forgave_share_a_mark():
    (passage,) = passages_of(polywer.score("GO HOME NOW", "go home later", locale="en"))
    assert passage.versions[0].forgiven == [["case", 0, 7, 0, 7]]


@pytest.mark.parametrize("repeats", [1, 20])
def test_a_meeting_of_any_length_is_cut_where_the_speaker_changes(repeats):
    turns = [polywer.Segment("so it goes " * repeats + "on", speaker=name) for name in "ABAB"]
    text = "\n".join(turn.text for turn in turns)
    pair = polywer.Pair(text, text.replace("\n", " "), reference_segments=turns)
    passages = passages_of(polywer.Scorer("en").score_pairs([pair]))
    assert [passage.labels for passage in passages] == [["A"], ["B"], ["A"], ["B"]]
    assert {passage.reference.strip() for passage in passages} == {turns[0].text}


def test_a_long_invention_stays_with_its_reference():
    result = polywer.score("Thank you.", "Thank you. " + "And so on. " * 200, locale="en")
    (passage,) = passages_of(result)
    assert (passage.versions[0].errors, passage.versions[0].length) == (600, 2)


def test_hallucinations_with_the_same_label_are_each_counted():
    said = "We begin. Results were good. Costs were low. We end."
    heard = said.replace(". ", ". Please like and subscribe today. ")
    page = polywer.score(said, heard, locale="en").to_html()
    assert 'Likely hallucinations <span class="total">3</span>' in page


def test_the_commonest_errors_come_before_normalization_and_terms_are_explained(files):
    page = written("score", *files[:2])
    assert page.index("Most often left out") < page.index("What normalization forgave")
    assert all(term in inside(page, 'dl class="terms"') for term in ("hypothesis", "blocks"))


def test_an_outlier_does_not_stretch_an_axis():
    rates = 0.04, 0.05, 0.07, 0.09, 2.4
    cells = [Cell("x", rate, interval=Interval(rate / 2, rate * 1.2)) for rate in rates]
    cells[2].interval = Interval(0.03, 6.0)
    assert 0.09 <= rate_axis(cells).ticks[-1] < 0.5


def test_audio_is_found_by_column_or_by_name_and_linked_from_the_page(tmp_path):
    for name in ("clips/a #1.wav", "other/deep/u2.mp3", "out/keep"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    table, page = tmp_path / "rows.csv", tmp_path / "out/report.html"
    table.write_text(
        "id,audio_filepath,reference,hypothesis\n"
        "u1,clips/a #1.wav,red fox,red box\nu2,https://example.org/b.wav,blue sky,blue pie\n"
    )
    report = polywer.score_files(table, locale="en")
    assert data_of(report.to_html(page))["audio"] == ["../clips/a%20%231.wav"]
    assert "no audio was found for 1 of the transcripts" in page.read_text("utf-8")
    both = data_of(report.to_html(page, audio=tmp_path / "other"))["audio"]
    assert both == ["../clips/a%20%231.wav", "../other/deep/u2.mp3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--audio", "."], "Give --html FILE too"),
        (["--html", "a.html", "--audio", "absent"], "absent is not a folder"),
        (["--html", "a.html", "--audio", "."], "has no audio file for any transcript"),
    ],
)
def test_audio_that_cannot_be_used_is_refused(files, capsys, options, message):
    assert main(["score", *files[:2], "-l", "en", *options]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("values", [[0], [0.031], [0.2], [7.3, None], [-0.4, 0.9], [3e-7]])
def test_an_axis_holds_zero_and_every_value(values):
    ticks = Axis.over(values).ticks
    assert 0 in ticks
    assert 2 <= len(ticks) <= 6
    assert all(ticks[0] <= value <= ticks[-1] + 1e-12 for value in values if value is not None)


def test_many_test_sets_get_a_row_each_with_their_means_and_runaways():
    languages = ["zh-CN", "zh-TW", "de", "en", "es", "fr"]
    rows = [(dataset, tag) for dataset in ("read", "calls") for tag in languages for _ in range(5)]
    columns = dict(zip(("dataset", "language"), zip(*rows, strict=True), strict=True))
    systems = {"steady": ["a x"] * 60, "looping": ["a b " * 9] + ["a b"] * 59}
    page = polywer.compare(["a b"] * 60, systems, columns=columns, profile="basic").to_html()
    assert 'aria-label="Systems by data set"' in page
    assert 'class="scroll tall"' in page
    assert "zh-TW (calls)</a>" in page
    assert page.count('<tr class="mean">') == len(languages)
    assert "0.00% (1)" in page


def test_turns_of_words_without_spaces_are_cut_where_the_speaker_changes():
    turns = {"a": ["今天", "天气", "很好"], "b": ["我们", "出去"], "c": ["好的"]}
    segments = [
        polywer.Segment(word, speaker=speaker, attached=at > 0)
        for speaker, words in turns.items()
        for at, word in enumerate(words)
    ]
    text = "今天天气很好\n我们出去\n好的"
    pair = polywer.Pair(text, "今天天气很好我们出来好的", reference_segments=segments)
    passages = passages_of(polywer.Scorer("zh", "basic", "cer").score_pairs([pair]))
    assert [each.reference.strip() for each in passages] == text.split()
    assert [each.versions[0].errors for each in passages] == [0, 1, 0]
