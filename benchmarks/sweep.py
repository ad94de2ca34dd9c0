"""Times every page, dialog and command that it can find, on a mature campaign and on ten times that."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from benchmarks import examples, mature, sites
from benchmarks.browser import Connection
from benchmarks.clicks import floors
from benchmarks.crawl import Link, crawl
from benchmarks.games import Command
from benchmarks.people import Gm
from benchmarks.results import Report, Times
from benchmarks.situations import SITUATIONS
from benchmarks.sizes import Sizes
from rules.commands import COMMANDS
from tests.servers import Account

PAGE_R = 25
SLOWEST_LISTED = 8
MOST_GUESSES = 60


@dataclass(frozen=True)
class Timed:
    work: str
    milliseconds: float
    kilobytes: float = 0


async def measure(report: Report, sizes: Sizes, account: Account) -> None:
    found: dict[str, Command] = {}
    for scale in sizes.sweep_scales:
        gm = await mature.start(account, scale)
        times = Times()
        pages = await _pages(gm, times, sizes.long_turns)
        set_up = await _in_situations(gm, scale, times, sizes.long_turns)
        guessed, untimed = await _commands(gm, times, sizes.long_turns, found)
        commands = set_up + guessed
        name = f"sweep, {scale:g} ×"
        too_slow = [page for page in pages if page.milliseconds > PAGE_R * times["R"]]
        counted = f"{len(pages)}, of which {len(too_slow)} take over {PAGE_R} × R"
        report.figure(f"{name}: pages and dialogs", counted, target="none over", met=not too_slow)
        for page in _slowest(pages, max(SLOWEST_LISTED, len(too_slow))):
            report.ratio(f"{name}: {page.work}, {page.kilobytes:.0f} KB", page.milliseconds, times["R"], "R", PAGE_R)
        report.figure(
            f"{name}: commands", f"{len(commands)}; no example was accepted of {', '.join(untimed) or 'none'}"
        )
        for command in _slowest(commands, SLOWEST_LISTED):
            against = f"{command.milliseconds / times['W']:,.1f} × W"
            report.figure(f"{name}: {command.work}", f"{command.milliseconds:,.1f} ms", against)


def _slowest(timed: list[Timed], count: int) -> list[Timed]:
    return sorted(timed, key=lambda row: row.milliseconds, reverse=True)[:count]


async def _pages(gm: Gm, times: Times, repeats: int) -> list[Timed]:
    """The slowest example of each view. Each is opened just after a command, so that nothing of it is kept."""
    phone = await gm.phone(mature.PATIENT)
    visits: list[tuple[Connection, Link]] = []
    for http, start in ((gm.http, gm.path), (phone.http, phone.path)):
        visits += [(http, link) for link in await crawl(http, start)]
    slowest: dict[str, Timed] = {}
    for http, link in visits:
        own_times = Times()
        for _ in range(repeats):
            await gm.change_something()
            await floors(gm, times)
            response = await own_times.take("page", link.open(http))
        timed = Timed(link.shape, own_times["page"], len(response.text) / 1000)
        if link.shape not in slowest or timed.milliseconds > slowest[link.shape].milliseconds:
            slowest[link.shape] = timed
    return list(slowest.values())


async def _commands(gm: Gm, times: Times, repeats: int, found: dict[str, Command]) -> tuple[list[Timed], list[str]]:
    """Those that were timed, and the names of the rest. One that a scene refuses is tried again in the next.

    Guessing is slow, so the examples are guessed on the first campaign, kept in `found`, and only repeated on the next.
    """
    is_first = not found
    timed = []
    untimed = sorted(COMMANDS.keys() - SITUATIONS.keys())
    for scene in examples.SCENES:
        for command in scene:
            await gm.click(command | {"confirmed": True})
        for name in list(untimed):
            if is_first:
                example = await _accepted(gm, islice(examples.guesses(name), MOST_GUESSES))
            else:
                example = await _accepted(gm, filter(None, [found.get(name)]))
            if not example:
                continue
            found[name] = example
            untimed.remove(name)
            timed.append(await _timed(gm, example, times, repeats))
    return timed, untimed


async def _in_situations(gm: Gm, scale: float, times: Times, repeats: int) -> list[Timed]:
    """The commands that need the table set up for them. It is left as it was."""
    gms = {mature.RULES: gm}
    timed = []
    for name, situation in SITUATIONS.items():
        if situation.rules not in gms:
            gms[situation.rules] = await mature.cast_under(situation.rules, gm.account, scale)
        its_gm = gms[situation.rules]
        for command in situation.before:
            await its_gm.click(command | {"confirmed": True})
        example = {"do": name, "confirmed": True} | situation.fields
        if situation.takes_the_newest_number:
            example[situation.takes_the_newest_number] = sites.newest_number(its_gm)
        timed.append(await _timed(its_gm, example, times, repeats))
        for _ in situation.before:
            await its_gm.click({"do": "undo"})
    return timed


async def _timed(gm: Gm, example: Command, times: Times, repeats: int) -> Timed:
    name = example["do"]
    for _ in range(repeats):
        await times.take(name, gm.click(example))
        await gm.click({"do": "undo"})
    return Timed(name, times[name])


async def _accepted(gm: Gm, guesses: Iterable[Command]) -> Command | None:
    for guess in guesses:
        # "confirmed" answers the page's question before the clock moves.
        guess = guess | {"confirmed": True}
        if await gm.try_click(guess):
            await gm.click({"do": "undo"})
            return guess
    return None
