"""How often the same speech scores no errors, and different speech scores some.

python -m tests.benchmarks.quality [--misses] [LOCALE ...]
"""

import argparse

import polywer
from tests.shared_data import DATA, SHARED, rows


def scored(scorer, reference, hypothesis):
    result = scorer.score([reference], [hypothesis])
    pair = result.utterances[0]
    return result.primary.errors, f"{pair.reference} | {pair.hypothesis}"


def wrong_pairs(scorer, pairs):
    """A line for each case that is wrong, either way round unless it is marked `one_way`."""
    for row in pairs:
        sides = row["a"], row["b"]
        for reference, hypothesis in [sides] if row.get("one_way") else [sides, sides[::-1]]:
            errors, texts = scored(scorer, reference, hypothesis)
            if (errors == 0) != row["same"] or errors != row.get("errors", errors):
                verdict = "counted" if errors else "hidden"
                yield f"{row['kind']}, {verdict}: {reference} | {hypothesis}  ->  {texts}"
                break


def wrong_readings(scorer, readings):
    for row in readings:
        errors, texts = scored(scorer, row["spoken"], row["written"])
        if errors:
            yield f"{row['kind']}: {row['written']}  ->  {texts}"


def share(misses, total):
    right = total - len(misses)
    return f"{right}/{total} ({right / total:.1%})" if total else "-"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("locales", nargs="*", help="default: every locale in the data")
    parser.add_argument("--misses", action="store_true", help="list the rows that are wrong")
    options = parser.parse_args()
    pairs, readings = rows(SHARED / "cases" / "pairs.jsonl"), rows(DATA / "written-spoken.jsonl")
    line = "{:8}{:>18}{:>20}".format
    print(line("locale", "pairs", "written-spoken"))
    for locale in options.locales or sorted({row["locale"] for row in pairs + readings}):
        scorer = polywer.Scorer(locale)
        cases, said = (
            [row for row in kind if row["locale"] == locale] for kind in (pairs, readings)
        )
        bad_cases, bad_said = list(wrong_pairs(scorer, cases)), list(wrong_readings(scorer, said))
        print(line(locale, share(bad_cases, len(cases)), share(bad_said, len(said))))
        for miss in bad_cases + bad_said if options.misses else ():
            print("   ", miss)


if __name__ == "__main__":
    main()
