"""The geometry of a chart, for templates/foresight/chart.html. Places are percentages, so it fits any width."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.time.durations import DAY, HOUR, MINUTE, WEEK, YEAR

Point = tuple[float, float]  # a time and a value
_STEPS = (
    *(1, 2, 6, 12, 30),
    *(MINUTE * count for count in (1, 2, 5, 10, 15, 30)),
    *(HOUR * count for count in (1, 2, 4, 6, 12)),
    *(DAY * count for count in (1, 2, 4)),
    *(WEEK * count for count in (1, 2, 4, 8, 13, 26)),
    *(YEAR * count for count in (1, 2, 5, 10, 25, 50)),
)


@dataclass(frozen=True, slots=True)
class Shape:
    element: str
    style: str
    points: str


@dataclass(frozen=True, slots=True)
class Tick:
    place: str
    label: str
    anchor: str = "middle"


@dataclass
class Chart:
    """`across` gives a time's place, from 0 to 1. `label` says in words what the chart shows."""

    label: str
    top: float
    across: Callable[[float], float]
    shapes: list[Shape] = field(default_factory=list)
    columns: list[Tick] = field(default_factory=list)
    rows: list[Tick] = field(default_factory=list)
    now: str = ""

    def line(self, style: str, points: Iterable[Point]) -> None:
        self._draw("polyline", style, points)

    def band(self, style: str, low: Sequence[Point], high: Sequence[Point]) -> None:
        self._draw("polygon", style, [*high, *reversed(low)])

    def column(self, time: float, label: str) -> None:
        place = self.across(time)
        # A label at either end is kept inside the chart.
        anchor = "middle"
        if place < 0.04:
            anchor = "start"
        elif place > 0.94:
            anchor = "end"
        self.columns.append(Tick(f"{place:.1%}", label, anchor))

    def row(self, value: float, label: str) -> None:
        self.rows.append(Tick(f"{1 - value / self.top:.1%}", label))

    def count_rows(self) -> None:
        for value in dict.fromkeys((0, round(self.top / 2), round(self.top))):
            self.row(value, short(value))

    def _draw(self, element: str, style: str, points: Iterable[Point]) -> None:
        places = (f"{100 * self.across(time):.1f},{100 - 100 * min(1, value / self.top):.1f}" for time, value in points)
        self.shapes.append(Shape(element, style, " ".join(places)))


def evenly(start: float, end: float) -> Callable[[float], float]:
    return lambda time: (time - start) / (end - start or 1)


def stepped(points: Sequence[Point]) -> list[Point]:
    """Each value holds until the next."""
    corners = []
    for (time, value), (later, _) in pairwise(points):
        corners += [(time, value), (later, value)]
    return [*corners, *points[-1:]]


def round_steps(seconds: int, most: int) -> range:
    """Up to `most` round lengths of time, from the first step to `seconds`."""
    for step in _STEPS:
        if step * (most + 1) > seconds:
            return range(step, seconds + 1, step)
    return range(seconds, seconds + 1)


def round_top(value: float) -> int:
    """A number a little above this one, whose half is round too."""
    scale = 10 ** max(0, len(str(int(value))) - 2)
    for step in (2, 4, 6, 10, 12, 16, 20, 30, 40, 50, 60, 80):
        if step * scale >= value:
            return step * scale
    return 100 * scale


def short(count: float) -> str:
    """Such as "40k", for an axis."""
    for size, mark in ((10**9, "B"), (10**6, "M"), (1000, "k")):
        if count >= 999 * size:
            return f"1,000{mark}"
        if count >= size:
            return f"{count / size:.3g}{mark}"
    return str(round(count))
