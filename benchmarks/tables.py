"""Many tables playing at once, each clicking again as soon as it has its answer."""

import asyncio
from time import perf_counter

from benchmarks import games, people, sites
from benchmarks.people import Gm, Page
from benchmarks.results import Report
from benchmarks.sizes import Sizes
from benchmarks.streams import PHONES_A_TABLE

LEAST_SHARE = 0.4


async def measure(report: Report, sizes: Sizes, name: str, database_url: str = "", workers: int = 1) -> None:
    with sites.site(database_url, workers) as account:
        tables = sites.fill_campaigns(account, sizes.tables)
        for gm, _ in tables:
            # The worst case: every command then changes every phone's screen.
            await gm.click({"do": "change_settings", "settings": {"party_health": "numbers"}})
        alone = await _rate({gm: [] for gm, _ in tables}, sizes.seconds_of_play)
        pages = {
            gm: [gm.board, *[await people.phone(account.server.port, token) for token in tokens[:PHONES_A_TABLE]]]
            for gm, tokens in tables
        }
        followed = await _rate(pages, sizes.seconds_of_play)
    work = f"{sizes.tables} tables on {name}"
    report.figure(work, f"{alone:,.0f} commands a second")
    work += f", a dashboard and {PHONES_A_TABLE} phones following each"
    against, met = f"{followed / alone:.2f} × with none", followed >= LEAST_SHARE * alone
    report.figure(work, f"{followed:,.0f} commands a second", against, f"at least {LEAST_SHARE} ×", met)


async def _rate(tables: dict[Gm, list[Page]], seconds: float) -> float:
    for pages in tables.values():
        for page in pages:
            await page.refresh()
            page.http.close()  # it seldom asks again, and sockets are scarce
            await page.listen()
    began = perf_counter()
    played = await asyncio.gather(*(_play(gm, pages, began + seconds) for gm, pages in tables.items()))
    return sum(played) / (perf_counter() - began)


async def _play(gm: Gm, pages: list[Page], until: float) -> int:
    """Wounds and treatments by turns. A command counts once every page has caught up with it.

    The dashboard hears of it too, but its answer was the new board, so like the real one it fetches nothing.
    """
    played = 0
    while perf_counter() < until:
        gm.turn += 1
        for command in (games.wound(gm.turn), games.treatment(gm.turn)):
            await asyncio.gather(gm.click(command), *(page.update(fetch=page is not gm.board) for page in pages))
            played += 1
    return played
