"""Moving the clock: over nothing, and over a plague."""

import json

from benchmarks import games
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account


async def quiet_year(report: Report, sizes: Sizes, account: Account) -> None:
    gms = {by: await Gm.start(account, games.party()) for by in ("1 minute", "1 year")}
    times = Times()
    for _ in range(sizes.turns):
        for by, gm in gms.items():
            await times.take(by, gm.advance(by))
    report.ratio("a year with nothing to roll", times["1 year"], times["1 minute"], "a minute", 1.2)


async def plague(report: Report, sizes: Sizes, account: Account) -> None:
    crowds, times = {"town": sizes.crowd, "village": sizes.crowd // 10}, Times()
    for _ in range(sizes.long_turns):
        for name, count in crowds.items():
            gm = await Gm.start(account, games.sick_crowd(count, "Bubonic Plague"))
            await times.take(name, gm.advance("14 days"))
            await _check_undo(gm)
            gm.http.close()
    work = f"14 days of plague for {sizes.crowd:,}"
    report.ratio(work, times["town"], times["village"], f"that for {crowds['village']:,}", 12)


async def _check_undo(gm: Gm) -> None:
    state = json.loads((await gm.api("commands", {"do": "undo"})).text)["state"]
    if state["time"] or any(sheet["health"] < sheet["max_health"] for sheet in state["characters"].values()):
        raise RuntimeError("One undo did not take back the whole plague.")
