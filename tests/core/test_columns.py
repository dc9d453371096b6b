"""Data frames' columns are scored as they are."""

import warnings

import numpy as np
import pytest

import polywer

pa = pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

REFERENCES = ["It costs $25.", "", "café au lait", "It costs $25."]
HYPOTHESES = ["it costs twenty dollars", "well", "café au lait", ""]


def chunked(texts):
    return pa.chunked_array([texts[:1], [], texts[1:]], pa.string())


def null_among_the_values(texts):
    return pa.array(texts).dictionary_encode(null_encoding="encode")


COLUMNS = {
    "numpy objects": lambda texts: np.array(texts, object),
    "numpy masked": lambda texts: np.ma.array(list(map(str, texts)), mask=pd.isna(texts)),
    "numpy strings": lambda texts: np.array(texts, np.dtypes.StringDType(na_object=None)),
    "pandas": pd.Series,
    "pandas objects": lambda texts: pd.Series(texts, dtype=object),
    "pandas strings": lambda texts: pd.Series(texts, dtype="string"),
    "pandas categories": lambda texts: pd.Series(texts, dtype="category"),
    "pandas index": pd.Index,
    "pandas array": pd.array,
    "pandas over an arrow dictionary": lambda texts: pd.Series(
        pd.arrays.ArrowExtensionArray(chunked(texts).dictionary_encode())
    ),
    "polars": pl.Series,
    "polars categories": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "arrow": pa.array,
    "arrow slice": lambda texts: pa.array([None, *texts])[1:],
    "arrow large": lambda texts: pa.array(texts, pa.large_string()),
    "arrow view": lambda texts: pa.array(texts, pa.string_view()),
    "arrow chunks": chunked,
    "arrow dictionary": lambda texts: pa.array(texts).dictionary_encode(),
    "arrow dictionary in chunks": lambda texts: chunked(texts).dictionary_encode(),
    "arrow dictionary for each chunk": lambda texts: pa.chunked_array(
        [pa.array(part).dictionary_encode() for part in (texts[:2], texts[2:])]
    ),
    "arrow dictionary that encodes nulls": null_among_the_values,
    "arrow chunks that encode nulls": lambda texts: pa.chunked_array(
        [null_among_the_values(texts)]
    ),
}
scorer = polywer.Scorer("en")


@pytest.mark.parametrize("column", [*COLUMNS.values(), np.array], ids=[*COLUMNS, "numpy"])
def test_a_column_scores_as_its_list_does(column):
    result = scorer.score(column(REFERENCES), column(HYPOTHESES))
    assert result == scorer.score(REFERENCES, HYPOTHESES)
    assert [each.pair.reference for each in result.utterances] == REFERENCES


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_a_null_is_refused_by_its_place(column):
    with pytest.raises(polywer.InputError, match=r"hypotheses\[2\] is (None|nan|<NA>)"):
        scorer.score(REFERENCES, column(["a", "b", None, "d"]))


def test_a_null_in_pandas_is_also_named_by_its_label():
    with pytest.raises(polywer.InputError, match=r"references\[1\], labelled 70, is"):
        scorer.score(pd.Series(["a", None], index=[9, 70]), ["a", "b"])


@pytest.mark.parametrize("column", [np.array, pd.Series, pl.Series, pa.array])
@pytest.mark.parametrize("items", [[1, 2], [b"a", b"b"]])
def test_numbers_and_bytes_are_not_taken_for_text(column, items):
    with pytest.raises(polywer.InputError, match=r"references\[0\] is .* not a str"):
        scorer.score(column(items), ["1", "2"])


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch])
def test_a_whole_table_is_not_taken_for_a_column(table):
    with pytest.raises(polywer.InputError, match="one column"):
        scorer.score(table({"text": ["a"]}), ["text"])


def test_labels_are_not_taken_for_methods():
    column = pd.Series(["a", "b"], index=["columns", "to_pylist"])
    assert scorer.score(column, ["a", "c"])["wer"].rate == 0.5


def test_pandas_columns_pair_by_position_unless_their_labels_say_otherwise():
    references = pd.Series(["yes", "no"], index=["a", "b"])
    with pytest.raises(polywer.InputError, match="different orders"):
        scorer.score(references, references[::-1])
    with warnings.catch_warnings(action="error"):
        assert scorer.score(references, pd.Series(["yes", "no"]))["wer"].rate == 0
