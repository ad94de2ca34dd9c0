"""The groups that the GM shows to the players, as counts and a small chart (M7)."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import TypedDict

from campaigns.models import Campaign
from patients import engine
from rules.cases import towns
from rules.game import Game
from rules.time import calendar

CHART_WIDTH = 300
CHART_HEIGHT = 60


class Chart(TypedDict):
    """The points of two SVG lines, on one scale from 0 to `most`."""

    sick: str
    dead: str
    most: int
    since: str


@dataclass(frozen=True, slots=True)
class Shown:
    towns: list[towns.Town]
    charts: dict[str, Chart]  # by the town's name; one with nothing to draw has none


def of(campaign: Campaign, game: Game) -> Shown:
    if not game.underway.shown_groups:
        return Shown([], {})
    return _counted(campaign.pk, campaign.created, campaign.revision)


@lru_cache(maxsize=64)
def _counted(campaign_id: int, created: datetime, revision: int) -> Shown:
    """Counting loads every member, so the phones at a table share one count for each revision.

    `created` tells apart two campaigns that have had the same id.
    """
    game = engine.load(Campaign.objects.get(pk=campaign_id))
    shown = towns.shown(game)
    charts = {}
    for town in shown:
        counts = towns.history(game, town.name)
        if len(counts) > 1:
            charts[town.name] = _chart(game, counts)
    return Shown(shown, charts)


def _chart(game: Game, counts: list[towns.Count]) -> Chart:
    most = max(max(count.sick, count.dead, 1) for count in counts)
    start = counts[0].time
    length = counts[-1].time - start

    def point(time: int, people: int) -> str:
        across = CHART_WIDTH * (time - start) / length
        down = CHART_HEIGHT * (1 - people / most)
        return f"{across:.0f},{down:.0f}"

    return Chart(
        sick=" ".join(point(count.time, count.sick) for count in counts),
        dead=" ".join(point(count.time, count.dead) for count in counts),
        most=most,
        since=calendar.date(game.settings, start),
    )
