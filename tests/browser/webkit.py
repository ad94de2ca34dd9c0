"""WebKit, the engine of every iPhone browser, through the system's WebKitWebDriver on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.servers import free_port, unavailable, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the WebDriver standard's key for one
WATCH = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


class WebKit:
    def __init__(self, http):
        self.http = http

    def call(self, path, **body):
        answer = self.http.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *arguments):
        return self.call("execute/sync", script=script, args=arguments)

    def open(self, url):
        """From then on, `faults` has the page's script errors."""
        self.call("url", url=url)
        self.run(WATCH)

    @property
    def faults(self):
        return self.run("return faults")

    def shows(self, words, within="body"):
        read = "return document.querySelector(arguments[0])?.innerText ?? ''"
        wait_until(lambda: words.lower() in " ".join(self.run(read, within).lower().split()), 20)

    def tap(self, selector):
        """Tries again while the element is missing, covered or being replaced."""

        def tapped():
            found = self.call("elements", using="css selector", value=selector)
            return found and self.http.post(f"element/{found[0][ELEMENT]}/click", json={}).is_success

        wait_until(tapped, 20)

    def type(self, selector, text):
        self.tap(selector)
        self.call(f"element/{self.call('element', using='css selector', value=selector)[ELEMENT]}/value", text=text)


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(home):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        unavailable("The WebKit test needs WebKitWebDriver and Xvfb: on Debian, install webkit2gtk-driver and xvfb.")
    with ExitStack() as stack:
        xvfb = ("Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp")
        display = stack.enter_context(_running(*xvfb, stdout=subprocess.PIPE, text=True)).stdout.readline().strip()
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": f":{display}", "NO_AT_BRIDGE": "1"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
        port = free_port()
        stack.enter_context(_running("WebKitWebDriver", f"--port={port}", env=environment, stdout=subprocess.DEVNULL))
        http = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60))
        wait_until(lambda: _is_up(http))
        session = f"{http.base_url.join('/session')}/{WebKit(http).call('session', capabilities={})['sessionId']}"
        stack.callback(http.delete, session)
        http.base_url = session
        browser = WebKit(http)
        browser.call("window/rect", width=390, height=900)
        yield browser


def _is_up(http):
    with suppress(httpx.TransportError):
        return http.get("status").is_success
