"""The main paths through the HTML report, which are walked in each browser."""

import wave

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


def comparison(**method):
    columns = {"id": ["u1", "u2", "u3", "u10"], "accent": ["north", "north", "south", "south"]}
    return polywer.compare(REFERENCES, SYSTEMS, locale="en", columns=columns, by="accent", **method)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def listed(page):
    """Each passage's id, followed by the systems that it shows."""
    return page.eval_on_selector_all(
        "#rows > li",
        "rows => rows.map(row => [...row.querySelectorAll('.name, .who')]"
        ".map(each => each.textContent).join(' '))",
    )


def travel(page, steps):
    """Back or Forward, within the document."""
    page.evaluate(
        "steps => new Promise(done => { addEventListener('popstate', () => done()); "
        "history.go(steps); })",
        steps,
    )


def keep_the_view_through_reload_and_back(opened):
    page = opened(comparison())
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


def step_through_errors_and_listen(opened, folder):
    with wave.open(str(folder / "call.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * 60)
    said = "Good morning. We fly to Lisbon. It did not rain."
    cues = [(2, "Good morning."), (24, "We fly to Lisburn."), (41.5, "It did rain.")]
    segments = [polywer.Segment(text, start=start) for start, text in cues]
    heard = "\n".join(text for _, text in cues)
    pair = polywer.Pair(said, heard, "call", hypothesis_segments=segments)
    page = opened(polywer.Scorer("en").score_pairs([pair]), TRANSCRIPTS, audio=folder)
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
