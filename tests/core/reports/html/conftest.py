import os
import shutil

import pytest

# Playwright adds --no-sandbox unless it is told to keep the sandbox, which root cannot.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Firefox looks up no host and checks no connection.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "media.autoplay.default": 0,
}


@pytest.fixture(scope="module")
def playwright():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as started:
        yield started


def launched(playwright, name):
    names = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
    program = next(filter(None, map(shutil.which, names[name])), None)
    if program is None:
        pytest.skip(f"{name} is not on PATH")
    if name == "firefox":
        # This channel drives an ordinary Firefox, through WebDriver BiDi.
        return playwright.firefox.launch(
            executable_path=program, channel="moz-firefox", firefox_user_prefs=PREFERENCES
        )
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return playwright.chromium.launch(
        executable_path=program, args=FLAGS, chromium_sandbox=not as_root
    )


@pytest.fixture(scope="module")
def browser(playwright, request):
    """Chromium, unless the test's module names another as BROWSER."""
    started = launched(playwright, getattr(request.module, "BROWSER", "chromium"))
    yield started
    started.close()


@pytest.fixture(scope="module")
def context(browser):
    # Firefox cannot be told to emulate these.
    media = "color_scheme", "contrast", "forced_colors", "reduced_motion"
    return browser.new_context(**dict.fromkeys(media, "null"))


@pytest.fixture
def opened(browser, context, tmp_path):
    """Opens the page of a result. The test fails if that page logs or loads anything else."""
    pages, trouble = [], []

    def open_page(subject, address="", audio=None, **settings):
        path = tmp_path / f"{len(pages)}.html"
        subject.to_html(path, audio=audio)
        page = browser.new_page(**settings) if settings else context.new_page()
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
