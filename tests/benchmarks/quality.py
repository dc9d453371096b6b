"""How often the same speech scores no errors, and different speech scores some.

    python -m tests.benchmarks.quality [--misses] [LOCALE ...]

Every fourth row of written-spoken.jsonl is held back: its rate is shown, and never its text.
"""

import argparse

import polywer
from tests.shared_data import DATA, SHARED, rows


def scored(scorer, reference, hypothesis):
    result = scorer.score([reference], [hypothesis])
    pair = result.utterances[0]
    return result.primary.errors, f"{pair.reference} | {pair.hypothesis}"


def wrong_pairs(scorer, pairs):
    """A line for each case that is wrong either way round."""
    for row in pairs:
        for reference, hypothesis in (row["a"], row["b"]), (row["b"], row["a"]):
            errors, texts = scored(scorer, reference, hypothesis)
            if (errors == 0) != row["same"]:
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
    sets = pairs, [row for number, row in enumerate(readings) if number % 4], readings[::4]
    line = "{:8}{:>18}{:>20}{:>20}{:>20}".format
    print(line("locale", "pairs", "written-spoken", "worked on", "held back"))
    for locale in options.locales or sorted({row["locale"] for row in pairs + readings}):
        scorer = polywer.Scorer(locale)
        cases, worked, held = ([row for row in kind if row["locale"] == locale] for kind in sets)
        bad_cases = list(wrong_pairs(scorer, cases))
        bad_worked, bad_held = (list(wrong_readings(scorer, kind)) for kind in (worked, held))
        shares = (
            share(bad_cases, len(cases)),
            share(bad_worked + bad_held, len(worked + held)),
            share(bad_worked, len(worked)),
            share(bad_held, len(held)),
        )
        print(line(locale, *shares))
        for miss in bad_cases + bad_worked if options.misses else ():
            print("   ", miss)


if __name__ == "__main__":
    main()
