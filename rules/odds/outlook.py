"""What a prognosis is made of, and how much work may go into one."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, sqrt

from rules.values import effort

BAND = (0.1, 0.9)
MOST_MOMENTS = 60
SHOWN = 0.98  # a course goes on until this share of futures is settled
SUMS_A_STEP = 500  # as `rules.values.effort` counts
_Z = 1.96  # 95% confidence


@dataclass(frozen=True, slots=True)
class Effort:
    """How much work may go into a prognosis."""

    sums: int  # multiplications in the sum for pool cases
    branches: int  # instants that the engine plays while trying every outcome
    instants: int  # instants that it plays while sampling
    runs: int
    negligible: float = 1e-18  # a future with less chance than this is not played on


THOROUGH = Effort(sums=40_000_000, branches=15_000, instants=20_000, runs=2000)
# A page shows whole percents. It gives an answer AT_A_GLANCE, and then one in about a tenth of a second.
FOR_A_PAGE = Effort(sums=8_000_000, branches=2400, instants=2000, runs=400, negligible=1e-6)
AT_A_GLANCE = Effort(sums=500_000, branches=60, instants=200, runs=40, negligible=1e-6)
WHILE_TYPING = Effort(sums=200_000, branches=0, instants=500, runs=100)


class TooMuchWork(Exception):
    pass


class Allowance:
    """Counts work down, and raises TooMuchWork when it is used up. `a_step` of it is one step of effort."""

    def __init__(self, left: int, a_step: int = 1) -> None:
        self.left = left
        self._a_step = a_step

    def spend(self, amount: int) -> None:
        effort.spend(self.left // self._a_step - (self.left - amount) // self._a_step)
        self.left -= amount
        if self.left < 0:
            raise TooMuchWork


@dataclass(frozen=True, slots=True)
class Moment:
    """How things may stand at one time."""

    time: int
    living: dict[int, float]  # the chance of being alive with each amount of health
    dead: float

    def health(self, share: float) -> int:
        """The health that this share of futures is at or below. The dead have none."""
        below = self.dead + self.living.get(0, 0)
        health = 0
        for higher in sorted(self.living.keys() - {0}):
            if below >= share:
                break
            below += self.living[higher]
            health = higher
        return health

    @property
    def band(self) -> tuple[int, int, int]:
        """Health in a bad, a middling and a good future."""
        return self.health(BAND[0]), self.health(0.5), self.health(BAND[1])

    @property
    def mean(self) -> float:
        return sum(health * chance for health, chance in self.living.items())


@dataclass(frozen=True, slots=True)
class Prognosis:
    death: float
    course: list[Moment]  # from now on
    runs: int = 0  # 0 if it was summed
    unfinished: float = 0.0  # the share of runs that were cut short with the patient still in doubt

    @property
    def exact(self) -> bool:
        return not self.runs

    @property
    def margin(self) -> float:
        """How far the true chance may be from `death`: the longer arm of Wilson's interval, and the runs cut short."""
        if self.exact:
            return 0.0
        share, weight = self.death, _Z**2 / self.runs
        arm = sqrt(weight * share * (1 - share) + weight**2 / 4)
        return min(1.0, (weight * abs(0.5 - share) + arm) / (1 + weight) + self.unfinished)


def spread(values: Iterable[int]) -> tuple[int, int, int]:
    """A low, a middling and a high one among the results of several runs."""
    ranked = sorted(values)
    low, middle, high = (ranked[round(share * (len(ranked) - 1))] for share in (BAND[0], 0.5, BAND[1]))
    return low, middle, high


def thinned(course: list[Moment]) -> list[Moment]:
    """Few enough to draw, with the first and the last."""
    stride = ceil(len(course) / MOST_MOMENTS)
    return [*course[:-1:stride], course[-1]]
