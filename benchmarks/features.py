"""Remedies, a fight and a journey, against the same floors as the other clicks."""

from benchmarks import games
from benchmarks.clicks import WORKS, floors
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account

JOURNEY_W = 30


async def measure(report: Report, sizes: Sizes, account: Account) -> None:
    stocked = await Gm.start(account, games.sick_party() + games.remedies())
    fight, times = await Gm.start(account, games.fight()), Times()
    for _ in range(sizes.turns):
        await stocked.wound_the_next()
        await floors(stocked, times)
        await times.take("dashboard", stocked.http.ask(stocked.path))
        await times.take("treatment", stocked.treat())
        await times.take("next", fight.next_turn())
    for _ in range(3 * sizes.long_turns):
        travellers = await Gm.start(account, games.hurt_party())
        await times.take("journey", travellers.travel(30))
        travellers.http.close()

    for work in ("dashboard", "treatment"):
        floor, most = WORKS[work]
        report.ratio(f"{work} with {games.REMEDIES} remedies a hero", times[work], times[floor], floor, most)
    report.ratio("Next, with 8 in the order and a roll due", times["next"], times["W"], "W", WORKS["treatment"][1])
    report.ratio("a 30-day journey for six, with Patch up", times["journey"], times["W"], "W", JOURNEY_W)
