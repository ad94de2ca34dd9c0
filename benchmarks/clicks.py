"""The dashboard, a treatment and a phone's update: at a small table, and beside a lot of something else."""

import asyncio

from benchmarks import games, sites
from benchmarks.people import Gm, Page
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account

WORKS = {"dashboard": ("R", 5), "treatment": ("W", 5), "click to phone": ("W", 8)}
PHONE_KB = 150
CLICK_KB = 100
SEARCH_R = 20


async def measure(report: Report, sizes: Sizes, quiet: Account, full: Account) -> None:
    """`full` is a server that holds the other campaigns."""
    alone = await Gm.start(quiet, games.sick_party())
    old = await Gm.start(full, games.sick_party())
    sites.fill_journal(old, sizes.entries)
    crowded = await Gm.start(quiet, games.sick_party() + games.sick_crowd(sizes.crowd, "Common Cold"))
    burdened = {
        f"with {sizes.entries:,} journal entries": (old, 1.2),
        f"with {sizes.campaigns:,} other campaigns": (await Gm.start(full, games.sick_party()), 1.2),
        f"beside a crowd of {sizes.crowd:,}": (crowded, 2),
    }
    gms = [alone, *(gm for gm, _ in burdened.values())]
    phones = {gm: {name: await gm.phone(name) for name in games.PARTY} for gm in gms}
    times = {gm: Times() for gm in gms}
    for _ in range(sizes.turns):
        for gm in gms:
            await _turn(gm, phones[gm], times[gm])

    own = times[alone]
    report.figure("R, a bare signed-in view", f"{own['R']:.2f} ms")
    report.figure("W, one that also writes a row", f"{own['W']:.2f} ms")
    for work, (floor, most) in WORKS.items():
        report.ratio(work, own[work], own[floor], floor, most)
    for burden, (gm, limit) in burdened.items():
        for work in WORKS:
            report.ratio(f"{work} {burden}", times[gm][work], own[work], "alone", limit)
    await _search(report, sizes, old)
    report.kilobytes("a cold phone page, as sent", await phones[alone]["Bram"].cold_bytes(), PHONE_KB)


async def _search(report: Report, sizes: Sizes, gm: Gm) -> None:
    """For a word that only the oldest entries have. The first search indexes the journal, and is told apart."""
    path, times = f"{gm.path}journal/?q=joins", Times()
    if "Edric joins" not in (await times.take("first", gm.http.ask(path))).text.replace("<mark>", "").replace(
        "</mark>", ""
    ):
        raise RuntimeError("The search found nothing.")
    for _ in range(sizes.turns // 5 + 1):
        await floors(gm, times)
        await times.take("search", gm.http.ask(path))
    report.figure(f"the first search of {sizes.entries:,} restored entries", f"{times['first'] / 1000:.1f} s")
    report.ratio(f"a search of {sizes.entries:,} entries", times["search"], times["R"], "R", SEARCH_R)


async def among_many(report: Report, sizes: Sizes, account: Account) -> None:
    gm, times = await Gm.start(account, games.sick_party()), Times()
    await gm.import_file("roster.csv", games.named(sizes.named))
    for turn in range(sizes.turns // 10 + 1):
        answer = await times.take("click", gm.click(games.wound(turn)))
    work = f"a click with {sizes.named} named characters"
    report.figure(work, f"{times['click']:.1f} ms")
    report.kilobytes(f"{work}: its answer, unpacked", len(answer.text.encode()), CLICK_KB)


async def floors(gm: Gm, times: Times) -> None:
    await times.take("R", gm.http.ask("/floor/read"))
    await times.take("W", gm.post("/floor/write", {}))


async def _turn(gm: Gm, phones: dict[str, Page], times: Times) -> None:
    await gm.wound_the_next()
    await floors(gm, times)
    await times.take("dashboard", gm.http.ask(gm.path))
    await times.take("treatment", gm.treat())

    await gm.wound_the_next()
    phone = phones[games.patient(gm.turn)]
    await phone.refresh()
    await phone.listen()
    await asyncio.gather(times.take("click to phone", phone.update()), gm.treat())
    phone.stream.close()
