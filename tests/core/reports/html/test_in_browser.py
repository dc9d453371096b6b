import pytest

import polywer

TRANSCRIPTS = "#view=transcripts"
NOTE_THE_SEEK = """() => {
  const audio = document.querySelector("audio");
  window.sought = new Promise((done) => (audio.onseeking = () => done(audio.currentTime)));
}"""
REFERENCES = ["It costs $25, Anna.", "We didn’t go.", "Café au lait", "Goodbye."]
SYSTEMS = {
    "alpha": ["it costs twenty five dollars Hannah", "We go.", "Café au lait", "Goodbye."],
    "beta": ["It cost $25, Anna.", "We didn’t go.", "Cafe olé", "Goodbye. " + "Bye now. " * 4],
}


@pytest.fixture(scope="module")
def comparison():
    columns = {"id": ["u1", "u2", "u3", "u10"], "accent": ["north", "north", "south", "south"]}
    return polywer.compare(
        REFERENCES, SYSTEMS, locale="en", columns=columns, by="accent", against="alpha"
    )


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def listed(page):
    """Each passage's id, followed by the systems that it shows."""
    return page.eval_on_selector_all(
        "#rows > li",
        "rows => rows.map(row => [...row.querySelectorAll('.name, .who')]"
        ".map(each => each.textContent).join(' '))",
    )


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def travel(page, steps):
    """Back or Forward, within the document."""
    page.evaluate(
        "steps => new Promise(done => { addEventListener('popstate', () => done()); "
        "history.go(steps); })",
        steps,
    )


def test_the_view_survives_reload_and_back(opened, comparison):
    page = opened(comparison)
    page.select_option(".pick-system", "beta")
    page.locator(".system:visible").get_by_role("link", name="costs").click()
    assert listed(page) == ["u1 beta"]
    page.click("#clear")
    page.locator("#filters [name=search]").press_sequentially("LAIT")
    page.select_option("#filters [name=show]", "errors")
    assert listed(page) == ["u3 beta"]
    page.reload()
    assert (listed(page), page.input_value("#filters [name=search]")) == (["u3 beta"], "LAIT")
    travel(page, -1)
    assert (listed(page), page.input_value("#filters [name=show]")) == (["u3 alpha beta"], "all")
    travel(page, -1)
    assert (len(listed(page)), page.input_value("#filters [name=search]")) == (4, "")
    for steps, system in (-2, "beta"), (-1, "alpha"), (1, "beta"):
        travel(page, steps)
        assert page.input_value(".pick-system") == system
        assert page.locator(".system:visible").get_attribute("data-system") == system


def test_errors_can_be_stepped_through_and_heard(opened, call, tmp_path):
    page = opened(call, TRANSCRIPTS, audio=tmp_path)
    page.keyboard.press("n")
    assert page.evaluate("document.activeElement.textContent") == "Lisburn"
    assert page.inner_text("#current").startswith("1 of 2 · 0:24.0")
    page.evaluate(NOTE_THE_SEEK)
    page.keyboard.press("Enter")
    assert 22 <= page.evaluate("window.sought") < 24
    page.keyboard.press("n")
    page.reload()
    assert page.inner_text("#current").startswith("2 of 2 · 0:41.5")
    assert page.is_disabled("#next-error")


def test_errors_and_forgiven_differences_are_marked_in_the_original_text(opened):
    sides = ["😀 It costs $25, not more", "😀 it cost $25, more or"]
    page = opened(polywer.score(*sides, locale="en"), TRANSCRIPTS)
    assert texts(page, ".line p") == sides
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
    assert markup in page.inner_text("h1")
    follow(page, "Transcripts")
    assert f"a {markup}" in texts(page, ".line p")
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    page.select_option("[name=system]", markup)
    page.reload()
    assert listed(page) == [f"{markup} {markup}", f"two {markup}"]


def test_search_filters_and_sorting(opened, comparison):
    page = opened(comparison, f"{TRANSCRIPTS}&system=nobody&sort=odd&page=9&at=7.7.7")
    assert listed(page) == ["u1 alpha beta", "u2 alpha beta", "u3 alpha beta", "u10 alpha beta"]
    for search, expected in {
        "HANNAH": ["u1 alpha"],
        "didn't": ["u2 alpha beta"],
        "u1": ["u1 alpha beta"],
        "alpha": [],
        "$25, (": [],
    }.items():
        page.fill("[name=search]", search)
        assert listed(page) == expected
    page.fill("[name=search]", "")
    for show, expected in {
        "hallucination": ["u10 beta"],
        "step:numbers": ["u1 alpha"],
        "correct": ["u2 beta", "u3 alpha", "u10 alpha"],
    }.items():
        page.select_option("[name=show]", show)
        assert listed(page) == expected
    page.select_option("[name=show]", "errors")
    page.get_by_label("Accent").select_option("south")
    page.select_option("[name=sort]", "errors")
    assert listed(page) == ["u10 beta", "u3 beta"]


def test_the_summary_leads_to_the_occurrences(opened, comparison):
    page = opened(comparison, "#system=beta")
    for name, expected in {
        "bye": ["u10 beta"],
        "Show all in the transcripts": ["u10 beta"],
        "u3": ["u3 alpha beta"],
        "2 errors fixed": ["u1 alpha beta", "u2 alpha beta"],
        "anna": ["u1 alpha beta"],
    }.items():
        follow(page, name)
        assert listed(page) == expected, name
        travel(page, -1)


