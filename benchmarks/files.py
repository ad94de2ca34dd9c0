"""A long campaign's export, and the way back."""

import gzip

from benchmarks import games
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account

EXPORT_KB = 5000


async def measure(report: Report, sizes: Sizes, account: Account) -> None:
    count, times = sizes.crowd // 10, Times()
    for _ in range(sizes.long_turns):
        gm = await Gm.start(account, games.endemic(count))
        await times.take("play", gm.advance("1 year"))
        saved = await gm.export()
        await times.take("restore", gm.restore(saved))
    work = f"a year of endemic disease among {count}"
    report.kilobytes(f"{work}: the saved export, of {len(gzip.decompress(saved)) / 1e6:.0f} MB", len(saved), EXPORT_KB)
    report.ratio(f"{work}: restoring it", times["restore"], times["play"], "playing it", 1)
