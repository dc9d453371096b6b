import pytest

import polywer

REFERENCES = ["It costs $25, Anna.", "We did not go.", "Café au lait", "Goodbye."]
SYSTEMS = {
    "alpha": ["it costs twenty five dollars Hannah", "We did go.", "Café au lait", "Goodbye."],
    "beta": ["It cost $25, Anna.", "We did not go.", "Cafe olé", "Goodbye. " + "Bye now. " * 4],
}


@pytest.fixture(scope="module")
def comparison():
    columns = {"id": ["u1", "u2", "u3", "u10"], "accent": ["north", "north", "south", "south"]}
    return polywer.compare(REFERENCES, SYSTEMS, locale="en", columns=columns, by="accent")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def listed(page):
    return list(zip(texts(page, "#rows .name"), texts(page, "#rows .who"), strict=True))


def test_errors_and_forgiven_differences_are_marked_in_the_original_text(opened):
    page = opened(
        polywer.score("😀 It costs $25, not more", "😀 it cost $25, more or", locale="en")
    )
    assert texts(page, "#rows .side p") == ["😀 It costs $25, not more", "😀 it cost $25, more or"]
    assert texts(page, "#rows mark.S") == ["costs", "cost"]
    assert (texts(page, "#rows mark.D"), texts(page, "#rows mark.I")) == (["not"], ["or"])
    assert texts(page, "#rows .F[data-step=case]") == ["It", "it"]


def test_markup_in_any_text_stays_text(opened):
    markup = "</script><script>document.title='x'</script><!--<script><img src=x> {{ 7*7 }} &amp;"
    found = polywer.compare(
        [f"a {markup}", "b"],
        {markup: [f"{markup} c", "b"], "plain": ["a", markup]},
        profile="none",
        columns={"id": [markup, "two"], "speaker": [markup, "Ann"]},
        by="speaker",
    )
    page = opened(found)
    assert f"a {markup}" in texts(page, "#rows .side p")
    assert markup in page.inner_text("h1")
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    page.select_option("[name=system]", markup)
    assert listed(page) == [(markup, markup), ("two", markup)]


def test_search_filters_and_sorting(opened, comparison):
    page = opened(comparison)
    page.fill("[name=search]", "HANNAH")
    assert listed(page) == [("u1", "alpha")]
    page.fill("[name=search]", "$25, (")
    assert (listed(page), page.inner_text("#count")) == ([], "0 of 8 passages")
    page.fill("[name=search]", "")
    for show, expected in {
        "suspects": [("u10", "beta")],
        "step:numbers": [("u1", "alpha")],
        "D": [("u2", "alpha"), ("u3", "beta")],
    }.items():
        page.select_option("[name=show]", show)
        assert listed(page) == expected
    page.select_option("[name=show]", "errors")
    page.get_by_label("Accent").select_option("south")
    page.select_option("[name=sort]", "errors")
    assert listed(page) == [("u10", "beta"), ("u3", "beta")]


def test_an_id_leads_to_every_system_on_that_utterance_alone(opened, comparison):
    page = opened(comparison)
    page.locator("#rows .name").first.click()
    assert listed(page) == [("u1", "alpha"), ("u1", "beta")]


def test_the_keyboard_reaches_the_search_and_the_step_behind_a_difference(opened, comparison):
    page = opened(comparison)
    page.keyboard.press("/")
    page.keyboard.type("dollars")
    for _ in range(12):
        if page.evaluate("document.activeElement.className") != "more":
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "$25twenty five dollarsforgiven by numbers" in texts(page, ".differences tr")


def test_a_metric_s_faults_can_be_filtered_for(opened):
    sides = ["Pay 40 now", "Hello there"], ["Pay 14 now", "Hello dear"]
    page = opened(polywer.score(*sides, locale="en", metrics=["wer", "numbers"]))
    page.select_option("[name=show]", "metric:numbers")
    assert texts(page, "#rows .side p") == ["Pay 40 now", "Pay 14 now"]


def test_each_language_has_its_direction_and_fits_a_narrow_window(opened):
    references = ["BBC ذهب الولد إلى المدرسة", "我们去北京", "ม้าวิ่งเร็ว", "long" * 60]
    hypotheses = ["BBC ذهب البنت إلى المدرسة", "我们去南京", "มาวิ่งเร็ว", "short"]
    systems = {"a name " * 12: hypotheses, "b": references}
    found = polywer.compare(references, systems, columns={"language": ["ar", "zh", "th", "en"]})
    page = opened(found, viewport={"width": 360, "height": 700})
    directions = page.eval_on_selector_all(".side p", "all => all.map(p => [p.lang, p.dir])")
    assert dict(directions) == {"ar": "rtl", "en": "ltr", "th": "ltr", "zh": "ltr"}
    for name in ("Chinese", "English"):
        page.locator(".tabs").get_by_text(name).click()
        assert name in page.inner_text(".language:visible h3:visible")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_theme_follows_the_system_and_can_be_turned(opened, comparison):
    page = opened(comparison, color_scheme="dark")

    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    assert brightness() < 60
    page.click("#theme")
    assert brightness() > 200


def test_only_a_page_of_many_rows_is_drawn(opened):
    references = [f"row {number} ends" for number in range(1, 1001)]
    page = opened(polywer.score(references, references, profile="none"))
    assert page.locator("#rows > li").count() == 50
    page.click("#next")
    assert texts(page, "#rows .side p")[0] == "row 51 ends"
    page.fill("[name=search]", "row 999")
    assert texts(page, "#rows .name") == ["999"]


def test_the_answer_and_the_charts_need_no_script(opened, comparison):
    page = opened(comparison, java_script_enabled=False)
    assert "alpha has the lowest word error rate" in page.inner_text("h1")
    assert page.locator("svg .point").first.is_visible()
