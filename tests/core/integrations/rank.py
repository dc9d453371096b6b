"""One of two `torch.distributed` processes. It prints what each scenario gave, as JSON."""

import json
import sys
from datetime import timedelta

import torch.distributed

import polywer
from polywer.integrations.torchmetrics import ErrorRate
from tests.core.integrations.corpus import pairs

REFERENCES, HYPOTHESES = pairs(60)


def fed(metric, shard):
    for start in shard[::8]:
        rows = slice(start, min(start + 8, shard.stop))
        # Calling the metric also adds to its total, but by another way than `update`.
        (metric if start % 16 else metric.update)(HYPOTHESES[rows], REFERENCES[rows])
    return metric


def outcome(metric):
    try:
        score = metric.result().primary
        return {"rate": metric.compute().item(), "sums": score.sums, "pairs": score.utterances}
    except polywer.RecipeError as error:
        return str(error)


def refusal(metric):
    try:
        return metric.compute().item()
    except polywer.RecipeError as error:
        metric.reset()
        return str(error)


def scenarios(rank):
    uneven = [range(49), range(49, 60)][rank]
    lopsided = [range(60), range(0)][rank]
    profile = ["standard", "basic"][rank]
    yield "another recipe", refusal(fed(ErrorRate("en", profile), uneven))
    yield "another recipe, idle", refusal(fed(ErrorRate("en", profile), lopsided))
    yield "uneven", outcome(fed(ErrorRate("en"), uneven))
    yield "empty shard", outcome(fed(ErrorRate("en"), lopsided))
    yield "sparse sums", outcome(fed(ErrorRate("en", metric="numbers"), uneven))
    metric = fed(ErrorRate("en"), [range(20), range(49, 60)][rank])
    metric.compute()
    yield "computed midway", outcome(fed(metric, [range(20, 49), range(0)][rank]))
    metric.reset()
    yield "next epoch", outcome(fed(metric, lopsided))


if __name__ == "__main__":
    rank, meeting_place = int(sys.argv[1]), sys.argv[2]
    torch.distributed.init_process_group(
        "gloo", meeting_place, timedelta(seconds=120), world_size=2, rank=rank
    )
    outcomes = dict(scenarios(rank))
    torch.distributed.destroy_process_group()
    print(json.dumps(outcomes))
