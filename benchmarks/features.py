"""Remedies, fights, journeys, the sickbed and doses, against the same floors as the other clicks."""

from itertools import product

from benchmarks import games
from benchmarks.clicks import WORKS, floors
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account

CLICK_W = WORKS["treatment"][1]
JOURNEY_W = 30
UNTIL_WELL_W = 60
TEN_TIMES_AT_MOST = 12  # what ten times the work may cost


async def measure(report: Report, sizes: Sizes, account: Account) -> None:
    await _everyday(report, sizes, account)
    await _foes(report, sizes, account)
    await _sickbed(report, sizes, account)
    await _doses(report, sizes, account)


async def _everyday(report: Report, sizes: Sizes, account: Account) -> None:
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
    report.ratio("Next, with 8 in the order and a roll due", times["next"], times["W"], "W", CLICK_W)
    report.ratio("a 30-day journey for six, with Patch up", times["journey"], times["W"], "W", JOURNEY_W)


async def _foes(report: Report, sizes: Sizes, account: Account) -> None:
    gm, times = await Gm.start(account, games.horde()), Times()
    for turn in range(sizes.turns):
        await floors(gm, times)
        await times.take("Next", gm.next_turn())
        await times.take("a blow", gm.click({"do": "damage", "patient": "Wolf 3", "amount": 1 + turn % 9}))
        await times.take("a save for all", gm.click(games.fireball()))
    for work, most in (("Next", CLICK_W), ("a blow", CLICK_W), ("a save for all", 2 * CLICK_W)):
        report.ratio(f"with 30 foes: {work}", times[work], times["W"], "W", most)


async def _sickbed(report: Report, sizes: Sizes, account: Account) -> None:
    works = {
        "Until well": {"do": "patch_up", "until": "well", "within": f"{sizes.sick_days} days", "through": True},
        "a journey with Patch up": {"do": "journey", "days": sizes.sick_days, "patch_up": True, "through": True},
    }
    times = Times()
    gms = {count: await Gm.start(account, games.convalescents(count)) for count in (6, 60)}
    for _ in range(sizes.long_turns):
        for (work, command), (count, gm) in product(works.items(), gms.items()):
            await floors(gm, times)
            await times.take(f"{work} {count}", gm.click_through(command))
            await gm.click({"do": "undo"})
    days = f"{sizes.sick_days} days"
    report.ratio(f"Until well for six over {days}", times["Until well 6"], times["W"], "W", UNTIL_WELL_W)
    for work in works:
        report.ratio(f"{work} for 60", times[f"{work} 60"], times[f"{work} 6"], "that for six", TEN_TIMES_AT_MOST)


async def _doses(report: Report, sizes: Sizes, account: Account) -> None:
    specific = {"do": "add_remedy", "name": "Specific", "cures": ["Bubonic Plague"]}
    gm, times = await Gm.start(account, [*games.sick_crowd(sizes.crowd, "Bubonic Plague"), specific]), Times()
    works = {
        "doses": {"do": "use_remedy", "remedy": "Specific", "group": games.CROWD},
        "day": {"do": "advance", "by": "1 day"},
    }
    for _ in range(sizes.long_turns):
        for work, command in works.items():
            await times.take(work, gm.click_through(command))
            await gm.click({"do": "undo"})
    report.ratio(f"dosing {sizes.crowd:,}", times["doses"], times["day"], "a day of their plague", 1)
