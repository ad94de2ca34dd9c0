"""The screens that look ahead, and the dialogs that pick from the library."""

import re
from html import unescape
from urllib.parse import urlencode

from benchmarks import games, mature
from benchmarks.clicks import floors
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account

FINAL_R, REOPENED_R, FORECAST_R = 100, 5, 400
LARGER_LIBRARY = 1.5
_COMPARE_WITH = re.compile(r'hx-get="([^"]*with-care[^"]*)".*?<option value="([^"]*)"', re.DOTALL)
_PLAN = re.compile(r'hx-get="([^"]*trials=[^"]*)"')


async def measure(report: Report, sizes: Sizes, account: Account) -> None:
    scale = sizes.sweep_scales[0]
    gm = await mature.start(account, scale)
    await _looking_ahead(report, sizes, gm)
    larger = await mature.start(account, scale, library_scale=10 * scale)
    await _pickers(report, sizes, gm, larger)


async def _looking_ahead(report: Report, sizes: Sizes, gm: Gm) -> None:
    patient = await gm.number_of(mature.PATIENT)
    prognosis = f"prognosis/{patient}?effort=page"
    compare_with = _COMPARE_WITH.search((await gm.open(prognosis)).text)
    plan = _PLAN.search((await gm.open("patch-up")).text)
    if not (compare_with and plan):
        raise RuntimeError("The prognosis offers no treatment, or Patch up has no plan.")
    screens = {
        "a prognosis": prognosis,
        "Compare with": f"{unescape(compare_with[1])}&{urlencode({'care': unescape(compare_with[2])})}",
        "Patch up's plan": unescape(plan[1]),
    }
    times = Times()
    for _ in range(2 * sizes.long_turns + 1):
        await gm.change_something()
        for _ in range(5):
            await floors(gm, times)
        for work, path in screens.items():
            await times.take(work, gm.open(path))
            await times.take(f"{work}, reopened", gm.open(path))
        await times.take("forecast", gm.forecast(games.CROWD))
    for work in screens:
        report.ratio(f"{work}, final", times[work], times["R"], "R", FINAL_R)
        report.ratio(f"{work}, reopened unchanged", times[f"{work}, reopened"], times["R"], "R", REOPENED_R)
    report.ratio("an outbreak's whole forecast", times["forecast"], times["R"], "R", FORECAST_R)


async def _pickers(report: Report, sizes: Sizes, usual: Gm, larger: Gm) -> None:
    times = Times()
    for gm in (usual, larger):
        dialogs = {"Expose": "afflict", "Treat": f"characters/{await gm.number_of(mature.PATIENT)}"}
        for _ in range(sizes.turns // 5 + 1):
            await gm.change_something()
            for work, path in dialogs.items():
                await times.take(f"{work} {gm.id}", gm.open(path))
    for work in dialogs:
        took, usually = times[f"{work} {larger.id}"], times[f"{work} {usual.id}"]
        report.ratio(f"{work} with ten times the library", took, usually, "the usual", LARGER_LIBRARY)
