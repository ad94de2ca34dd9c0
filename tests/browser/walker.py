"""Presses whatever controls a page shows, in an order that a seed decides, and notes anything that breaks."""

import re
import time
from collections import Counter
from contextlib import suppress
from random import Random

from playwright.sync_api import Error

# Those of the open dialog, or else of the page. Each is tagged, so that Playwright can press it as a person would.
FIND_CONTROLS = """() => {
  const scope = document.querySelector("dialog[open]") ?? document.body;
  for (const old of document.querySelectorAll("[data-walk]")) delete old.dataset.walk;
  const isUsable = (control) =>
    control.checkVisibility({ visibilityProperty: true }) &&
    !control.matches(":disabled, [readonly], [type=file], [download], [target], [aria-hidden], .skip-link");
  const controls = [...scope.querySelectorAll("a[href], button, summary, input, select, textarea")].filter(isUsable);
  return controls.map((control, index) => {
    control.dataset.walk = index;
    return {
      tag: control.localName,
      type: control.type ?? "",
      name: control.name ?? "",
      href: control.href ?? "",
      words: (control.ariaLabel || control.textContent || control.name || "").trim().replace(/\\s+/g, " ").slice(0, 60),
      choices: control.options?.length ?? 0,
      inDialog: scope !== document.body,
    };
  });
}"""

# They would end the walk, or take it to a file.
NOT_PRESSED = re.compile(
    r"sign out|leave th\w+ campaign|delete (this |the )?campaign|archive|print|markdown|csv|export", re.I
)
ANYTHING = ["3", "0", "-1", "1d6", "2 hours", "Bram", "fire", "<b>é’", "99999999999"]
TYPED = {
    "change": [
        *("-7", "-25", "+2d8", "-4 fire", "1d6 bleed", "potion", "prone", "blessed for 1 minute", "injury"),
        *("-2d6 fire dc 15 dex", "+5 temp", "paralyzed dc 12 con save ends", "-3 fier", "nonsense words"),
    ],
    "by": ["1 round", "3 hours", "2 days", "tomorrow morning", "soon"],
    "order": ["Mira 18, 3 ghouls 15 hp9, Bram 9", "wolf 12 hp11", "orcs", "4 x 4"],
}
ENDLESS = ("eventsource", "websocket")
PATIENCE_SECONDS = 60


class Walker:
    def __init__(self, page, seed, starts):
        """It keeps to addresses that begin as one of `starts` does, and goes back to one of them now and then."""
        self.page, self.starts = page, starts
        self.random = Random(seed)
        self.pressed = Counter()
        self.trail, self.faults = [], []
        self.presses_made = 0
        self._waiting = set()
        page.on("crash", lambda _: self.faults.append("the tab crashed"))
        page.on("dialog", lambda question: question.accept())
        page.on("request", self._note_request)
        page.on("requestfinished", lambda request: self._waiting.discard(request))
        page.on("requestfailed", lambda request: self._waiting.discard(request))
        page.on("framenavigated", lambda _: self._waiting.clear())
        page.on("response", self._note_response)
        page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))

    def walk(self, steps, leg=12):
        for step in range(steps):
            is_astray = not self.page.url.startswith(tuple(self.starts))
            if step % leg == 0 or is_astray:
                self._start_afresh()
            self._press_something()
            self._let_it_answer()
            assert not self.faults, (self.faults, self.trail[-8:])
        assert self.presses_made >= steps / 2, ("most controls could not be pressed", self.trail)

    def _start_afresh(self):
        # The first is where most of an evening is played.
        url = self.random.choice([self.starts[0]] * len(self.starts) + self.starts)
        self.trail.append(f"go to {url}")
        self.page.goto(url)
        self._let_it_answer()

    def _press_something(self):
        try:
            controls = self.page.evaluate(FIND_CONTROLS)
        except Error:  # a link was still being followed
            self.page.wait_for_load_state()
            return
        choices = [(index, control) for index, control in enumerate(controls) if self._may_press(control)]
        if not choices:
            self._start_afresh()
            return
        weights = [self._appeal(control) for _, control in choices]
        ((index, control),) = self.random.choices(choices, weights)
        self.pressed[_kind(control)] += 1
        self.trail.append(f"{control['tag']} “{control['words']}” on {self.page.url}")
        # A live refresh may have taken it away, or a menu may cover it. Neither is a fault.
        with suppress(Error):
            self._use(self.page.locator(f'[data-walk="{index}"]'), control)
            self.presses_made += 1

    def _may_press(self, control):
        if control["href"] and not control["href"].startswith(tuple(self.starts)):
            return False
        return not NOT_PRESSED.search(f"{control['words']} {control['href']}")

    def _appeal(self, control):
        """What has not been tried comes first, and what leaves the page or the dialog last."""
        appeal = 1 / (1 + self.pressed[_kind(control)]) ** 2
        if control["tag"] == "a" or control["words"] in ("Close", "Cancel", "Account menu"):
            appeal /= 6
        return appeal

    def _use(self, element, control):
        is_text = control["tag"] in ("input", "textarea") and control["type"] not in ("checkbox", "radio", "submit")
        if control["tag"] == "select":
            element.select_option(index=self.random.randrange(control["choices"] or 1), timeout=2000)
        elif is_text:
            text = self.random.choice(TYPED.get(control["name"], ANYTHING))
            self.trail[-1] += f": {text}"
            element.fill(text, timeout=2000)
            if control["name"] in TYPED or self.random.random() < 0.4:
                self.page.keyboard.press("Enter")
        else:
            element.click(timeout=2000)

    def _let_it_answer(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        self.page.wait_for_timeout(30)
        while self._waiting and not self.faults:
            if time.monotonic() > deadline:
                self.faults.append(f"no answer from {[request.url for request in self._waiting]}")
            self.page.wait_for_timeout(20)

    def _note_request(self, request):
        if request.resource_type not in ENDLESS and not request.url.endswith("/stream"):
            self._waiting.add(request)

    def _note_response(self, response):
        is_missing_file = response.status == 404 and "/static/" in response.url
        if response.status >= 500 or is_missing_file:
            self.faults.append(f"{response.status} from {response.request.method} {response.url}")


def _kind(control):
    """The same button on another row, or with other odds, is nothing new."""
    return control["tag"], control["name"], re.sub(r"[0-9]+|Mira|Bram|Wren|Oswin", "", control["words"])
