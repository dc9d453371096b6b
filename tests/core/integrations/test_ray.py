"""`map_batches` on a real Ray instance, which stays on this machine's loopback interface."""

import runpy
import tempfile
from pathlib import Path

import pytest

import polywer
from polywer.integrations import BatchScorer
from tests.core.integrations.corpus import rows

ray = pytest.importorskip("ray")
pa = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

LANGUAGES = ["en", "de", "ko"]


@pytest.fixture(scope="module", autouse=True)
def cluster():
    assert not ray._private.ray_constants.ENABLE_RAY_CLUSTER, "see conftest.py"
    # Not pytest's folder, whose path is too long for Ray's sockets.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        pytest.MonkeyPatch.context() as patch,
    ):
        # Even with reporting off, Ray asks the clouds' metadata addresses where it is running,
        # unless it finds this file.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        patch.setenv("HOME", home)
        ray.init(
            address="local",
            num_cpus=2,
            num_gpus=0,
            resources={"TPU": 0},
            include_dashboard=False,
            object_store_memory=200 << 20,
            _temp_dir=home,
        )
        try:
            yield
        finally:
            ray.shutdown()


def dataset(columns):
    table = pa.table(columns)
    return ray.data.from_arrow([table[:7], table[7:150], table[150:]])


@pytest.fixture(scope="module")
def by_row():
    return BatchScorer(locale_column="language")


@pytest.mark.parametrize("batch_format", ["default", "pyarrow", "pandas"])
def test_totals_equal_those_of_a_single_process(by_row, batch_format):
    given = rows(400, LANGUAGES)
    mapped = dataset(given).map_batches(by_row, batch_format=batch_format, batch_size=64)
    scored = mapped.take_all()
    assert sorted(row["id"] for row in scored) == given["id"]
    for language in LANGUAGES:
        own = [row for row in scored if row["language"] == language]
        sides = ([given[side][row["id"]] for row in own] for side in ("reference", "hypothesis"))
        for name, score in polywer.score(*sides, language).scores.items():
            assert {row[f"{name}_signature"] for row in own} == {score.signature}
            assert {
                key: sum(row[f"{name}_{key}"] for row in own) for key in score.sums
            } == score.sums


def test_the_manuals_example_keeps_the_close_rows(tmp_path):
    given = rows(200, LANGUAGES)
    table = pa.table(given).rename_columns(["id", "language", "text", "pseudo_label"])
    parquet.write_table(table, tmp_path / "all.parquet")
    example = runpy.run_path(Path(__file__).parents[3] / "docs/examples/filter_with_ray.py")
    example["keep_close"](str(tmp_path / "all.parquet"), str(tmp_path / "kept"))
    expected = [
        row["id"]
        for row in table.to_pylist()
        if polywer.cer(row["text"], row["pseudo_label"], row["language"]) <= 0.1
    ]
    assert 0 < len(expected) < 200
    assert sorted(parquet.read_table(tmp_path / "kept")["id"].to_pylist()) == expected


def test_a_worker_with_another_recipe_is_refused(tmp_path):
    groups = tmp_path / "groups.txt"
    groups.write_text("paid = payed\n")
    add_scores = BatchScorer("en", options={"equivalents.groups": groups})
    groups.write_text("paid = played\n")
    with pytest.raises(Exception, match="RecipeError: this worker has another recipe"):
        dataset(rows(200)).map_batches(add_scores).take_all()


def test_a_null_stops_the_job():
    given = rows(200)
    given["hypothesis"][3] = None
    with pytest.raises(Exception, match=r"InputError: batch\['hypothesis'\]\[3\] is"):
        dataset(given).map_batches(BatchScorer("en")).take_all()
