"""From a key to its painted result, in Chromium slowed four times, side by side with an earlier release."""

import shutil
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.results import Report
from tests.servers import ROOT, Server, Table

SLOWDOWN = 4
WARM_UP_TURNS = 3
TURNS = 15
HEROES = ["Mira", "Bram", "Wren", "Oswin", "Pip", "Kyra"]

# Times the next key press, up to the end of the first frame that shows a change in the text of `selector`.
TIME_THE_NEXT_KEY = """(selector) => {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  window.painted = new Promise((resolve) => {
    addEventListener("keydown", (key) => {
      const watcher = new MutationObserver(() => {
        if (text() === before) return;
        watcher.disconnect();
        requestAnimationFrame(() => {
          const afterTheFrame = new MessageChannel();
          afterTheFrame.port1.onmessage = () => resolve(performance.now() - key.timeStamp);
          afterTheFrame.port2.postMessage(null);
        });
      });
      watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    }, { once: true, capture: true });
  });
}"""


def measure(report: Report, against: Path) -> None:
    """`against` is a checkout of the earlier release. It runs in its own `.venv`, if it has one."""
    times: dict[tuple[Path, str], list[float]] = defaultdict(list)
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        pages = {root: open_a_fight(browser, start_server(stack, root)) for root in (ROOT, against)}
        for turn in range(WARM_UP_TURNS + TURNS):
            # Turn about, so that noise falls on both.
            for root, page in pages.items():
                for work, took in play_a_turn(page).items():
                    if turn >= WARM_UP_TURNS:
                        times[root, work].append(took)
        browser.close()

    for work in ("damage", "Next", "Treat"):
        now, before = median(times[ROOT, work]), median(times[against, work])
        report.ratio(f"key to painted result: {work}", now, before, "the earlier release", 0.5)


def start_server(stack: ExitStack, root: Path) -> Server:
    # Without the safe path, Python would import whichever checkout is the current folder.
    server = Server(stack.enter_context(TemporaryDirectory()), PYTHONPATH=str(root), PYTHONSAFEPATH="1")
    own_python = root / ".venv" / "bin" / "python"
    if own_python.exists():
        server.command[0] = str(own_python)
    return stack.enter_context(server)


def open_a_fight(browser: Browser, server: Server) -> Page:
    table = _six_hurt_heroes(server)
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in table.gm.cookies.items()])
    page = context.new_page()
    page.goto(table.url)
    return page


def play_a_turn(page: Page) -> dict[str, float]:
    """The milliseconds that each of three keys took."""
    page.bring_to_front()
    # A page that is slowed keeps a core busy even while it idles, which would starve the other's server.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.keyboard.press("Shift+Digit2")
    page.keyboard.type("-1")
    took = {"damage": _timed(page, "Enter", "#order > :nth-child(2) .points")}
    page.keyboard.press("Escape")
    took["Next"] = _timed(page, "n", "#turn")
    took["Treat"] = _timed(page, "2", "#dialog-body")
    page.keyboard.press("Escape")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()
    return took


def _six_hurt_heroes(server: Server) -> Table:
    table = server.account().campaign()
    for name in HEROES:
        table.do("add_character", name=name, max_health=90, medicine_ranks=2, equipment=["healers_tools"], sup=3)
    table.do("damage", patients=HEROES, amount=12)
    table.do("infect", patients=HEROES[:2], ailment="Bubonic Plague")
    table.do("start_fight", order=[*HEROES, "Goblins"])
    return table


def _timed(page: Page, key: str, shown_in: str) -> float:
    page.wait_for_timeout(400)  # whatever the last key set going is over
    page.evaluate(TIME_THE_NEXT_KEY, shown_in)
    page.keyboard.press(key)
    return float(page.evaluate("window.painted"))
