"""A shown town in the players' recap: its counts, and a chart made of text, so that it is copied with the rest (M7)."""

from math import ceil

from rules.cases import towns
from rules.game import Game
from rules.time import calendar

BARS = "▁▂▃▄▅▆▇█"  # the first is for nobody
CHART_LENGTH = 14  # bars, which fit on one line of a phone


def paragraphs(game: Game, time: int) -> list[str]:
    """How each shown town stood at that time, and how it came to that."""
    told = []
    for town in towns.shown(game):
        counts = towns.history(game, town.name, until=time, most=CHART_LENGTH)
        sick, dead = town.sick, town.dead
        if time < game.time:
            sick, dead = counts[-1].sick, counts[-1].dead
        lines = [f"{town.name}: of {town.members:,}, {sick:,} sick and {dead:,} dead."]
        if len(counts) > 1:
            lines += _chart(game, counts)
        told.append("\n".join(lines))
    return told


def _chart(game: Game, counts: list[towns.Count]) -> list[str]:
    """A row for the sick and a row for the dead, on one scale."""
    most = max(max(count.sick, count.dead, 1) for count in counts)
    sick = "".join(_bar(count.sick, most) for count in counts)
    dead = "".join(_bar(count.dead, most) for count in counts)
    since = calendar.date(game.settings, counts[0].time)
    return [f"{sick} sick", f"{dead} dead", f"Since {since}. A full bar is {most:,}."]


def _bar(people: int, most: int) -> str:
    # Rounded up, so that one death in a city still shows.
    return BARS[ceil(people * (len(BARS) - 1) / most)]
