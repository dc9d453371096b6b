import math
import pickle
from types import MappingProxyType

import numpy as np
import pytest

import polywer
from polywer.integrations import BatchScorer, scorers
from polywer.locales import tags as locale_tags
from polywer.scoring.scores import COUNTS
from tests.core.integrations.corpus import WORDS, rows

pa = pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
pytestmark = pytest.mark.filterwarnings("ignore:pjt has no locale")

FORMATS = {
    "table": pa.table,
    "record batch": pa.record_batch,
    "pandas": lambda columns: pd.DataFrame(columns, index=columns["id"][::-1]),
    "polars": pl.DataFrame,
    "lists": dict,
    "arrays": lambda columns: {name: np.array(each) for name, each in columns.items()},
}


@pytest.fixture(scope="module")
def by_row():
    return BatchScorer(locale_column="language")


@pytest.fixture
def sent_to_a_new_worker(monkeypatch):
    def send(add_scores):
        monkeypatch.setattr(scorers, "_kept", {})
        return pickle.loads(pickle.dumps(add_scores))

    return send


def one_row(language="en", reference="a b", hypothesis="a c"):
    return {"language": [language], "reference": [reference], "hypothesis": [hypothesis]}


@pytest.mark.parametrize("make", FORMATS.values(), ids=FORMATS)
def test_each_row_gets_the_scores_of_its_own_locale(by_row, make):
    given = rows(40, list(WORDS))
    batch = make(given)
    scored = by_row(batch)
    assert type(scored) is type(batch)
    assert pa.table(batch).to_pydict().keys() - {"__index_level_0__"} == given.keys()
    table = pa.table(scored)
    assert table.select(list(given)).to_pydict() == given
    for row in table.to_pylist():
        result = polywer.score(row["reference"], row["hypothesis"], row["language"])
        for name, score in result.scores.items():
            assert (row[name], row[f"{name}_signature"]) == (score.rate, score.signature)
            assert all(row[f"{name}_{count}"] == getattr(score, count) for count in COUNTS)


@pytest.mark.parametrize("metric", ["wil", "ser", "numbers", "negations", "weighted"])
def test_other_metrics_give_their_rates_and_sums(metric):
    given = rows(30)
    scored = BatchScorer("en", metrics=metric)(given)
    result = polywer.score(given["reference"], given["hypothesis"], "en", metrics=metric)
    np.testing.assert_equal(scored[metric], [each[metric].rate for each in result.utterances])
    sums = {name: value for name, value in result[metric].sums.items() if ":" not in name}
    assert sums
    assert {name: scored[f"{metric}_{name}"].sum() for name in sums} == pytest.approx(sums)


def test_a_metric_that_the_locale_cannot_measure_is_nan_and_not_zero():
    scored = BatchScorer("pjt", metrics="negations")(one_row())
    assert math.isnan(scored["negations"][0])
    assert math.isnan(scored["negations_errors"][0])


@pytest.mark.parametrize("make", [pa.table, pl.DataFrame])
def test_every_batch_has_one_schema_even_an_empty_one(by_row, make):
    batch = make(rows(9, ["en", "ko"]))
    assert by_row(batch[:0]).schema == by_row(batch[:1]).schema == by_row(batch).schema
    assert pa.table(by_row(batch)).schema.field("wer_errors").type == pa.int64()


def test_several_cores_give_the_same_rows(monkeypatch):
    monkeypatch.setattr("polywer.scoring.workers.WORTH_SHARING", 100)
    table = pa.table(rows(500))
    assert BatchScorer("en", workers=2)(table) == BatchScorer("en")(table)


def test_any_mapping_is_a_batch():
    assert BatchScorer("en")(MappingProxyType(one_row()))["wer"] == [0.5]


def test_columns_can_be_named_and_none_is_overwritten():
    batch = {"text": ["a b"], "guess": ["a"], "wer": [7]}
    names = {"reference": "text", "hypothesis": "guess"}
    with pytest.raises(polywer.InputError, match="'wer' already"):
        BatchScorer("en", **names)(batch)
    scored = BatchScorer("en", **names, prefix="new_")(batch)
    assert (scored["wer"], scored["new_wer"]) == ([7], [0.5])