def test_a_suspect_reference_leads_to_its_place(opened):
    heard = {name: ["Good day.", f"Take paracetamol {name}."] for name in ("now", "then", "first")}
    page = opened(polywer.compare(["Good day.", "Take Paracetemol now."], heard, locale="en"))
    follow(page, "Paracetemol")
    assert texts(page, ".reference p") == ["Take Paracetemol now."]
    assert "3 of 3 systems agree" in page.inner_text(".about")


def test_a_recording_can_be_chosen_and_then_searched(opened):
    filler = "This sentence is here to make the call a long one. " * 16
    said = [f"{filler}We fly to Lisbon.", f"We met in Lisbon. {filler}"]
    heard = {"old": [text.replace("Lisbon", "Lisburn") for text in said], "new": said}
    page = opened(polywer.compare(said, heard, locale="en", columns={"id": ["may", "june"]}))
    page.locator(".recordings").get_by_role("link", name="june").click()
    page.fill("[name=search]", "lisbon")
    assert (listed(page), page.input_value("[name=recording]")) == (["june new old"], "june")


def test_the_keyboard_reaches_the_search_and_the_step_behind_a_difference(opened, comparison):
    page = opened(comparison)
    page.keyboard.press("/")
    page.keyboard.type("dollars")
    for _ in range(12):
        if page.evaluate("document.activeElement.className") != "more":
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.reload()
    assert "$25twenty five dollarsforgiven by numbers" in texts(page, ".differences tr")


def test_a_metric_s_faults_can_be_filtered_for(opened):
    sides = ["Pay 40 now", "Hello there"], ["Pay 14 now", "Hello dear"]
    page = opened(polywer.score(*sides, locale="en", metrics=["wer", "numbers"]), TRANSCRIPTS)
    page.select_option("[name=show]", "metric:numbers")
    page.click("#next-error")
    assert texts(page, ".line p") == ["Pay 40 now", "Pay 14 now"]
    assert texts(page, "#rows .current") == ["14"]


def test_words_given_to_the_wrong_speaker_are_errors_under_cpwer(opened):
    def side(*turns):
        segments = [polywer.Segment(text, speaker=name) for name, text in turns]
        return "\n".join(text for _, text in turns), segments

    said, ours = side(("Ann", "shall we start"), ("Bob", "yes please go ahead"))
    heard, theirs = side(("1", "shall we start yes"), ("2", "please go ahead"))
    pair = polywer.Pair(said, heard, reference_segments=ours, hypothesis_segments=theirs)
    page = opened(polywer.Scorer("en", metrics="cpwer").score_pairs([pair]), TRANSCRIPTS)
    assert texts(page, "#rows mark.M") == ["yes", "yes"]
    assert "2 errors by CPWER" in page.inner_text("#rows")


def test_each_language_has_its_direction_and_fits_a_narrow_window(opened):
    references = ["BBC ذهب الولد إلى المدرسة", "我们去北京", "ม้าวิ่งเร็ว", "long" * 60] * 5
    hypotheses = ["BBC ذهب البنت إلى المدرسة", "我们去南京", "มาวิ่งเร็ว", "short"] * 5
    systems = {"a name " * 12: hypotheses, "b": references}
    found = polywer.compare(references, systems, columns={"language": ["ar", "zh", "th", "en"] * 5})
    page = opened(found, viewport={"width": 360, "height": 700})
    for name in ("Chinese", "English"):
        page.locator(".tabs").get_by_text(name).click()
        assert name in page.inner_text(".language:visible h3:visible")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".language:visible td.verdict:visible").count() > 0
    assert page.locator(".language:visible .id a:visible").count() > 0
    follow(page, "Read the transcripts, with every error marked →")
    directions = page.eval_on_selector_all(".line p", "all => all.map(p => [p.lang, p.dir])")
    assert dict(directions) == {"ar": "rtl", "en": "ltr", "th": "ltr", "zh": "ltr"}
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_menu_shows_the_part_of_long_names_that_differs(opened):
    heard = {f"acme-speech-enterprise-large-{name}": ["a b"] for name in ("v1", "v2")}
    page = opened(polywer.compare(["a c"], heard, profile="none"))
    labels = page.eval_on_selector_all(".pick-system option", "all => all.map(one => one.label)")
    assert labels == ["…v1", "…v2"]


def test_the_theme_follows_the_system_and_can_be_turned(opened, comparison):
    page = opened(comparison, color_scheme="dark")

    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    assert brightness() < 60
    page.click("#theme")
    page.reload()
    assert brightness() > 200


def test_a_page_of_many_rows_is_drawn_and_the_rest_can_be_reached_and_printed(opened):
    references = [f"row {number} ends" for number in range(1, 1101)]
    hypotheses = [text.replace("row 777 ends", "row 777 bends") for text in references]
    page = opened(polywer.score(references, hypotheses, profile="none"), TRANSCRIPTS)
    assert page.locator("#rows > li").count() == 50
    page.focus("[name=sort]")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.reload()
    assert listed(page)[0] == "51"
    page.keyboard.press("n")
    assert (page.input_value("#page"), texts(page, "#rows .current")) == ("16", ["bends"])
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("#rows > li").count() == 1000
    assert page.text_content("#printed").startswith("Only 1,000 of these 1,100 passages")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert listed(page)[0] == "751"


def test_the_answer_and_the_charts_need_no_script(opened, comparison):
    page = opened(comparison, java_script_enabled=False)
    assert "alpha has the lowest word error rate" in page.inner_text("h1")
    assert page.locator("svg .point").first.is_visible()
