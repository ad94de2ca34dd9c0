"""What the Patch up dialog says beforehand: how long it will take, what it will spend, and who may die."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from patients.wording.words import count, percent
from rules.clock.sickbed.plan import Plan
from rules.game import Game
from rules.odds.patching import Estimate
from rules.time import calendar
from rules.time.durations import DAY, HOUR, spoken
from rules.values.fields import listed

ENOUGH_RUNS = 40  # with fewer, no chance is given, and the GM is offered more
_STILL_TO_DO = {
    "safe": "someone is still in danger after {limit}",
    "healed": "wounds remain that nobody can heal within {limit}",
    "well": "not everyone is well after {limit}",
}


@dataclass(frozen=True, slots=True)
class Outlook:
    """An estimate in words."""

    game: Game
    plan: Plan
    found: Estimate

    @property
    def likely(self) -> str:
        """Empty if it takes no time."""
        _, middling, _ = self.found.seconds
        if middling:
            return _roughly(middling)
        return ""

    @property
    def ends(self) -> str:
        _, middling, _ = self.found.seconds
        return calendar.moment(self.game.settings, self.game.time + middling, self.game.time)

    @property
    def range(self) -> str:
        quick, _, slow = self.found.seconds
        if _roughly(quick) == _roughly(slow):
            return ""
        if not quick:
            return f"up to {_roughly(slow)}"
        return f"from {_roughly(quick)} to {_roughly(slow)}"

    @property
    def has_few_runs(self) -> bool:
        return self.found.runs < ENOUGH_RUNS

    @property
    def deaths(self) -> str:
        """A few runs give a count and no percentage, which would look surer than it is."""
        found = self.found
        runs = count(found.runs, "trial run")
        if not found.with_a_death:
            if self.has_few_runs:
                return f"none in only {runs}, too few to call it safe"
            return f"none in {runs}"
        who = _likeliest(found.died)
        if self.has_few_runs:
            return f"{who} died in {found.with_a_death} of only {runs}, too few to give a chance"
        return f"about {_share(found.with_a_death, found.runs)} in {runs}: {who}"

    @property
    def spends(self) -> str:
        parts = []
        if self.found.sup:
            parts.append(f"{self._about(self.found.sup)} SUP")
        by_holder = defaultdict(list)
        for (holder, stock), total in self.found.spent.items():
            by_holder[holder].append(f"{self._about(total)} × {stock}")
        parts += [f"{holder}: {listed(stocks)}" for holder, stocks in by_holder.items()]
        return "; ".join(parts) or "nothing"

    @property
    def work(self) -> list[tuple[str, str]]:
        """Each healer and action, with whom it is for and how often."""
        patients = defaultdict(list)
        for (healer, label, patient), total in self.found.treatments.items():
            mean = self.found.mean(total)
            if mean <= 0.5:
                times = "(maybe)"
            else:
                times = f"×{round(mean):,}"
            patients[healer, label].append(f"{patient} {times}")
        return [(healer, f"{label} on {listed(names)}") for (healer, label), names in patients.items()]

    @property
    def resters(self) -> str:
        return listed(self.found.resters)

    @property
    def wounds_left(self) -> str:
        if self.plan.goal != "healed":
            return ""
        means = {name: round(self.found.mean(total)) for name, total in self.found.wounds_left.items()}
        return ", ".join(f"{name} about {mean}" for name, mean in means.items() if mean)

    @property
    def warnings(self) -> list[str]:
        found = self.found
        chances = [
            (found.with_a_fall, f"{_likeliest(found.fell)} falls Dying meanwhile, which stops the clock"),
            (found.halts["gave_up"], _STILL_TO_DO[self.plan.goal].format(limit=spoken(self.plan.within))),
            (found.halts["rolls"], "it stops early, because so much is going on"),
        ]
        all_runs = count(found.runs, "trial run")
        return [f"In {runs} of {all_runs}, {what}." for runs, what in chances if runs]

    def _about(self, total: int) -> str:
        mean = self.found.mean(total)
        if mean <= 0.5:
            return "maybe 1"
        return f"about {round(mean):,}"


def _roughly(seconds: int) -> str:
    """Minutes mean nothing in a stay of days."""
    if not seconds:
        return "no time"
    if seconds > 3 * DAY:
        return count(round(seconds / DAY), "day")
    if seconds > DAY:
        return spoken(round(seconds / HOUR) * HOUR)
    return spoken(seconds)


def _share(some: int, runs: int) -> str:
    """No sample can show that something is certain."""
    return percent(min(0.99, some / runs))


def _likeliest(names: Counter[str]) -> str:
    return listed((name for name, _ in names.most_common(3)), "or")
