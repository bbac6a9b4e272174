"""A tab in WebKitGTK, which has the engine of Safari."""

import subprocess
import time
from contextlib import contextmanager

import httpx

from tests.browser.support.tabs import LAPTOP, program
from tests.browser.support.webdriver import WebDriverTab
from tests.support.server import Process, free_port


class WebKitTab(WebDriverTab):
    """Speaks WebDriver, since Playwright drives only its own build of WebKit."""

    def __init__(self, client):
        self.client, self.session, self.init_scripts = client, "/session", []
        opened = self.send("", capabilities={"alwaysMatch": {"timeouts": {"script": 60_000}}})
        self.session += f"/{opened['sessionId']}"
        bars = self.evaluate("() => ({width: outerWidth - innerWidth, height: outerHeight - innerHeight})")
        self.send("/window/rect", **{side: LAPTOP[side] + bars[side] for side in LAPTOP})
        _wait_until(lambda: self.evaluate("() => ({width: innerWidth, height: innerHeight})") == LAPTOP)

    def send(self, command, method="POST", **params):
        reply = self.client.request(method, self.session + command, json=params)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def leave_by(self, action):
        address = self.send("/url", "GET")
        action()
        _wait_until(lambda: self.send("/url", "GET") != address)
        self._initialize()

    def add_init_script(self, source):
        """WebDriver can run it only once a page has loaded, which is after the page's own scripts."""
        self.init_scripts.append(source)

    def _initialize(self):
        for source in self.init_scripts:
            self.evaluate(f"() => {{ {source} }}")

    def goto(self, url):
        self.send("/url", url=url)
        self._initialize()

    def reload(self):
        self.send("/refresh")
        self._initialize()

    def _await(self, expression):
        return self.send("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, sources):
        self.send("/actions", actions=sources)


def _wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def virtual_display():
    """The name of a free X display. WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            number = process.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            process.terminate()


@contextmanager
def webkit_tab(folder):
    # Otherwise WebKit counts the next click at the same place as the second of a double click.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-double-click-time=0\n")
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
    with virtual_display() as display:
        port = free_port()
        command = [program("WebKitWebDriver"), f"--port={port}"]
        environment = homes | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        with (
            Process(command, port, environment, ready_at="/status") as driver,
            httpx.Client(base_url=driver.url, timeout=90, trust_env=False) as client,
        ):
            yield WebKitTab(client)
