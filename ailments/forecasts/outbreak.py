"""A group's outbreak so far: a chart, and a line a day to narrate from."""

import re
from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from ailments.forecasts import account
from ailments.forecasts.groups import Group
from ailments.forecasts.measures import MeasuresForm
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.foresight.charts import Chart, evenly, round_steps, stepped
from patients.page_parts.fragments import values
from rules.game import Game
from rules.past.history import Standing
from rules.refusal import invalid
from rules.state import Character
from rules.time import calendar
from rules.time.durations import DAY, HOUR
from rules.values.fields import listed
from rules.values.names import name_key
from rules.values.vectors import dice_by_vector

MOST_DAYS = 90
CHART_STEPS = 120
SYMPTOMS_TOLD = 5
PRECAUTIONS_TOLD = 4
_FROM_THE_BOTTOM: tuple[Standing, ...] = ("dead", "sick", "cured", "recovered", "well")


@gm_page
@require_safe
def outbreak(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    group = Group.named(campaign, game, request.GET.get("name", ""))
    living = [member for member in group.members if not member.dead]
    running: Counter[int] = Counter()  # how many have each ailment
    exposed_to: set[int] = set()
    for member in living:
        running.update(case.ailment for case in member.cases)
        exposed_to.update(exposure.ailment for exposure in member.exposures)
    spreading = exposed_to | {number for number in running if game.library.ailments[number].carried_by is not None}
    contained = [number for number in sorted(running) if number not in spreading and running[number] < len(living)]
    context: dict[str, Any] = {
        "campaign": campaign,
        "group": group,
        "totals": [(name, f"{count:,}") for name, count in group.people(game.time).items()],
        "precautions": _precautions(living),
        "drop_precautions": values({"do": "drop_precautions", "group": group.name}),
        "form": MeasuresForm(game, spreading=bool(spreading)),
        "ongoing": bool(running or exposed_to),
        "contained": [_contained(game, number) for number in contained],
        "account": account.so_far(game, group),
    }
    if group.population:
        context["population"] = f"{group.population:,}"
    if group.census.began is not None:
        start = max(group.census.began, game.time - MOST_DAYS * DAY)
        days = _days(game, group, min(start, game.time))
        context |= {"chart": _chart(game, group, start), "days": days, "today": days[0]}
    return render(request, "foresight/outbreak.html", context)


@gm_page
@require_POST
@shows_refusals
def population(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Sets how many people a group's members stand for. A blank makes them stand for themselves."""
    game = engine.load(campaign)
    group = Group.named(campaign, game, request.POST.get("name", ""))
    typed = request.POST.get("population", "").strip()
    populations = game.settings.populations
    counts = {name: count for name, count in populations.items() if name_key(name) != name_key(group.name)}
    said = f"{group.name} stands for its members alone."
    if typed:
        counts[group.name] = _head_count(typed, group.size)
        said = f"{group.name} stands for {counts[group.name]:,} people."
    return done(request, act(request, campaign, {"do": "change_settings", "settings": {"populations": counts}}), said)


def _precautions(living: list[Character]) -> str:
    takers: Counter[tuple[str, int]] = Counter()
    for member in living:
        takers.update((vector, dice) for vector, dice in dice_by_vector(member.precautions).items() if dice)
    said = []
    for (vector, dice), count in takers.most_common(PRECAUTIONS_TOLD):
        if count < len(living):
            said.append(f"+{dice} against {vector} ({count:,} of {len(living):,})")
        else:
            said.append(f"+{dice} against {vector}")
    return listed(said)


def _contained(game: Game, number: int) -> dict[str, Any]:
    """An ailment that nobody else will catch, as things stand."""
    ailment = game.library.ailments[number]
    return {
        "number": number,
        "name": ailment.name,
        "could_spread": bool(ailment.exposure_spacing),
        "by": listed(ailment.travels_by),
        "is_a_mystery": bool(ailment.clues),  # its source was most likely closed on purpose
    }


def _head_count(typed: str, least: int) -> int:
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}([,.'\s][0-9]{3}){1,3}", typed):
        raise invalid(f"“{typed[:40]}” is not a number of people. Write it like 40,000.")
    count = int(re.sub(r"\D", "", typed))
    if count < least:
        raise invalid(f"The group has {least:,} members, so it can't stand for fewer.")
    return count


def _chart(game: Game, group: Group, start: int) -> Chart:
    """A band for each standing, one on top of another."""
    span = max(HOUR, game.time - start)
    margin = span // 25  # so that the first and last steps show
    first, last = game.time - span - margin, game.time + margin
    changes = [time for time in group.census.times if time > first]
    times = [first, *changes[:: 1 + len(changes) // CHART_STEPS], game.time, last]
    counts = [group.people(time) for time in times]
    told = ", ".join(f"{count:,} {name}" for name, count in counts[-1].items())
    top = group.population or max(map(group.census.size, times))
    chart = Chart(f"{group.name} over time. Now: {told}", top, evenly(first, last))
    lower_edge = [(time, 0) for time in times]
    for name in _FROM_THE_BOTTOM:
        if name in group.census.standings:
            upper_edge = [(time, below + count[name]) for (time, below), count in zip(lower_edge, counts, strict=True)]
            chart.band(f"stock {name}", stepped(lower_edge), stepped(upper_edge))
            lower_edge = upper_edge
    chart.count_rows()
    _label_times(game, chart, span)
    return chart


def _label_times(game: Game, chart: Chart, span: int) -> None:
    steps = list(round_steps(span, 3))
    by_days = all(ago % DAY == 0 for ago in steps)
    for ago in steps:
        time = game.time - ago
        if time < 0:  # before the campaign began
            chart.column(time, "")
        elif by_days:
            chart.column(time, calendar.date(game.settings, time))
        else:
            chart.column(time, calendar.time_of_day(game.settings, time))
    chart.column(game.time, "Now")


def _days(game: Game, group: Group, start: int) -> list[dict[str, Any]]:
    """Each day as it stood at this time of day, the latest first."""
    days = []
    for time in range(game.time, start - 1, -DAY):
        counts = group.people(time)
        died = 0
        # The scale moves when members come or go, and that is nobody's death.
        if group.census.at(time)["dead"] > group.census.at(time - DAY)["dead"]:
            died = max(0, counts["dead"] - group.people(time - DAY)["dead"])
        line = _narrated(counts, died, group.census.symptoms(time))
        shown = [f"{count:,}" for count in counts.values()]
        days.append({"date": calendar.date(game.settings, time), "counts": shown, "line": line})
    return days


def _narrated(counts: dict[Standing, int], died: int, symptoms: list[str]) -> str:
    sick, dead, cured = counts["sick"], counts["dead"], counts.get("cured", 0)
    line = "Nobody is sick"
    if sick:
        line = _so_many(sick, "is sick", "are sick")
    if dead:
        line += f" and {_so_many(dead, 'is dead', 'are dead')}"
    if died and dead <= 1:
        line += " since yesterday"
    elif died and died == dead:
        line += ", all since yesterday"
    elif died:
        line += f", {died:,} since yesterday"
    if cured:
        line += f". {_so_many(cured, 'has', 'have')} been cured"
    if symptoms:
        line += f". In the streets: {listed(symptoms[:SYMPTOMS_TOLD])}"
    return f"{line}."


def _so_many(count: int, for_one: str, for_more: str) -> str:
    if count == 1:
        return f"1 {for_one}"
    return f"{count:,} {for_more}"
