"""What open player pages cost a server. The process is read from /proc, so this needs Linux."""

import asyncio
import re
from pathlib import Path
from typing import NamedTuple

from benchmarks import games, people
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.sizes import Sizes
from tests.servers import Account

PHONES_A_TABLE = 5
STREAM_KB = 40
BETWEEN_CLICKS = 0.05  # seconds, in which the phones' screens are drawn; no GM is quicker


class Held(NamedTuple):
    memory: int
    threads: int
    connections: int


async def measure(report: Report, sizes: Sizes, quiet: Account, tables: list[tuple[Gm, list[str]]]) -> None:
    """The same commands go turn by turn to the tables' server and to `quiet`, which has no page open."""
    followed = tables[: sizes.followed_campaigns]
    gm, server = followed[0][0], followed[0][0].account.server
    phones = [await people.phone(server.port, token) for _, tokens in followed for token in tokens[:PHONES_A_TABLE]]
    before = _held(server.process.pid)
    for phone in phones:
        await phone.http.ask(phone.path)  # a browser keeps this socket too, until the server closes it
        await phone.listen()
    after = _held(server.process.pid)

    gms, times = {"open": gm, "none": await Gm.start(quiet, games.sick_party())}, Times()
    await gms["none"].phone(games.HEALER)  # both dashboards then show the players' panel
    for _ in range(sizes.turns):
        for name, one in gms.items():
            await one.wound_the_next()
            await asyncio.sleep(BETWEEN_CLICKS)
            await times.take(name, one.treat())
            await asyncio.sleep(BETWEEN_CLICKS)
    for phone in phones:
        phone.http.close()
        phone.stream.close()

    work = f"{len(phones):,} open pages over {len(followed)} campaigns"
    report.kilobytes(f"{work}: memory each", (after.memory - before.memory) / len(phones), STREAM_KB)
    for what in ("threads", "connections"):
        was, now = getattr(before, what), getattr(after, what)
        name = "database connections" if what == "connections" else what
        report.figure(f"{work}: {name}", f"{now}", f"{was} with none", "none each", now - was < len(followed))
    report.ratio(f"{work}: a treatment", times["open"], times["none"], "with none", 1.5)


def _held(pid: int) -> Held:
    process = Path(f"/proc/{pid}")
    status = dict(re.findall(r"(\w+):\s+(\d+)", (process / "status").read_text()))
    connections = sum(file.resolve().suffix == ".sqlite3" for file in (process / "fd").iterdir())
    return Held(1024 * int(status["VmRSS"]), int(status["Threads"]), connections)
