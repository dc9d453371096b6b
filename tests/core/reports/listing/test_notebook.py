import re

import pytest

import polywer

MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def results():
    said = [f"{MARKUP} red fox", "blue sky"] * 6
    heard = [f"{MARKUP} red box", "blue sky"] * 6
    scorer = polywer.Scorer("en", profile="none")
    return scorer.score(said, said, system="old"), scorer.score(said, heard, system=MARKUP)


def test_errors_are_marked_and_markup_stays_text(results):
    old, new = results
    shown = (
        polywer.list_errors(new),
        polywer.list_changes(new, old),
        new.utterances,
        new.utterances[0],
    )
    for each in shown:
        page = each._repr_html_()
        assert re.search(r"&lt;img src=x&gt; red <span [^>]+>box</span>", page)
        assert "<img" not in page
    assert "and 2 more rows" in new.utterances._repr_html_()


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frames(results, library):
    pytest.importorskip(library)
    old, new = results

    def frame(subject, *table):
        return getattr(subject, f"to_{library}")(*table)

    listing = polywer.list_errors([new, new, new])
    errors = frame(listing)
    assert (list(errors["hypothesis"]), list(errors["reference_start"])) == (
        ["box"] * 18,
        [16] * 18,
    )
    assert list(frame(listing, "frequent")["times"]) == [6] * 3
    assert list(frame(listing, "suspects")["systems"]) == [3] * 6
    assert list(frame(listing, "dropped")["start_time"]) == []
    assert list(frame(polywer.list_changes(new, old))["kind"]) == ["introduced"] * 6
    assert list(frame(new.utterances)["wer_errors"]) == [1, 0] * 6


def test_an_unknown_table_is_named(results):
    with pytest.raises(polywer.SettingsError, match="droped"):
        polywer.list_errors(results).rows("droped")
