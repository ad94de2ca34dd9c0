"""Timing, and the table of figures beside their targets."""

from collections import defaultdict
from collections.abc import Awaitable
from dataclasses import dataclass, field
from statistics import median
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


class Times:
    """Durations by name. Whatever is compared goes into one of these turn by turn, so that noise falls on both."""

    def __init__(self) -> None:
        self._seconds: dict[str, list[float]] = defaultdict(list)

    async def take(self, name: str, work: Awaitable[T]) -> T:
        began = perf_counter()
        result = await work
        self._seconds[name].append(perf_counter() - began)
        return result

    def worst(self, name: str) -> float:
        return 1000 * max(self._seconds[name])

    def __getitem__(self, name: str) -> float:
        """The median, in milliseconds."""
        return 1000 * median(self._seconds[name])


@dataclass
class Report:
    """Prints a Markdown table, a row as soon as it is known."""

    missed: list[str] = field(default_factory=list)

    def start(self) -> None:
        print("| work | measured | against | target | |\n| --- | --- | --- | --- | --- |")

    def figure(self, work: str, measured: str, against: str = "", target: str = "", met: bool = True) -> None:
        self.missed += [] if met else [work]
        verdict = "" if not target else "met" if met else "**missed**"
        print(f"| {work} | {measured} | {against} | {target} | {verdict} |", flush=True)

    def ratio(self, work: str, took: float, base: float, base_name: str, most: float) -> None:
        against = f"{took / base:,.2f} × {base_name} ({base:,.2f} ms)"
        self.figure(work, f"{took:,.2f} ms", against, f"{most} ×", took <= most * base)

    def kilobytes(self, work: str, size: float, under: int) -> None:
        self.figure(work, f"{size / 1000:.1f} KB", target=f"under {under} KB", met=size < 1000 * under)
