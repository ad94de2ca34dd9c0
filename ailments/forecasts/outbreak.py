"""A group's outbreak so far: a chart, and a line a day to narrate from."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from ailments.forecasts.measures import MeasuresForm
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.foresight import history
from patients.foresight.charts import Chart, evenly, round_steps, stepped
from patients.page_parts.fragments import values
from rules.game import Game
from rules.library import PoolAilment
from rules.odds.census import Census
from rules.past.history import Standing
from rules.refusal import invalid
from rules.state import Character
from rules.time import calendar
from rules.time.durations import DAY, HOUR
from rules.values.fields import listed, name_key
from rules.values.vectors import dice_by_vector

MOST_DAYS = 90
CHART_STEPS = 120
SYMPTOMS_TOLD = 5
PRECAUTIONS_TOLD = 4
_FROM_THE_BOTTOM: tuple[Standing, ...] = ("dead", "sick", "cured", "recovered", "well")


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    members: list[Character]
    population: int | None
    census: Census
    now: int

    @classmethod
    def named(cls, campaign: Campaign, game: Game, name: str) -> "Group":
        if not (members := game.cast.group(name)):
            raise Http404
        name = next(spelt for spelt in members[0].groups if name_key(spelt) == name_key(name))
        counts = (count for held, count in game.settings.populations.items() if name_key(held) == name_key(name))
        history.recall_symptoms(campaign, members)
        census = Census(name, members, history.departures(campaign, name))
        return cls(name, members, next(counts, None), census, game.time)

    @property
    def size(self) -> int:
        """Its members, and its dead who have been cleared away."""
        return max(len(self.members), self.census.size(self.now))

    def scaled(self, count: float) -> int:
        """How many people this many members stand for now."""
        return round(count * (self.population or self.size) / self.size)

    def people(self, time: int) -> dict[Standing, int]:
        """Its counts at that time, scaled by the size that it had then."""
        size = self.census.size(time) or 1
        counts = self.census.at(time)
        return {name: round(counts[name] * (self.population or size) / size) for name in self.census.standings}


@gm_page
@require_safe
def outbreak(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    group = Group.named(campaign, game, request.GET.get("name", ""))
    living = [one for one in group.members if not one.dead]
    running = {case.ailment for one in living for case in one.cases}
    exposed_to = {exposure.ailment for one in living for exposure in one.exposures}
    contained = sorted(number for number in running - exposed_to if not _is_catching(game, number))
    context: dict[str, Any] = {
        "campaign": campaign,
        "group": group,
        "totals": [(name, f"{count:,}") for name, count in group.people(game.time).items()],
        "precautions": _precautions(living),
        "drop_precautions": values({"do": "drop_precautions", "group": group.name}),
        "population": f"{group.population:,}" if group.population else "",
        "form": MeasuresForm(game, spreading=bool(exposed_to or running - set(contained))),
        "ongoing": bool(running or exposed_to),
        "contained": [
            _contained(game, number) for number in contained if not all(one.case_of(number) for one in living)
        ],
    }
    if group.census.began is not None:
        start = max(group.census.began, game.time - MOST_DAYS * DAY)
        days = _days(game, group, min(start, game.time))
        context |= {"chart": _chart(game, group, start), "days": days, "today": days[0]}
    return render(request, "foresight/outbreak.html", context)


@gm_page
@require_POST
@shows_refusals
def population(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    group = Group.named(campaign, game, request.POST.get("name", ""))
    typed = request.POST.get("population", "").strip()
    counts = {
        name: count for name, count in game.settings.populations.items() if name_key(name) != name_key(group.name)
    }
    said = f"{group.name} stands for its members alone."
    if typed:
        counts[group.name] = _head_count(typed, group.size)
        said = f"{group.name} stands for {counts[group.name]:,} people."
    return done(request, act(request, campaign, {"do": "change_settings", "settings": {"populations": counts}}), said)


def _precautions(living: list[Character]) -> str:
    taken = Counter(held for one in living for held in dice_by_vector(one.precautions).items() if held[1])
    return listed(
        f"+{dice} against {vector}" + (f" ({count:,} of {len(living):,})" if count < len(living) else "")
        for (vector, dice), count in taken.most_common(PRECAUTIONS_TOLD)
    )


def _is_catching(game: Game, number: int) -> bool:
    return isinstance(ailment := game.library.ailments[number], PoolAilment) and ailment.carried_by is not None


def _contained(game: Game, number: int) -> dict[str, Any]:
    """An ailment that nobody else will catch. Only a pool ailment can be made to spread by itself."""
    ailment = game.library.ailments[number]
    vectors = ailment.vectors if isinstance(ailment, PoolAilment) else []
    return {"number": number, "name": ailment.name, "is_pool": isinstance(ailment, PoolAilment), "by": listed(vectors)}


def _head_count(typed: str, least: int) -> int:
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}([,.'\s][0-9]{3}){1,3}", typed):
        raise invalid(f"“{typed[:40]}” is not a number of people. Write it like 40,000.")
    if (count := int(re.sub(r"\D", "", typed))) < least:
        raise invalid(f"The group has {least:,} members, so it can't stand for fewer.")
    return count


def _chart(game: Game, group: Group, start: int) -> Chart:
    span = max(HOUR, game.time - start)
    first, last = game.time - span - span // 25, game.time + span // 25  # so that the first and last steps show
    changes = [time for time in group.census.times if time > first]
    times = [first, *changes[:: 1 + len(changes) // CHART_STEPS], game.time, last]
    counts = [group.people(time) for time in times]
    told = ", ".join(f"{count:,} {name}" for name, count in counts[-1].items())
    top = group.population or max(map(group.census.size, times))
    chart = Chart(f"{group.name} over time. Now: {told}", top, evenly(first, last))
    below = [0] * len(times)
    for name in filter(group.census.standings.__contains__, _FROM_THE_BOTTOM):
        above = [under + count[name] for under, count in zip(below, counts, strict=True)]
        low, high = (stepped([*zip(times, edge, strict=True)]) for edge in (below, above))
        chart.band(f"stock {name}", low, high)
        below = above
    chart.count_rows()
    steps = list(round_steps(span, 3))
    tell = calendar.date if all(ago % DAY == 0 for ago in steps) else calendar.time_of_day
    for ago in steps:
        chart.column(game.time - ago, tell(game.settings, game.time - ago) if ago <= game.time else "")
    chart.column(game.time, "Now")
    return chart


def _days(game: Game, group: Group, start: int) -> list[dict[str, Any]]:
    """Each day as it stood at this time of day, the latest first."""
    days = []
    for time in range(game.time, start - 1, -DAY):
        counts, before = group.people(time), group.people(time - DAY)
        # The scale moves when members come or go, and that is nobody's death.
        has_died = group.census.at(time)["dead"] > group.census.at(time - DAY)["dead"]
        died = max(0, counts["dead"] - before["dead"]) if has_died else 0
        line = _narrated(counts, died, group.census.symptoms(time))
        shown = [f"{count:,}" for count in counts.values()]
        days.append({"date": calendar.date(game.settings, time), "counts": shown, "line": line})
    return days


def _narrated(counts: dict[Standing, int], died: int, symptoms: list[str]) -> str:
    sick, dead = counts["sick"], counts["dead"]
    line = f"{sick:,} {'is' if sick == 1 else 'are'} sick" if sick else "Nobody is sick"
    if dead:
        line += f" and {dead:,} {'is' if dead == 1 else 'are'} dead"
    if died:
        line += f", {'all' if died == dead > 1 else f'{died:,}'} since yesterday" if dead > 1 else " since yesterday"
    if cured := counts.get("cured"):
        line += f". {cured:,} {'has' if cured == 1 else 'have'} been cured"
    return f"{line}. In the streets: {listed(symptoms[:SYMPTOMS_TOLD])}." if symptoms else f"{line}."
