"""One prognosis as a page shows it: a chance of death, two charts and a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from patients.foresight.charts import Chart, Point, evenly, round_steps, stepped
from patients.wording.words import percent
from rules.game import Game
from rules.odds.outlook import Prognosis
from rules.state import Character
from rules.time import calendar
from rules.time.durations import spoken

PAST_SHARE = 0.28  # of the chart's width, whatever the length of the past


@dataclass(frozen=True, slots=True)
class Panel:
    game: Game
    patient: Character
    found: Prognosis
    past: list[tuple[int, int]]  # each a time, and the health that they were left with
    until: int
    circumstance: str  # such as "if nobody acts"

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
        """For each moment: when, a low, a likely and a high health, and the chance of being dead."""
        rows = []
        for moment in self.found.course:
            dead = _sampled(moment.dead)
            if self.found.exact or moment is self.found.course[0]:
                dead = percent(moment.dead)
            rows.append((calendar.moment(self.game.settings, moment.time), *moment.band, dead))
        return rows

    @property
    def past_rows(self) -> list[tuple[str, int]]:
        return [(calendar.moment(self.game.settings, time), health) for time, health in self.past]

    @property
    def health_chart(self) -> Chart:
        patient, now, course = self.patient, self.game.time, self.found.course
        label = f"{patient.name}'s {self.game.rules.sheet.health_word} {self.circumstance}: {patient.health} now"
        if self.until > now:
            low, likely, high = course[-1].band
            label += f", and likely {likely} (from {low} to {high}) in {spoken(self.until - now)}"
        chart = Chart(label, patient.max_health, self._across())

        lows, middles, highs = [], [], []
        for moment in course:
            low, likely, high = moment.band
            lows.append((moment.time, low))
            middles.append((moment.time, likely))
            highs.append((moment.time, high))
        chart.band("likely", self._to_the_end(lows), self._to_the_end(highs))
        chart.line("median", self._to_the_end(middles))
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
        chart.band("dead", [(now, 0), (edge(now, self.until), 0)], dead)
        chart.line("dead-edge", dead)
        chart.row(0, "0")
        chart.row(1, "100%")
        if self.past and self.past[0][0] < now:
            chart.column(self._start, f"−{_roughly(now - self.past[0][0])}")
        chart.column(now, "Now")
        if self.until > now:
            room_for = 2 if self.past else 3
            for seconds in round_steps(self.until - now, room_for):
                chart.column(now + seconds, f"+{_roughly(seconds)}")
        return chart

    @property
    def _start(self) -> float:
        """A little before the first change, so that its step shows."""
        first = self.past[0][0]
        return first - (self.game.time - first or 1) / 10

    @property
    def _past_share(self) -> float:
        """How much of the chart's width the past gets."""
        if self.until == self.game.time:
            return 1
        if self.past[0][0] < self.game.time:
            return PAST_SHARE
        return PAST_SHARE / 4  # it all happened at this instant

    def _across(self) -> Callable[[float], float]:
        """The place of each time, from 0 to 1. The past and the future have scales of their own."""
        now = self.game.time
        ahead = evenly(now, edge(now, self.until))
        if not self.past:
            return ahead
        behind = evenly(self._start, now)
        share = self._past_share

        def place(time: float) -> float:
            if time <= now:
                return share * behind(time)
            return share + (1 - share) * ahead(time)

        return place

    def _to_the_end(self, points: Sequence[Point]) -> list[Point]:
        return stepped([*points, (edge(self.game.time, self.until), points[-1][1])])


def chance_of_death(found: Prognosis) -> str:
    if found.exact:
        return percent(found.death)
    return _sampled(found.death)


def edge(now: int, until: int) -> int:
    """A chart goes on a little after the last moment, so that its step shows."""
    return until + (until - now) // 16


def _sampled(share: float) -> str:
    """No sample can show that something is certain."""
    return percent(min(0.999, max(0.001, share)))


def _roughly(seconds: int) -> str:
    """In its largest unit alone, but "90 s" would lose too much as "1 min"."""
    if 60 < seconds < 180:
        return f"{seconds} s"
    return " ".join(spoken(seconds).split()[:2])
