"""The main paths in an ordinary Firefox, which Playwright cannot drive, through WebDriver BiDi."""

import json
import re
import shutil
import subprocess

import pytest

import polywer

# Firefox looks up no host and checks no connection.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
NOTE_THE_SEEK = """void (window.sought = new Promise((done) => {
  player.onseeking = () => done(player.currentTime);
}))"""
ENTER = "\ue007"


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._id = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address):
        self._send("browsingContext.navigate", context=self._id, url=address, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._id, wait="complete")

    def back(self):
        self.run("new Promise((done) => { onpopstate = () => done(0); history.back(); })")

    def run(self, expression):
        target = {"context": self._id}
        reply = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def read(self, selector, name="textContent"):
        return self.run(f"document.querySelector({selector!r}).{name}")

    def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self._send("input.performActions", context=self._id, actions=[keyboard])


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("Firefox is not on PATH")
    client = pytest.importorskip("websockets.sync.client")
    profile = tmp_path_factory.mktemp("profile")
    lines = (f'user_pref("{name}", {json.dumps(on)});' for name, on in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            found = (re.search(r"listening on (ws://\S+)", line) for line in firefox.stderr)
            with client.connect(f"{next(filter(None, found))[1]}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            firefox.terminate()


def test_the_view_survives_reload_and_back(tab, tmp_path):
    said = ["It costs a lot.", "We didn’t go."]
    heard = {"alpha": said, "beta": ["It cost a lot.", "We go."]}
    polywer.compare(said, heard, locale="en").to_html(tmp_path / "report.html")
    tab.open((tmp_path / "report.html").as_uri())
    tab.read(".pick-system", "focus()")
    tab.type("b")
    tab.read(".system:not([hidden]) a", "focus()")
    tab.type(ENTER)
    assert (tab.read("#count"), tab.read(".version mark")) == ("1 of 2 passages", "cost")
    tab.read("#clear", "click()")
    tab.type("didn't")
    tab.reload()
    assert tab.read("[name=search]", "value") == "didn't"
    assert tab.read(".reference p") == "We didn’t go."
    tab.back()
    assert (tab.read("#count"), tab.read("[name=search]", "value")) == ("2 passages", "")
    tab.back()
    for system in ("beta", "alpha"):
        tab.back()
        assert tab.read(".pick-system", "value") == system
        assert tab.read(".system:not([hidden])", "dataset.system") == system


def test_errors_can_be_stepped_through_and_heard(tab, call, tmp_path):
    call.to_html(tmp_path / "report.html", audio=tmp_path)
    tab.open((tmp_path / "report.html").as_uri() + "#view=transcripts")
    tab.type("n")
    assert tab.read(":focus") == "Lisburn"
    tab.run(NOTE_THE_SEEK)
    tab.type(ENTER)
    assert 22 <= tab.run("sought") < 24
    tab.type("n")
    tab.reload()
    assert tab.read("#current").startswith("2 of 2 · 0:41.5")
