"""WebKit, the engine of every iPhone browser, through the system's WebKitWebDriver on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.browser.webdriver import Driven, Refused, running
from tests.servers import free_port, unavailable, wait_until

ROUTES = {
    "NewSession": "session",
    "SetWindowRect": "window/rect",
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}


class WebKit(Driven):
    def __init__(self, http):
        self.http = http

    def call(self, command, **body):
        answer = self.http.post(ROUTES[command].format(**body), json=body)
        if not answer.is_success:
            raise Refused(answer.text)
        return answer.json()["value"]


@contextmanager
def webkit(home):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        unavailable("The WebKit test needs WebKitWebDriver and Xvfb: on Debian, install webkit2gtk-driver and xvfb.")
    with ExitStack() as stack:
        xvfb = ("Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp")
        display = stack.enter_context(running(*xvfb, stdout=subprocess.PIPE, text=True)).stdout.readline().strip()
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": f":{display}", "NO_AT_BRIDGE": "1"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
        port = free_port()
        stack.enter_context(running("WebKitWebDriver", f"--port={port}", env=environment, stdout=subprocess.DEVNULL))
        http = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60))
        wait_until(lambda: _is_up(http))
        session = f"{http.base_url.join('/session')}/{WebKit(http).call('NewSession', capabilities={})['sessionId']}"
        stack.callback(http.delete, session)
        http.base_url = session
        browser = WebKit(http)
        browser.call("SetWindowRect", width=390, height=900)
        yield browser


def _is_up(http):
    with suppress(httpx.TransportError):
        return http.get("status").is_success
