import os
import shutil
import wave

import pytest

import polywer

# Playwright adds --no-sandbox unless it is told to keep the sandbox, which root cannot.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program, args=FLAGS, chromium_sandbox=not as_root
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(offline=True)


@pytest.fixture
def call(tmp_path):
    """A result with two timed errors, whose audio is in `tmp_path`."""
    with wave.open(str(tmp_path / "call.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * 60)
    said = "Good morning. We fly to Lisbon. It did not rain."
    cues = [(2, "Good morning."), (24, "We fly to Lisburn."), (41.5, "It did rain.")]
    segments = [polywer.Segment(text, start=start) for start, text in cues]
    heard = "\n".join(text for _, text in cues)
    pair = polywer.Pair(said, heard, "call", hypothesis_segments=segments)
    return polywer.Scorer("en").score_pairs([pair])


@pytest.fixture
def opened(browser, context, tmp_path):
    """Opens the page of a result. The test fails if that page logs or loads anything else."""
    pages, trouble = [], []

    def open_page(subject, address="", audio=None, **settings):
        path = tmp_path / f"{len(pages)}.html"
        subject.to_html(path, audio=audio)
        page = browser.new_page(offline=True, **settings) if settings else context.new_page()
        page.set_default_timeout(20_000)
        pages.append(page)
        own = (audio or path).as_uri(), path.as_uri(), "data:"
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent.url))
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []
