"""Keeps the pseudo-labels that agree with a second transcript."""

import ray
from ray.data.expressions import col

from polywer.integrations import BatchScorer


def keep_close(source, destination, most=0.1):
    add_scores = BatchScorer(reference="text", hypothesis="pseudo_label", locale_column="language")
    rows = ray.data.read_parquet(source).map_batches(add_scores, batch_format="pyarrow")
    rows.filter(expr=col("cer") <= most).write_parquet(destination)