@pytest.mark.parametrize("make", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize("column", ["reference", "hypothesis", "language"])
def test_a_null_is_refused_by_its_column_and_row(by_row, make, column):
    given = rows(5)
    given[column][3] = None
    with pytest.raises(polywer.InputError, match=rf"batch\['{column}'\]\[3\]"):
        by_row(make(given))


@pytest.mark.parametrize("cell", ["", "auto", "xx-nonsense!", "./en"])
def test_a_cell_that_is_no_language_is_refused(by_row, cell):
    with pytest.raises(polywer.InputError, match=r"\[0\] is .* not a language tag"):
        by_row(one_row(cell))


@pytest.mark.parametrize("cell", ["en_US", "EN", "English", " en"])
def test_a_language_may_be_written_as_in_a_file(by_row, cell):
    assert by_row(one_row(cell))["wer_signature"][0].startswith("wer|en|")


@pytest.mark.parametrize(
    ("batch", "message"),
    [
        ({"references": ["a"], "hypothesis": ["a"]}, "Did you mean 'references'"),
        ({"reference": "a", "hypothesis": "a"}, "batched=True"),
        (one_row() | {"hypothesis": []}, "1 items"),
        (one_row() | {"language": []}, "0 items"),
        ([("a", "a")], "not a list"),
    ],
)
def test_a_malformed_batch_is_refused(by_row, batch, message):
    with pytest.raises(polywer.InputError, match=message):
        by_row(batch)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"locale": "en", "locale_column": "language"},
        {"locale": "en", "hypothesis": "reference"},
        {"locale_column": "language", "metrics": "wre"},
        {"locale": "en", "workers": 0},
    ],
)
def test_wrong_settings_are_refused_before_any_batch(settings):
    with pytest.raises(polywer.SettingsError):
        BatchScorer(**settings)


def test_a_process_builds_each_scorer_once(by_row, sent_to_a_new_worker, monkeypatch):
    built = []
    monkeypatch.setattr(
        scorers, "Scorer", lambda tag, *rest: built.append(tag) or polywer.Scorer(tag, *rest)
    )
    task = sent_to_a_new_worker(by_row)
    for _ in range(3):
        pickle.loads(pickle.dumps(task))(rows(20, ["en", "de", "pjt"]))
    assert sorted(built) == ["de", "en", "pjt", "und"]


@pytest.mark.parametrize("locale", [{"locale": "en"}, {"locale_column": "language"}])
def test_a_worker_with_another_file_is_refused(locale, tmp_path, sent_to_a_new_worker):
    groups = tmp_path / "groups.txt"
    groups.write_text("b = c\n")
    add_scores = BatchScorer(**locale, options={"equivalents.groups": groups})
    assert sent_to_a_new_worker(add_scores)(one_row())["wer"] == [0]
    groups.write_text("b = d\n")
    for language in "en", "pjt":
        with pytest.raises(polywer.RecipeError, match="this worker has another recipe"):
            sent_to_a_new_worker(add_scores)(one_row(language))


def test_a_kept_scorer_does_not_outlive_a_change_to_its_file(tmp_path):
    groups = tmp_path / "groups.txt"
    for group, rate in ("b = c", 0), ("b = d", 0.5):
        groups.write_text(group)
        assert BatchScorer("en", options={"equivalents.groups": groups})(one_row())["wer"] == [rate]


def test_only_the_locales_of_the_rows_are_built(monkeypatch):
    monkeypatch.setattr(scorers, "_kept", {})
    BatchScorer(locale_column="language")(one_row("en"))
    assert {locale for locale, *_ in scorers._kept} == {"und", "en"}


def test_a_file_that_changes_before_a_locale_is_first_met_is_refused(tmp_path):
    groups = tmp_path / "groups.txt"
    groups.write_text("b = c\n")
    add_scores = BatchScorer(locale_column="language", options={"equivalents.groups": groups})
    groups.write_text("b = d\n")
    with pytest.raises(polywer.RecipeError, match="another recipe"):
        add_scores(one_row("fr"))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"releases": {"num2words": "0.1"}}, "release of num2words"), ({"locale_files": ""}, "files")],
)
def test_a_worker_with_another_installation_is_refused(change, message, monkeypatch):
    elsewhere = scorers.installation()._replace(**change)
    monkeypatch.setattr(scorers, "installation", lambda: elsewhere)
    monkeypatch.setattr(scorers, "_kept", {})
    with pytest.raises(polywer.RecipeError, match=message):
        BatchScorer(locale_column="language")(one_row("en"))


def test_an_option_may_be_one_that_only_some_locales_take():
    row = {"reference": ["明日"], "hypothesis": ["あした"], "language": ["ja"]}
    assert BatchScorer(locale_column="language")(row)["cer"][0] == 0
    assert BatchScorer(locale_column="language", options={"kana.match": False})(row)["cer"][0] > 0


def test_a_worker_that_lacks_a_locale_is_refused(by_row, monkeypatch):
    fewer = [tag for tag in locale_tags.tags() if tag != "en-GB"]
    monkeypatch.setattr(locale_tags, "tags", lambda: fewer)
    with pytest.raises(polywer.RecipeError, match="only one has en-GB"):
        by_row(one_row())


@pytest.mark.filterwarnings("error")
def test_only_the_languages_of_the_rows_are_warned_of():
    scorer = BatchScorer(locale_column="language")
    rows = {"reference": ["a"], "hypothesis": ["a"]}
    assert list(scorer(rows | {"language": ["en"]})["wer"]) == [0]
    with pytest.warns(polywer.PolywerWarning, match="pjt has no locale"):
        scorer(rows | {"language": ["pjt"]})
