"""WER on MGB-3 against each of its four references, and against all of them.

python -m tests.benchmarks.references
"""

import sys

import polywer
from tests import shared_data

# In Buckwalter's letters: the forms of alef, ta marbuta and alef maqsura.
FOLDED = str.maketrans("><|pY", "AAAhy")


def texts(name):
    lines = (shared_data.DATA / "mgb3" / f"{name}.txt").read_text("utf-8").splitlines()
    return {key: text.translate(FOLDED) for key, _, text in (line.partition(" ") for line in lines)}


def main():
    if not shared_data.DATA.is_dir():
        sys.exit("This benchmark needs the real transcripts: set POLYWER_SHARED.")
    heard, files = texts("hypothesis"), [texts(f"reference-{number}") for number in range(1, 5)]
    ids = [key for key in heard if all(key in file for file in files)]
    hypotheses = [heard[key] for key in ids]
    scorer = polywer.Scorer("und", "none", "wer")
    alone = [scorer.score([file[key] for key in ids], hypotheses) for file in files]
    together = scorer.score([[file[key] for file in files] for key in ids], hypotheses).primary
    by_utterance = zip(*(result.utterances for result in alone), strict=True)
    fewest = sum(min(each.primary.errors for each in own) for own in by_utterance)
    print(f"{len(ids):,} utterances")
    print("each alone:", ", ".join(result.primary.written for result in alone))
    print(f"the best single one of each utterance: {fewest / together.length:.2%}")
    print(f"all four: {together.written} (published MR-WER: 56.66%)")


if __name__ == "__main__":
    main()
