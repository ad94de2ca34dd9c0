"""What the tests ask of a browser that Playwright can't drive. Each speaks the WebDriver standard in its own way."""

import subprocess
from contextlib import contextmanager, suppress

from tests.servers import wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the WebDriver standard's key for one
WATCH = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""


ENTER = "\ue007"


class Refused(Exception):
    """The browser answered a command with an error."""


class Driven:
    def call(self, command, **body):
        """Sends a command by the standard's own name for it, such as "ElementClick", and gives its value."""
        raise NotImplementedError

    def run(self, script, *arguments):
        return self.call("ExecuteScript", script=script, args=arguments)

    def open(self, url):
        """From then on, `faults` has the page's script errors."""
        self.call("Navigate", url=url)
        self.run(WATCH)

    @property
    def faults(self):
        return self.run("return window.faults")

    def shows(self, words, within="body"):
        read = "return document.querySelector(arguments[0])?.innerText ?? ''"

        def text():
            # A script that meets the page as it is being left gives nothing.
            shown = self.run(read, within) or ""
            return " ".join(shown.lower().split())

        with suppress(AssertionError):
            wait_until(lambda: words.lower() in text(), 30)
        assert words.lower() in text(), text()

    def find(self, selector):
        return self.call("FindElement", using="css selector", value=selector)[ELEMENT]

    def tap(self, selector):
        """Tries again while the element is missing, covered or being replaced."""

        def tapped():
            with suppress(Refused):
                self.call("ElementClick", id=self.find(selector))
                return True

        wait_until(tapped, 30)

    def type(self, selector, text):
        self.tap(selector)
        self.call("ElementSendKeys", id=self.find(selector), text=text)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
