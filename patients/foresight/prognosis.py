"""The prognosis of a character or a case, alone and with a treatment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.foresight.charts import Chart, Point, evenly, round_steps, stepped
from patients.foresight.history import health_so_far
from patients.page_parts.addresses import numbered
from patients.wording.words import count, percent
from rules.body.interruptions import subject_of
from rules.game import Game
from rules.library import PoolAilment
from rules.odds.care import Care, on_offer
from rules.odds.copies import in_doubt, left_alone
from rules.odds.outlook import FOR_A_PAGE, Prognosis
from rules.odds.prognosis import prognosis, with_care
from rules.state import Character
from rules.time import calendar
from rules.time.durations import DAY, HOUR, LONGEST, WEEK, spoken

PAST_SHARE = 0.28  # of the chart's width, whatever the length of the past
_OFTEN = {HOUR: "hourly", DAY: "daily", WEEK: "weekly"}


@dataclass(frozen=True, slots=True)
class Panel:
    """One prognosis, ready to show."""

    game: Game
    patient: Character
    found: Prognosis
    past: list[tuple[int, int]]
    until: int
    circumstance: str

    @property
    def death(self) -> str:
        return chance_of_death(self.found)

    @property
    def method(self) -> str:
        found = self.found
        if found.exact:
            return "Exact: every way that the dice can fall."
        if found.unfinished > 0.05:
            return f"It goes on too long to follow to its end: {found.runs:,} runs, so the true chance may be higher."
        return f"Sampled from {found.runs:,} runs, give or take {max(0.01, found.margin):.0%}."

    @property
    def rows(self) -> list[tuple[str, int, int, int, str]]:
        settings, course = self.game.settings, self.found.course
        shown = percent if self.found.exact else _sampled
        return [
            (calendar.moment(settings, one.time), *one.band, (percent if one is course[0] else shown)(one.dead))
            for one in course
        ]

    @property
    def past_rows(self) -> list[tuple[str, int]]:
        return [(calendar.moment(self.game.settings, time), health) for time, health in self.past]

    @property
    def health_chart(self) -> Chart:
        patient, now, (low, middle, high) = self.patient, self.game.time, self.found.course[-1].band
        label = f"{patient.name}'s {self.game.rules.sheet.health_word} {self.circumstance}: {patient.health} now"
        if self.until > now:
            label += f", and likely {middle} (from {low} to {high}) in {spoken(self.until - now)}"
        chart = Chart(label, patient.max_health, self._across())
        bands = [(moment.time, moment.band) for moment in self.found.course]
        lows, middles, highs = (self._to_the_end([(time, band[n]) for time, band in bands]) for n in range(3))
        chart.band("likely", lows, highs)
        chart.line("median", middles)
        if self.past:
            chart.line("past", stepped([(self._start, self.past[0][1]), *self.past, (now, patient.health)]))
            chart.now = f"{chart.across(now):.1%}"
        chart.count_rows()
        return chart

    @property
    def death_chart(self) -> Chart:
        now = self.game.time
        chart = Chart(f"The chance of being dead {self.circumstance} comes to {self.death}", 1, self._across())
        dead = self._to_the_end([(moment.time, moment.dead) for moment in self.found.course])
        chart.band("dead", [(now, 0), (_edge(now, self.until), 0)], dead)
        chart.line("dead-edge", dead)
        chart.row(0, "0")
        chart.row(1, "100%")
        if self.past and self.past[0][0] < now:
            chart.column(self._start, f"−{_roughly(now - self.past[0][0])}")
        chart.column(now, "Now")
        for seconds in round_steps(self.until - now, 2 if self.past else 3) if self.until > now else ():
            chart.column(now + seconds, f"+{_roughly(seconds)}")
        return chart

    @property
    def _start(self) -> float:
        """A little before the first change, so that its step shows."""
        first = self.past[0][0]
        return first - (self.game.time - first or 1) / 10

    def _across(self) -> Callable[[float], float]:
        now = self.game.time
        ahead = evenly(now, _edge(now, self.until))
        if not self.past:
            return ahead
        behind = evenly(self._start, now)
        share = 1 if self.until == now else PAST_SHARE if self.past[0][0] < now else PAST_SHARE / 4
        return lambda time: share * behind(time) if time <= now else share + (1 - share) * ahead(time)

    def _to_the_end(self, points: Sequence[Point]) -> list[Point]:
        return stepped([*points, (_edge(self.game.time, self.until), points[-1][1])])


@gm_page
@require_safe
def alone(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    character = numbered(game, number)
    patient = _with_the_case(request, character)
    found = prognosis(game, patient, FOR_A_PAGE)
    until, threatened = found.course[-1].time, in_doubt(left_alone(game, patient))
    query = urlencode(
        {"case": request.GET.get("case", ""), "ahead": until - game.time, "alone": round(found.death * 100)}
    )
    context = {
        "campaign": campaign,
        "patient": patient,
        "panel": Panel(game, patient, found, _past(campaign, patient), until, "if nobody acts"),
        "id": f"{number}-{'case' if 'case' in request.GET else 'all'}",  # a case's page can show both
        "threatened": threatened,
        "marks": _marks(game, patient, found),
        "leaves_out": patient != character,
        "offers": [(_key(care), _described(game, patient, care)) for care in on_offer(game, patient) if threatened],
        "care_url": f"{reverse('prognosis-with-care', args=[campaign.pk, number])}?{query}",
    }
    return render(request, "foresight/prognosis.html", context)


@gm_page
@require_safe
def treated(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    patient = _with_the_case(request, numbered(game, number))
    panel = None
    if care := next((care for care in on_offer(game, patient) if _key(care) == request.GET.get("care")), None):
        ahead = request.GET.get("ahead", "")
        until = game.time + (min(LONGEST, int(ahead)) if ahead.isdecimal() and len(ahead) < 20 else WEEK)
        found = with_care(game, patient, care, FOR_A_PAGE, _edge(game.time, until))
        circumstance = f"with {_described(game, patient, care)}"
        panel = Panel(game, patient, found, _past(campaign, patient), until, circumstance)
    in_vain = bool(panel and _is_no_better(panel.found, request.GET.get("alone", "")))
    context = {"panel": panel, "tone": "alone" if in_vain else "treated", "in_vain": in_vain}
    return render(request, "foresight/panel.html", context)


def _marks(game: Game, patient: Character, found: Prognosis) -> str:
    """In a game that counts successes and failures, where they stand and how it may end."""
    if patient.status != "dying" or not (marks := game.rules.dying.marks(patient)):
        return ""
    so_far = f"{count(marks[0], 'success', 'successes')} and {count(marks[1], 'failure')}"
    said = f"{game.rules.dying.next_step.capitalize()}s so far: {so_far}."
    if patient.cases or patient.bleeds or not found.exact:
        return said
    up = sum(chance for health, chance in found.course[-1].living.items() if health)
    stable = percent(1 - found.death - up)
    return f"{said} Left alone: {stable} Stable, {percent(up)} back on their feet, {percent(found.death)} dead."


def chance_of_death(found: Prognosis) -> str:
    return percent(found.death) if found.exact else _sampled(found.death)


def _sampled(share: float) -> str:
    """No sample can show that something is certain."""
    return percent(min(0.999, max(0.001, share)))


def _is_no_better(found: Prognosis, alone: str) -> bool:
    """`alone` is the chance of death untreated, in percent. A sample can land on either side of it by luck."""
    untreated = int(alone) / 100 if alone.isdecimal() and len(alone) <= 3 else 0
    return untreated > 0 and untreated - found.death <= min(found.margin, untreated / 10)


def _edge(now: int, until: int) -> int:
    """A chart goes on a little after the last moment, so that its step shows."""
    return until + (until - now) // 16


def _with_the_case(request: HttpRequest, character: Character) -> Character:
    """Asked about one running case, it leaves out whatever else is still doing harm."""
    wanted = [case for case in character.cases if str(case.number) == request.GET.get("case")]
    return replace(character, cases=wanted, bleeds=[]) if wanted else character


def _past(campaign: Campaign, patient: Character) -> list[tuple[int, int]]:
    past = health_so_far(campaign, patient.number)
    return past if any(health != patient.health for _, health in past) else []


def _key(care: Care) -> str:
    way = care.treatment
    return "-".join(str(part or 0) for part in (care.healer, way.action, way.ailment, way.power, way.rank, way.choice))


def _described(game: Game, patient: Character, care: Care) -> str:
    treatment, subject = care.treatment, subject_of(game, care.treatment)
    action = game.rules.actions[treatment.action]
    words = [game.cast.at_hand[care.healer].name, action.trying or f"giving {action.title(game, treatment)}"]
    if treatment.rank and treatment.power and game.remedy(treatment.power).has_ranks:
        words.append(f"at {game.rules.sheet.spell_rank} {treatment.rank}")
    ailment = game.library.ailments.get(treatment.ailment or 0)
    if isinstance(ailment, PoolAilment) and action.by_the_interval:
        words.append(_OFTEN.get(game.seconds(ailment.interval), f"every {ailment.interval.removeprefix('1 ')}"))
    return " ".join(words) + (f" ({subject})" if ailment and len(patient.cases) > 1 else "")


def _roughly(seconds: int) -> str:
    return " ".join(spoken(seconds).split()[:2]) if not 60 < seconds < 180 else f"{seconds} s"
