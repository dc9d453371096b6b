"""The fast engine, and the step-by-step trace that must agree with it."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from polywer import Scorer
from polywer.components.registry import registry
from polywer.normalize.chain import Chain
from polywer.normalize.rules import (
    Characters,
    EditAt,
    Edits,
    FirstOf,
    Pattern,
    Readings,
    Text,
    Unspaced,
    Words,
)
from polywer.normalize.trace import trace, trace_pair
from tests.shared_data import fleurs, needs_data

PIECES = [
    *"aZé1 90.,-'’$%()[]:/&@\t\n\u00a0\u200b\u0301\ud800\x00二个ｶﾞๆ한İ²😀",
    *["  ", " ", " ", "um", "Dr.", "he's", "2024", "May ", " km", "[laughter]", "U.S.", "pm"],
]


def chain_of(*rules):
    return Chain([(f"step{n}", rule) for n, rule in enumerate(rules)], True, lambda _, error: error)


def random_texts(seed, how_many):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randrange(14))) for _ in range(how_many)]


def assert_trace_agrees(chain, references, hypotheses):
    for raws, *texts in zip(
        zip(references, hypotheses, strict=True),
        *chain.prepare(references, hypotheses),
        strict=True,
    ):
        for raw, text, traced in zip(raws, texts, trace_pair(chain, *raws), strict=True):
            assert traced.text == text, raws
            assert len(traced.starts) == len(traced.ends) == len(text)
            spans = zip(traced.starts, traced.ends, strict=True)
            assert all(0 <= start <= end <= len(raw) for start, end in spans), raws


@pytest.mark.parametrize("locale", registry().names("locale"))
def test_the_trace_gives_the_text_that_is_scored(locale):
    chain = Scorer(locale, metrics="cer", options={"brackets.mode": "optional"}).pipeline.chain
    assert_trace_agrees(chain, random_texts(1, 150), random_texts(2, 150))


@needs_data
@pytest.mark.parametrize("locale", ["en", "zh", "ko"])
def test_the_trace_gives_the_text_that_is_scored_on_real_pairs(locale):
    references, hypotheses = map(list, zip(*fleurs(locale)[:200], strict=True))
    assert_trace_agrees(Scorer(locale, metrics="cer").pipeline.chain, references, hypotheses)


def test_each_character_knows_its_source():
    chain = chain_of(
        Text(lambda text: text.replace("ph", "f")),
        Pattern(r"\d+", lambda match: (Readings("Ten"), " "), starts=r"\d"),
        Characters(str.lower, r"\p{Lu}"),
    )
    raw = "  10km  Graph"
    traced = trace(chain, raw)
    assert traced.text == "ten km graf"
    assert [raw[slice(*traced.source(*span))] for span in [(0, 3), (4, 6), (7, 11)]] == [
        "10",
        "km",
        "Graph",
    ]


def test_a_word_that_comes_again_has_its_own_sources_and_changes():
    chain = chain_of(Pattern("&", "and", starts="&"), Characters({"ß": "ss"}))
    traced = trace(chain, "aß & aß")
    assert traced.text == "ass and ass"
    assert list(traced.starts) == [0, 1, 1, 2, 3, 3, 3, 4, 5, 6, 6]
    changes = [(each.step, each.start, each.end, each.after) for each in traced.changes]
    assert changes == [("step0", 3, 4, "and"), ("step1", 1, 2, "ss"), ("step1", 6, 7, "ss")]


def test_a_pattern_is_tried_only_at_its_triggers_and_sees_its_context():
    chain = chain_of(Pattern(r"(?<=Elm )\w+", "drive", words=["dr"]))
    assert (
        chain.normalize("Elm Dr Elm DR Elm Drs Elm St Dr")
        == "Elm drive Elm drive Elm Drs Elm St Dr"
    )


def test_the_first_pattern_that_does_not_decline_wins():
    odd = Pattern(r"\d", lambda match: "odd" if int(match[0]) % 2 else None, starts=r"\d")
    assert chain_of(FirstOf([odd, Pattern(r"\d", "even")])).normalize("1 2") == "odd even"


@pytest.mark.parametrize(
    ("pattern", "expected"), [(r"\[[^\]]*\]", "_"), (r"\[(?=.*\])", f"_{'x' * 900}]")]
)
def test_a_pattern_may_need_text_that_is_far_off(pattern, expected):
    assert chain_of(Pattern(pattern, "_", r"\[")).normalize(f"[{'x' * 900}]") == expected


def test_a_bracket_after_a_set_operator_is_a_member():
    assert chain_of(Pattern("[a--]]b", "_")).normalize("ab ]b") == "_ ]b"


@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_class_of_characters_may_hold_tabs_and_line_ends(in_bulk):
    def marked(lines):
        return "_" if lines == "\n" else lines.replace("\t", "_").upper()

    chain = chain_of(Characters(marked, r"[a\t\n]", in_bulk))
    assert chain.normalize("a\tb\na") == "A_b_A"


def test_a_match_may_be_longer_than_a_pattern_first_sees():
    chain = chain_of(Pattern(r"\d+", lambda match: str(len(match[0])), starts=r"\d"))
    assert chain.normalize("7" * 5000 + " x") == "5000 x"


def test_spaces_go_beside_unspaced_characters_even_across_spans():
    chain = chain_of(Words({"3": Readings("三")}), Unspaced(r"\p{Han}"))
    assert chain.normalize(" 用 3 个 big apple ") == "用三个big apple"


def test_more_distinct_words_than_the_cache_holds_are_all_normalized():
    text = " ".join(f"W{n:x}" for n in range(150_000))
    chain = chain_of(Words(str.lower))
    assert chain.normalize(text) == chain.normalize(text) == text.lower()


def test_threads_that_share_a_cold_scorer_agree_with_one_thread():
    references, hypotheses = random_texts(3, 400), random_texts(4, 400)
    shared = Scorer("en")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: shared.score(references, hypotheses), range(4)))
    assert results == [Scorer("en").score(references, hypotheses)] * 4


def test_references_that_come_again_are_kept_until_there_are_too_many():
    seen = Counter()

    def noted(text):
        seen[text] += 1
        return text.upper()

    chain = chain_of(Text(noted))
    for hypothesis in "xyzw":
        assert chain.prepare(["a", "b"], [hypothesis] * 2) == (["A", "B"], [hypothesis.upper()] * 2)
    assert seen["a"] == 2
    chain.prepare(["c" * 2_000_000, "a"], ["", ""])
    assert seen["a"] == 3


def test_characters_in_bulk_are_asked_about_together():
    asked = []

    def upper(lines):
        asked.append(lines)
        return lines.upper()

    chain = chain_of(Characters(upper, r"\p{Greek}", in_bulk=True))
    assert chain.prepare(["λ x", "Δ"], ["π", "λδ"]) == (["Λ x", "Δ"], ["Π", "ΛΔ"])
    assert len(asked) == 1
    assert chain.normalize("ω") == "Ω"
    with pytest.raises(ValueError, match="zip"):
        chain_of(Characters(lambda _: "", r"\p{Greek}", in_bulk=True)).normalize("λπ")


def test_a_pattern_is_tried_only_before_its_followers():
    dot = Pattern(".", "_", "[.]", followed_by=r"\d")
    word = Pattern("no", "number", words=["no"], followed_by="[.]")
    assert chain_of(FirstOf([word, dot])).normalize("no no.5 a.b 1.") == "no number_5 a.b 1."


def test_a_function_is_asked_at_its_triggers_and_may_reach_back():
    asked = []

    def swap(text, at):
        asked.append(at)
        return at - 1, at + 2, text[at + 1] + text[at - 1]

    assert chain_of(EditAt(swap, "[-]", r"\w")).normalize("a-b-c d- e-f") == "ba-c d- fe"
    assert asked == [1, 3, 10]


@pytest.mark.parametrize("edits", [[(0, 9, "")], [(1, 2, ""), (0, 1, "")], [(-1, 1, "")]])
def test_an_edit_out_of_place_is_an_error(edits):
    with pytest.raises(IndexError, match="out of place"):
        chain_of(Edits(lambda _: edits)).normalize("abc")


def test_a_trigger_that_an_earlier_rule_puts_in_or_takes_out_is_seen():
    seen = []
    chain = chain_of(
        Characters({"a": "1", "2": ""}),
        Text(lambda text: seen.append(text) or text, holding=r"\d"),
        Pattern(r"\d", "#", r"\d"),
    )
    assert [chain.normalize(text) for text in ("x a 2 a", "x 2")] == ["x # #", "x"]
    assert seen == ["x 1  1"]


def test_two_spaces_are_found_also_where_an_edit_has_brought_them_together():
    def mark(text, at):
        return (at, at + 1, "_") if text[at - 1] == " " else None

    chain = chain_of(Characters({"x": "", "y": " "}), EditAt(mark, "  "))
    assert chain.normalize("a b  c x d yye") == "a b _c _d __e"
