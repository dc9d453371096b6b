"""How well `semantic` agrees with listeners and clinicians, as shipped and cross-validated.

python -m tests.benchmarks.semantic
"""

from itertools import product

import numpy as np

import polywer
from polywer.measuring.pair_view import PairView
from polywer_plugins.metrics import semantic
from tests.benchmarks.timing import print_table
from tests.shared_data import DATA, rows

# The spelling weight, the critical cost and the length offset.
GRID = list(product([0.5, 1, 2, 4], [1, 1.5, 2, 3, 4], [0, 2, 5, 10, 20]))
FOLDS, REPEATS = 5, 20


def rates(locale, pairs):
    """Each pair's rate by each metric, and by `semantic` at each point of the grid."""
    scorer = polywer.Scorer(locale, metrics=["wer", "cer", "semantic"])
    result = scorer.score(*map(list, zip(*pairs, strict=True)))
    named = {name: np.array([each[name].rate for each in result.utterances]) for name in result}
    measured = scorer.measures["semantic"].observer.observe.measured
    batch, grid = result.kept_batches[0].batch("semantic"), []
    for view in (PairView(batch, index) for index in range(len(pairs))):
        pieces, length = list(measured(view)), len(view.reference.tokens)
        grid.append(
            [
                sum(semantic.piece_cost(*piece, spelling, critical) for piece in pieces)
                / (length + offset or 1)
                for spelling, critical, offset in GRID
            ]
        )
    return named, np.array(grid).T


def agreed(rates, votes):
    """Whether the lower rate has more votes, for each item. A tie counts as a miss."""
    return (rates[..., 1::2] - rates[..., ::2]) * (votes[:, 0] - votes[:, 1]) > 0


def auc(rates, significant):
    above = rates[..., significant, None] - rates[..., None, ~significant]
    return (np.sign(above).mean(axis=(-1, -2)) + 1) / 2


def cross_validated(agreements, unanimous, impacts, significant):
    """The three figures on held-out folds, with the grid's best point on the other folds."""
    rng, figures = np.random.default_rng(0), []
    for _ in range(REPEATS):
        vote_folds = rng.permutation(len(unanimous)) % FOLDS
        impact_folds = np.empty(len(significant), int)
        shuffled = rng.permutation(len(significant))
        by_label = shuffled[np.argsort(significant[shuffled], kind="stable")]
        impact_folds[by_label] = np.arange(len(significant)) % FOLDS
        for fold in range(FOLDS):

            def measure(items, errors):
                return np.array(
                    [
                        agreements[:, items & unanimous].mean(axis=1),
                        agreements[:, items].mean(axis=1),
                        auc(impacts[:, errors], significant[errors]),
                    ]
                )

            best = measure(vote_folds != fold, impact_folds != fold).sum(axis=0).argmax()
            figures.append(measure(vote_folds == fold, impact_folds == fold)[:, best])
    return np.mean(figures, axis=0)


def main():
    items = rows(DATA / "judgements/votes-fr.jsonl")
    errors = rows(DATA / "judgements/clinical-en.jsonl")
    votes = np.array([(item["votes_a"], item["votes_b"]) for item in items])
    unanimous, significant = votes.min(axis=1) == 0, np.array([e["impact"] == 2 for e in errors])
    french, french_grid = rates("fr", [(item["text"], item[key]) for item in items for key in "ab"])
    english, english_grid = rates("en", [(each["text"], each["pred_text"]) for each in errors])
    figures = {}
    for name in french:
        right = agreed(french[name], votes)
        figures[name] = right[unanimous].mean(), right.mean(), auc(english[name], significant)
    figures["semantic, cross-validated"] = cross_validated(
        agreed(french_grid, votes), unanimous, english_grid, significant
    )
    print_table(
        ["Metric", f"Unanimous ({unanimous.sum()})", f"All ({len(items)})", f"AUC ({len(errors)})"],
        [[name, f"{a:.1%}", f"{b:.1%}", f"{c:.3f}"] for name, (a, b, c) in figures.items()],
    )


if __name__ == "__main__":
    main()
