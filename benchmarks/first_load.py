"""A phone's first load on a poor network, beside that of release 2.0.0."""

import os
import shutil
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.results import Report
from tests.servers import ROOT, Server

LATENCY_MS = 400
BYTES_A_SECOND = 400_000 // 8
RUNS = 3
MOST_SHARE = 0.5
# By then every script has run, so every button works.
READY = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"


class Load(NamedTuple):
    ready_ms: float
    requests: int
    size: int


def measure(report: Report, against: Path) -> None:
    """`against` is a checkout of 2.0.0. Whatever only that release requires can be put on PYTHONPATH."""
    with _link(ROOT) as new_link, _link(against) as old_link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        new_loads, old_loads = [], []
        for _ in range(RUNS):
            new_loads.append(_load(browser, new_link))
            old_loads.append(_load(browser, old_link))
        browser.close()
    new, old = _median(new_loads), _median(old_loads)
    work = "a phone's first load, at 400 ms and 400 kbit/s"
    report.ratio(f"{work}: ready", new.ready_ms, old.ready_ms, "2.0.0's", MOST_SHARE)
    met = new.requests <= MOST_SHARE * old.requests
    report.figure(f"{work}: requests", str(new.requests), f"{old.requests} in 2.0.0", f"{MOST_SHARE} ×", met)
    report.figure(f"{work}: size", f"{new.size / 1000:.0f} KB", f"{old.size / 1000:.0f} KB in 2.0.0")


@contextmanager
def _link(checkout: Path) -> Iterator[str]:
    """A player's link, on a server that runs this checkout."""
    path = os.pathsep.join([str(checkout), os.environ.get("PYTHONPATH", "")])
    with TemporaryDirectory() as folder, chdir(checkout), Server(folder, PYTHONPATH=path) as server:
        table = server.account().campaign()
        for name in ("Mira", "Bram", "Oda", "Pip"):
            table.do("add_character", name=name, max_health=30)
            table.do("damage", patient=name, amount=7)
        yield table.player_link("Mira")["url"]


def _load(browser: Browser, link: str) -> Load:
    """From opening the link with an empty cache. Requests and bytes count until the network is quiet."""
    context = browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True)
    page = context.new_page()
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"latency": LATENCY_MS, "downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
    network.send("Network.emulateNetworkConditions", {"offline": False, **slow})
    requests: list[object] = []
    sizes: list[int] = []
    network.on("Network.requestWillBeSent", requests.append)
    network.on("Network.loadingFinished", lambda finished: sizes.append(finished["encodedDataLength"]))
    page.goto(link)
    # The stream never ends, so Playwright's own wait for a quiet network would not either.
    page.wait_for_timeout(3000)
    load = Load(page.evaluate(READY), len(requests), sum(sizes))
    context.close()
    return load


def _median(loads: list[Load]) -> Load:
    return sorted(loads)[len(loads) // 2]
