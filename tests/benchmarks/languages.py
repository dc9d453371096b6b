"""How well every language is covered: its number names, its news, its speed and its conformance.

Run it as `python -m tests.benchmarks.languages [PART ...] [-l TAG ...]`. All the parts take some
ten minutes, nearly all of it for conformance.
"""

import argparse
import re
from functools import partial

import polywer
from polywer import conformance
from polywer.locales.loading import load_locale
from tests.benchmarks.timing import best_time, print_table
from tests.locales.coverage import COVERAGE
from tests.shared_data import DATA

# The files whose names do not start with the code of what they hold.
NAMED_OTHERWISE = {
    "aze_ir": "azb",
    "bmw": "nb",
    "boy": "brx",
    "ckb_latin": "ckb-Latn",
    "eng_in": "en-IN",
    "fra_ch": "fr-CH",
    "kas": "ks-Deva",
    "pnb_in": "pa",
    "por_pt": "pt-PT",
    "wrz": "war",
}
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
FLEURS = """
    af am ar as ast az be bg bn bs ca ceb ckb cs cy da de el en es et fa ff fi fil fr ga gl gu ha he
    hi hr hu hy id ig is it ja jv ka kam kea kk km kn ko ky lb lg ln lo lt luo lv mi mk ml mn mr ms
    mt my nb ne nl nso ny oc om or pa pl ps pt ro ru sd sk sl sn so sr sv sw ta te tg th tr uk umb
    ur uz vi wo xh yo yue zh zu
"""


def has_words(tag):
    return COVERAGE[tag].level != "no numbers"


def files_by_locale(pattern, wanted):
    """(locale, path) for each data file in a language that has a locale."""
    for path in sorted(DATA.glob(pattern)):
        if path.stem != "codes":
            locale = load_locale(NAMED_OTHERWISE.get(path.stem, path.stem.partition("_")[0]))
            if not locale.is_fallback and locale.tag in wanted:
                yield locale.tag, path


def covered_files(pattern, wanted):
    return files_by_locale(pattern, set(filter(has_words, wanted)))


def sentences(path):
    return path.read_text("utf-8").splitlines()


def report(what, shares, target):
    misses = [(name, f"{share:.0%}") for name, share in shares.items() if share < target]
    print(f"{what}: {len(shares) - len(misses)} of {len(shares)} reach {target:.0%}")
    if misses:
        print_table(["miss", "share"], misses)


def count(wanted):
    languages = {tag.partition("-")[0] for tag in COVERAGE if has_words(tag)}
    lacking = [tag for tag in FLEURS.split() if tag not in languages]
    print(f"{len(languages)} languages have number words. Of FLEURS's 102, these lack them:")
    print(*lacking)


def names(wanted):
    shares = {}
    for tag, path in covered_files("number-names/*.tsv", wanted):
        rows = [line.split("\t") for line in sentences(path) if line.strip()]
        pairs = [(digits, name) for digits, listed in rows for name in listed.split(", ")]
        result = polywer.score(*map(list, zip(*pairs, strict=True)), locale=tag)
        shares[path.stem] = sum(not each.primary.errors for each in result.utterances) / len(pairs)
    report("attested names that match their digits", shares, 0.98)


def news(wanted):
    shares = {}
    for tag, path in covered_files("news/*.txt", wanted):
        say = polywer.Scorer(tag).normalize
        written = [text for text in sentences(path) if NUMBER.search(text)]
        left = sum(len(NUMBER.findall(say(text))) for text in written)
        shares[path.stem] = 1 - left / sum(len(NUMBER.findall(text)) for text in written)
    report("numbers in the news that get words", shares, 0.85)


def characters_a_second(tag, path):
    """With a word missing from each hypothesis, in a scorer that has read the language's data."""
    texts, scorer = sentences(path), polywer.Scorer(tag)

    def score(references):
        scorer.score(references, [re.sub(r" \S+", "", text, count=1) for text in references])

    score(texts[::2])
    return sum(map(len, texts[1::2])) / best_time(partial(score, texts[1::2]), runs=1)


def speed(wanted):
    english = characters_a_second("en", DATA / "news" / "eng-US.txt")
    files = covered_files("news/*.txt", set(wanted) - {"en"})
    shares = {path.stem: characters_a_second(tag, path) / english for tag, path in files}
    report("speed per character beside English's", shares, 1 / 3)


def conforms(wanted):
    texts = {tag: sentences(path) for tag, path in files_by_locale("news/*.txt", wanted)}
    failed = 0
    for tag in wanted:
        outcomes = conformance.check(tag, texts=texts.get(tag, ()))
        if failures := [str(outcome) for outcome in outcomes if outcome.problems]:
            print(tag, *failures, sep="\n", flush=True)
            failed += 1
    print(f"conformance: {len(wanted) - failed} of {len(wanted)} pass")


PARTS = {part.__name__: part for part in (count, names, news, speed, conforms)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("-l", "--locales", nargs="+", default=list(COVERAGE), metavar="TAG")
    arguments = parser.parse_args()
    for name in arguments.parts or PARTS:
        PARTS[name](arguments.locales)
