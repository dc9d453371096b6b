"""The order of rows and systems, other systems, batches and the interface never move a score."""

import random

import pytest

import polywer
from polywer import run
from polywer.inputs import transcript
from tests.input_files import delimited, json_lines, lines, write

SENTENCES = {
    "en": "The committee will meet again on Monday to discuss {} plans for the coming year.",
    "de": "Der Ausschuss wird am Montag wieder zusammenkommen, um über {} Pläne zu sprechen.",
    "zh": "委员会将在星期一再次开会，讨论明年的{}项计划和预算。",
}
# How a reference may be written, and how a system may write its answer to it.
LAYOUTS = {
    "ids": (".txt", lambda rows: lines(f"utt_{n} {text}" for n, text in rows)),
    "manifest": (".jsonl", lambda rows: json_lines({"id": n, "text": text} for n, text in rows)),
    "counter": (
        ".csv",
        lambda rows: delimited(
            [["id", "clip", "text"], *([at, f"{n}.wav", text] for at, (n, text) in enumerate(rows))]
        ),
    ),
    "lines": (".txt", lambda rows: lines(text for _, text in rows)),
    "labels": (".txt", lambda rows: lines(f"{('Ana', 'Ben')[n % 2]}: {text}" for n, text in rows)),
    "numbers": (".txt", lambda rows: lines(f"[{n + 1}] {text}" for n, text in rows)),
}
KEYED = ["ids", "manifest", "counter"]


def misheard(text, chance):
    if chance.random() < 0.1:
        return chance.choice(["Thank you for watching and see you in the next video.", "uh"])
    return "".join(letter for letter in text if chance.random() > 0.05)


def figures(result):
    return result.locale, [
        (name, score.errors, score.length) for name, score in result.scores.items()
    ]


@pytest.mark.parametrize("seed", range(36))
def test_a_systems_score_depends_on_its_own_pairs_alone(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    language, layout = chance.choice(list(SENTENCES)), list(LAYOUTS)[seed % len(LAYOUTS)]
    references = [SENTENCES[language].format(n * 7) for n in range(chance.randint(4, 24))]
    systems = {name: [misheard(text, chance) for text in references] for name in "ab"}
    systems["c"] = [SENTENCES["en"].format("some")] * len(references)
    expected = {name: figures(polywer.score(references, own)) for name, own in systems.items()}
    assert {locale for locale, _ in expected.values()} == {language}

    order = list(range(len(references)))
    for attempt in range(3):
        chance.shuffle(order)
        names = chance.sample(list(systems), chance.randint(1, 3))
        paths = []
        for name in ("reference", *names):
            own = layout
            if name != "reference" and layout in KEYED:
                own = chance.choice(["ids", layout]) if layout == "ids" else layout
                chance.shuffle(order)
            elif name != "reference":
                own = chance.choice(["lines", layout])
            suffix, written = LAYOUTS[own]
            rows = [(n, systems.get(name, references)[n]) for n in order]
            paths.append(write(tmp_path, f"{attempt}/{name}{suffix}", written(rows)))
        monkeypatch.setattr(run, "_BATCH_PAIRS", chance.choice([1, 5, 2048]))
        found = {result.system: figures(result) for result in polywer.score_files(*paths)}
        assert found == {name: expected[name] for name in names}


@pytest.mark.parametrize("step", [1, -1])
def test_references_in_two_languages_stop_in_any_order(tmp_path, step):
    texts = [SENTENCES["en"].format(n) for n in range(2100)]
    texts = [*texts, *(SENTENCES["zh"].format(n) for n in range(4000))][::step]
    path = write(tmp_path, "a.jsonl", json_lines({"ref": text, "hyp": text} for text in texts))
    with pytest.raises(polywer.InputError, match=r"several languages.* --locale"):
        polywer.score_files(path)
    with pytest.raises(polywer.InputError, match=r"several languages.* locale="):
        polywer.score(texts, texts)


def test_a_stray_row_does_not_choose_the_language():
    texts = [SENTENCES["en"].format(1), *[SENTENCES["de"].format(1)] * 99]
    assert polywer.score(texts, texts).locale == "de"


def test_a_column_that_only_late_rows_have_is_not_passed_over(tmp_path, monkeypatch):
    rows = [{"ref": "a", "hyp": "a"}] * 150 + [{"ref": "a", "hyp": "a", "lang": "de"}]
    path = write(tmp_path, "a.jsonl", json_lines(rows))
    assert [result.locale for result in polywer.score_files(path)] == ["und", "de"]
    monkeypatch.setattr(transcript, "_KEPT_IN_MEMORY", 0)
    with pytest.raises(polywer.InputError, match="line 151: 'lang' is in this row"):
        polywer.score_files(path)


def errors_and_length(*paths, **options):
    score = polywer.score_files(*paths, locale="en", **options)[0].primary
    return score.errors, score.length


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("kept", [0, 1 << 20])
def test_bytes_literals_are_decoded_wherever_they_stand(tmp_path, monkeypatch, step, kept):
    monkeypatch.setattr(transcript, "_KEPT_IN_MEMORY", kept)
    heard = (["good day"] * 300 + ["b'good day'"] * 20)[::step]
    table = write(tmp_path, "a.jsonl", json_lines({"ref": "good day", "hyp": h} for h in heard))
    sides = write(tmp_path, "r.txt", "good day\n" * 320), write(tmp_path, "h.txt", lines(heard))
    assert errors_and_length(table) == errors_and_length(*sides) == (0, 640)


def labelled_rows(plain, labelled):
    written = ["good day"] * plain + [f"{('Ana', 'Ben')[n % 2]}: good day" for n in range(labelled)]
    return [{"id": f"u_{n}", "ref": text, "hyp": "good day"} for n, text in enumerate(written)]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("labelled", [100, 900])
def test_labels_in_cells_are_left_out_wherever_they_stand(tmp_path, step, labelled):
    rows = labelled_rows(1100, labelled)[::step]
    table = write(tmp_path, "a.jsonl", json_lines(rows))
    sides = (
        write(tmp_path, f"{side}.txt", lines(f"{row['id']} {row[side]}" for row in rows))
        for side in ("ref", "hyp")
    )
    assert errors_and_length(table) == errors_and_length(*sides) == (0, 2 * len(rows))


def test_late_labels_in_a_large_file_are_not_scored_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr(transcript, "_KEPT_IN_MEMORY", 0)
    table = write(tmp_path, "a.jsonl", json_lines(labelled_rows(1100, 900)))
    with pytest.raises(polywer.InputError, match="--unspoken labels"):
        errors_and_length(table)
    assert errors_and_length(table, unspoken="labels") == (0, 4000)
