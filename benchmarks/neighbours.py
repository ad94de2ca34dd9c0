"""One table's heaviest work: what it costs another table's commands, and how much memory it takes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from benchmarks import games, memory
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account

T = TypeVar("T")
MEDIAN, WORST = 3, 40
MEGABYTES = 250
PAUSE = 0.02  # between the neighbour's commands, so that they alone keep no core busy


async def measure(report: Report, sizes: Sizes, name: str, account: Account, days: int) -> None:
    neighbour, times = await Gm.start(account.server.account(), games.sick_party()), Times()
    town = await Gm.start(account, games.sick_crowd(sizes.largest_crowd, "Bubonic Plague"))
    for _ in range(sizes.turns // 2):
        await _click(neighbour, times, "quiet")

    async def beside(work: str, heavy: Callable[[], Awaitable[T]]) -> T:
        memory.reset(account.server)
        task = asyncio.ensure_future(times.take(f"{work} itself", heavy()))
        await _click(neighbour, times, work)
        while not task.done():
            await _click(neighbour, times, work)
        result = await task
        row = f"{name}: a neighbour's command during {work}"
        report.figure(f"{name}: {work}", f"{times[f'{work} itself'] / 1000:.1f} s")
        report.ratio(f"{row}, median", times[work], times["quiet"], "quiet", MEDIAN)
        report.ratio(f"{row}, worst", times.worst(work), times["quiet"], "quiet", WORST)
        if peaks := memory.peaks(account.server):
            against = f"the server: {peaks[0]:.0f} MB"
            met = max(peaks) <= MEGABYTES
            report.figure(f"{name}: peak memory of {work}", f"{max(peaks):.0f} MB", against, f"{MEGABYTES} MB", met)
        return result

    crowd = f"{sizes.largest_crowd:,}"
    await beside(f"a forecast for {crowd}", lambda: town.forecast(games.CROWD))
    await beside(f"{days} days of plague for {crowd}", lambda: town.advance(f"{days} days"))
    saved = await beside("the export of that", town.export)
    unpacked = int.from_bytes(saved[-4:], "little")  # gzip ends with it
    await beside(f"its restore, of {unpacked / 1e6:.0f} MB", lambda: town.restore(saved))
    importer = await Gm.start(account, [])
    roster, junk = games.roster(sizes.largest_crowd, sizes.import_bytes), games.junk(sizes.import_bytes)
    await beside("an import of junk", lambda: importer.import_file("junk.txt", junk, expect=400))
    await beside(f"an import of {crowd} characters", lambda: importer.import_file("roster.csv", roster))


async def _click(gm: Gm, times: Times, name: str) -> None:
    gm.turn += 1
    for command in (games.wound(gm.turn), games.treatment(gm.turn)):
        await times.take(name, gm.click(command))
        await asyncio.sleep(PAUSE)
