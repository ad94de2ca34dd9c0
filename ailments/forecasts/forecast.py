"""An outbreak's forecast. Each request plays a few more runs, and the page asks again until all are in."""

from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ailments.forecasts.groups import Group
from ailments.forecasts.measures import MeasuresForm
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import shows_refusals
from patients.foresight.charts import Chart, evenly, round_steps, round_top
from patients.page_parts.fragments import url, values
from rules.game import Game
from rules.odds import outbreak
from rules.odds.crowds import MOST_PLAYED
from rules.odds.outbreak import RUNS, Measures, Run
from rules.odds.outlook import spread
from rules.refusal import invalid
from rules.time import calendar
from rules.time.durations import DAY

WORK_A_REQUEST = 24_000
KEPT_FOR = 600  # seconds
NOTHING_MORE = Measures()


class Spread(NamedTuple):
    """One count, over all the runs."""

    low: int
    middle: int
    high: int

    def __str__(self) -> str:
        if self.low == self.high:
            return f"{self.middle:,}"
        return f"{self.middle:,} ({self.low:,} to {self.high:,})"


@dataclass(frozen=True, slots=True)
class Scenario:
    label: str
    style: str  # of its line in a chart
    sick: list[Spread]  # for each day
    dead: list[Spread]

    @property
    def peak(self) -> str:
        return f"{max(day.middle for day in self.sick):,}"

    @property
    def toll(self) -> Spread:
        return self.dead[-1]


@gm_page
@require_safe
@shows_refusals
def forecast(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    group = Group.named(campaign, game, request.GET.get("name", ""))
    form = MeasuresForm(game, request.GET)
    if not form.is_valid():
        raise invalid(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    days = 7 * form.cleaned_data["weeks"]
    runs = _play_some(campaign, game, group, list(dict.fromkeys([NOTHING_MORE, form.measures])), days)

    played = list(chain.from_iterable(runs.values()))
    reached = min(len(run.days) for run in played)
    scenarios = [_scenario("As things stand", "alone", group, runs[NOTHING_MORE], reached)]
    if form.measures != NOTHING_MORE and runs[form.measures]:
        scenarios.append(_scenario(form.described, "treated", group, runs[form.measures], reached))
    context: dict[str, Any] = {
        "done": len(played),
        "total": RUNS * len(runs),
        "runs": RUNS,
        "revision": campaign.revision,
        "made": calendar.moment(game.settings, game.time),
        "last_day": _date(game, reached - 1),
        "cut_short": reached <= days,
        "scenarios": scenarios,
        "backfires": scenarios[-1].toll.middle > scenarios[0].toll.middle,
        "has_doses": bool(form.measures.doses),
        "do_url": url("do", campaign.pk),
        "charts": [(counted, _chart(game, scenarios, counted)) for counted in ("sick", "dead")],
    }
    if len(group.members) > MOST_PLAYED:
        context["played"] = MOST_PLAYED
    if len(played) < RUNS * len(runs):
        context["next"] = request.get_full_path()
    else:
        context["rows"] = [_row(game, scenarios, day) for day in range(reached)]
        command = form.command(group.name)
        if command:
            context["apply"] = values(command)
    return render(request, "foresight/forecast.html", context)


def _play_some(
    campaign: Campaign, game: Game, group: Group, tried: list[Measures], days: int
) -> dict[Measures, list[Run]]:
    """Runs are the same whoever plays them, so a server process that lacks some in its cache plays them again."""
    about = (campaign.pk, campaign.seed, campaign.revision, group.name, days)
    keys = {measures: "forecast:" + sha256(repr((about, measures)).encode()).hexdigest() for measures in tried}
    runs: dict[Measures, list[Run]] = {measures: cache.get(key, []) for measures, key in keys.items()}
    work = 0
    while work < WORK_A_REQUEST:
        behind = min(tried, key=lambda measures: len(runs[measures]))
        if len(runs[behind]) == RUNS:
            break
        # Doses are typed for the whole population, of which the members may be a part.
        for_members = replace(behind, doses=behind.doses * group.size / (group.population or group.size))
        run = outbreak.play(game, group.name, for_members, days, len(runs[behind]))
        runs[behind].append(run)
        work += run.work
    cache.set_many({keys[measures]: played for measures, played in runs.items()}, KEPT_FOR)
    return runs


def _scenario(label: str, style: str, group: Group, runs: list[Run], days: int) -> Scenario:
    cleared_away = group.size - len(group.members)  # nobody plays these dead
    scenario = Scenario(label, style, [], [])
    for day in range(days):
        counts = [run.days[day] for run in runs]
        scenario.sick.append(Spread(*spread(group.scaled(sick) for sick, _ in counts)))
        scenario.dead.append(Spread(*spread(group.scaled(dead + cleared_away) for _, dead in counts)))
    return scenario


def _chart(game: Game, scenarios: list[Scenario], counted: str) -> Chart:
    """`counted` is "sick" or "dead"."""
    courses: list[tuple[Scenario, list[Spread]]] = [(scenario, getattr(scenario, counted)) for scenario in scenarios]
    last = len(scenarios[0].sick) - 1
    ends = "; ".join(f"{scenario.label}: {course[-1]}" for scenario, course in courses)
    top = 0
    for _, course in courses:
        top = max(top, *(day.high for day in course))
    chart = Chart(f"{counted.title()} after {last} days. {ends}", round_top(top), evenly(0, last))
    for scenario, course in courses:
        lows, middles, highs = zip(*course, strict=True)
        chart.band(f"likely {scenario.style}", list(enumerate(lows)), list(enumerate(highs)))
        chart.line(f"median {scenario.style}", enumerate(middles))
    chart.count_rows()
    chart.column(0, "Now")
    if last:
        for ahead in round_steps(last * DAY, 2):
            if ahead % DAY == 0:
                chart.column(ahead // DAY, _date(game, ahead // DAY))
    return chart


def _row(game: Game, scenarios: list[Scenario], day: int) -> tuple[str, list[str]]:
    figures = []
    for scenario in scenarios:
        figures += [str(scenario.sick[day]), str(scenario.dead[day])]
    return _date(game, day), figures


def _date(game: Game, days_ahead: int) -> str:
    return calendar.date(game.settings, game.time + days_ahead * DAY)
