"""An outbreak's forecast. Each request plays a few more runs, and the page asks again until all are in."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ailments.forecasts.measures import MeasuresForm
from ailments.forecasts.outbreak import Group
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import shows_refusals
from patients.foresight.charts import Chart, evenly, round_steps, round_top
from patients.page_parts.fragments import url, values
from rules.game import Game
from rules.odds import outbreak
from rules.odds.outbreak import MOST_PLAYED, RUNS, Measures, Run
from rules.odds.outlook import spread
from rules.refusal import invalid
from rules.time import calendar
from rules.time.durations import DAY

WORK_A_REQUEST = 12_000
KEPT_FOR = 600  # seconds
_COUNTED = ("Sick", "Dead")

Spread = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Scenario:
    label: str
    style: str
    days: list[list[Spread]]  # for each day, the sick and the dead

    @property
    def peak(self) -> str:
        return f"{max(sick[1] for sick, _ in self.days):,}"

    @property
    def likely_dead(self) -> int:
        return self.days[-1][1][1]

    @property
    def toll(self) -> str:
        return _told(self.days[-1][1])


@gm_page
@require_safe
@shows_refusals
def forecast(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    group, form = Group.named(campaign, game, request.GET.get("name", "")), MeasuresForm(game, request.GET)
    if not form.is_valid():
        raise invalid(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    days = 7 * form.cleaned_data["weeks"]
    labels = {form.measures: form.described} | {Measures(): "As things stand"}
    runs = _play_some(campaign, game, group, sorted(labels, key=lambda measures: measures != Measures()), days)
    done = sum(map(len, runs.values()))
    reached = min(len(run.days) for played in runs.values() for run in played)
    scenarios = [
        Scenario(labels[measures], style, _spreads(group, played, reached))
        for (measures, played), style in zip(runs.items(), ("alone", "treated"), strict=False)
        if played
    ]
    context: dict[str, Any] = {
        "next": request.get_full_path() if done < RUNS * len(runs) else "",
        "done": done,
        "total": RUNS * len(runs),
        "runs": RUNS,
        "played": MOST_PLAYED if len(group.members) > MOST_PLAYED else 0,
        "revision": campaign.revision,
        "made": calendar.moment(game.settings, game.time),
        "last_day": calendar.date(game.settings, game.time + (reached - 1) * DAY),
        "cut_short": reached <= days,
        "scenarios": scenarios,
        "backfires": scenarios[-1].likely_dead > scenarios[0].likely_dead,
        "do_url": url("do", campaign.pk),
        "apply": values(form.command(group.name)) if form.measures != Measures() else "",
        "charts": [(title, _chart(game, scenarios, place)) for place, title in enumerate(_COUNTED)],
        "rows": [
            (
                calendar.date(game.settings, game.time + day * DAY),
                [_told(n) for one in scenarios for n in one.days[day]],
            )
            for day in range(reached)
        ],
    }
    return render(request, "foresight/forecast.html", context)


def _play_some(
    campaign: Campaign, game: Game, group: Group, tried: list[Measures], days: int
) -> dict[Measures, list[Run]]:
    """Runs are the same whoever plays them, so a server process that lacks some in its cache plays them again."""
    about = (campaign.pk, campaign.seed, campaign.revision, group.name, days)
    keys = {measures: "forecast:" + sha256(repr((about, measures)).encode()).hexdigest() for measures in tried}
    runs: dict[Measures, list[Run]] = {measures: cache.get(key, []) for measures, key in keys.items()}
    work = 0
    while work < WORK_A_REQUEST and len(runs[behind := min(tried, key=lambda one: len(runs[one]))]) < RUNS:
        runs[behind].append(outbreak.play(game, group.name, behind, days, len(runs[behind])))
        work += runs[behind][-1].work
    cache.set_many({keys[measures]: played for measures, played in runs.items()}, KEPT_FOR)
    return runs


def _spreads(group: Group, runs: list[Run], days: int) -> list[list[Spread]]:
    cleared = (0, group.size - len(group.members))  # nobody plays the dead who were cleared away
    return [
        [spread(group.scaled(run.days[day][n] + cleared[n]) for run in runs) for n in range(2)] for day in range(days)
    ]


def _chart(game: Game, scenarios: list[Scenario], place: int) -> Chart:
    last = len(scenarios[0].days) - 1
    ends = "; ".join(f"{one.label}: {_told(one.days[-1][place])}" for one in scenarios)
    top = round_top(max(day[place][2] for one in scenarios for day in one.days))
    chart = Chart(f"{_COUNTED[place]} after {last} days. {ends}", top, evenly(0, last))
    for one in scenarios:
        low, middle, high = ([(day, counts[place][n]) for day, counts in enumerate(one.days)] for n in range(3))
        chart.band(f"likely {one.style}", low, high)
        chart.line(f"median {one.style}", middle)
    chart.count_rows()
    chart.column(0, "Now")
    for ahead in round_steps(last * DAY, 2) if last else ():
        if not ahead % DAY:
            chart.column(ahead // DAY, calendar.date(game.settings, game.time + ahead))
    return chart


def _told(counts: Spread) -> str:
    low, middle, high = counts
    return f"{middle:,}" if low == high else f"{middle:,} ({low:,} to {high:,})"
