"""The system's Firefox, through Marionette, the WebDriver server that is built into it."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from tests.browser.webdriver import Driven, Refused, running
from tests.servers import free_port, unavailable, wait_until


class Firefox(Driven):
    """Each message, either way, is its length, a colon, and that much JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting

    def call(self, command, **body):
        message = json.dumps([0, 1, f"WebDriver:{command}", body]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise Refused(error["message"])
        return result.get("value", result)

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        unavailable("The Firefox test needs Firefox: on Debian, install firefox-esr.")
    port = free_port()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    with (
        running(program, "--headless", "--marionette", "--profile", profile, stdout=subprocess.DEVNULL),
        wait_until(lambda: _connection(port)) as connection,
        connection.makefile("rwb") as stream,
    ):
        browser = Firefox(stream)
        browser.call("NewSession", capabilities={})
        yield browser


def _connection(port):
    with suppress(ConnectionError):
        return socket.create_connection(("127.0.0.1", port), timeout=60)
