"""The groups that the GM shows to the players, as counts and a small chart (M7)."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import TypedDict

from campaigns.models import Campaign
from patients import engine
from rules.body import illness
from rules.cases import towns
from rules.cases.towns import Town
from rules.game import Game
from rules.state import Case, Character, PastCase
from rules.time import calendar
from rules.values.names import name_key

CHART_WIDTH = 300
CHART_HEIGHT = 60
MOST_SYMPTOMS = 5


class Chart(TypedDict):
    """The points of two SVG lines, on one scale from 0 to `most`."""

    sick: str
    dead: str
    most: int
    since: str


class Details(TypedDict):
    """What a page shows of a town, beside its counts."""

    chart: Chart | None  # None while there is nothing to draw
    symptoms: list[str]  # the commonest first
    well_again: int


@dataclass(frozen=True, slots=True)
class Shown:
    towns: list[Town] = field(default_factory=list)
    details: dict[str, Details] = field(default_factory=dict)  # by the town's name
    home_of: dict[int, str] = field(default_factory=dict)  # the name of each member's town, by their number
    recoveries: Counter[tuple[str, int]] = field(default_factory=Counter)  # by a town's key and the time


def of(campaign: Campaign, game: Game) -> Shown:
    if not game.underway.shown_groups:
        return Shown()
    return _counted(campaign.pk, campaign.created, campaign.revision)


@lru_cache(maxsize=64)
def _counted(campaign_id: int, created: datetime, revision: int) -> Shown:
    """Counting loads every member, so the phones at a table share one count for each revision.

    `created` tells apart two campaigns that have had the same id.
    """
    game = engine.load(Campaign.objects.get(pk=campaign_id))
    shown = Shown(towns.shown(game))
    for town in shown.towns:
        members = game.cast.group(town.name)
        symptoms: Counter[str] = Counter()
        well_again = 0
        for member in members:
            shown.home_of.setdefault(member.number, town.name)
            showing = illness.all_symptoms(game, filter(is_visible, member.cases))
            symptoms.update(showing)
            recoveries = _recoveries(member)
            shown.recoveries.update((name_key(town.name), time) for time in recoveries)
            if recoveries and not showing and not member.dead:
                well_again += 1
        shown.details[town.name] = Details(
            chart=_chart(game, towns.history(game, town.name)),
            symptoms=[symptom for symptom, _ in symptoms.most_common(MOST_SYMPTOMS)],
            well_again=well_again,
        )
    return shown


def is_visible(case: Case | PastCase) -> bool:
    return case.revealed or not case.hidden


def _recoveries(member: Character) -> set[int]:
    """When they were seen to get over something."""
    times = set()
    for case in member.past_cases:
        had_symptoms = any(symptoms for _, symptoms in case.shown or ())
        if had_symptoms and is_visible(case) and case.how != "died":
            times.add(case.ended)
    return times


def _chart(game: Game, counts: list[towns.Count]) -> Chart | None:
    if len(counts) < 2:
        return None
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
