"""A tab in Firefox."""

import json
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.support.tabs import LAPTOP, program
from tests.browser.support.webdriver import WebDriverTab


class FirefoxTab(WebDriverTab):
    """Speaks WebDriver BiDi, since Playwright drives only its own build of Firefox."""

    def __init__(self, socket):
        self.socket, self.sent, self.loads = socket, 0, 0
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["browsingContext.load"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport=LAPTOP)

    def send(self, method, **params):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        reply = self._receive(lambda message: message.get("id") == self.sent)
        assert reply["type"] == "success", reply
        return reply["result"]

    def _receive(self, wanted):
        while not wanted(message := json.loads(self.socket.recv(timeout=60))):
            self.loads += message.get("method") == "browsingContext.load"
        return message

    def leave_by(self, action):
        self.loads = 0
        action()
        if not self.loads:
            self._receive(lambda message: message.get("method") == "browsingContext.load")

    def add_init_script(self, source):
        self.send("script.addPreloadScript", functionDeclaration=f"() => {{ {source} }}")

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def _await(self, expression):
        reply = self.send(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]["value"]

    def _perform(self, sources):
        self.send("input.performActions", context=self.context, actions=sources)
        # Otherwise Firefox counts the next click at this place as the second of a double click.
        self.send("input.releaseActions", context=self.context)


@contextmanager
def firefox_tab(folder):
    log = folder / "firefox.log"
    command = [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", str(folder)]
    with (
        log.open("w") as output,
        subprocess.Popen([*command, "--remote-debugging-port", "0"], stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + 90
            while not (address := re.search(r"listening on (ws://\S+)\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            with connect(f"{address[1]}/session", proxy=None, max_size=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()
