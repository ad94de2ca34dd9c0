"""What a dice-pool ailment is: its ratings, and how they change from interval to interval (A)."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.library.ailments import BaseAilment, Ordinal, highest
from rules.state import Case
from rules.time import durations
from rules.time.durations import Length, Wait
from rules.values import vectors
from rules.values.fields import (
    DC,
    Chosen,
    Conditions,
    Name,
    Rating,
    Schema,
    Symptoms,
)

Vectors = Annotated[list[Name], Field(max_length=vectors.MOST), AfterValidator(vectors.for_an_entry)]


def _no_fraction(text: Any) -> Any:
    if isinstance(text, str) and re.search(r"[.,][0-9]", text):
        raise ValueError("An interval is a whole number of one unit, such as 36 hours.")
    return text


def _interval(text: str) -> str:
    length = durations.parse(text)
    if len(length.parts) > 1 or length.parts[0][1] == "second":
        raise ValueError("An interval is a whole number of rounds, minutes, hours, days, weeks, months or years.")
    if length.seconds() > durations.YEAR:
        raise ValueError("An interval can be at most one year.")
    return text


class Change(Schema):
    """A5: what an ailment is like from one interval on. What it leaves out stays as it was."""

    start: Ordinal = Field(alias="from")
    mortality: Rating | None = None
    difficulty: Rating | None = None
    symptoms: Symptoms | None = None
    conditions: Conditions | None = None


@dataclass(frozen=True, slots=True)
class Phase:
    """A pool ailment as it stands from one interval on."""

    start: int
    mortality: int
    difficulty: int
    symptoms: list[str]
    conditions: dict[str, int]


class PoolAilment(BaseAilment):
    form: ClassVar[str] = "pool"

    mortality: Rating
    transmission: Rating
    difficulty: Rating
    interval: Annotated[Length, AfterValidator(_interval), BeforeValidator(_no_fraction)]
    max_intervals: Ordinal
    vectors: Vectors = []
    conditions: Conditions = {}
    dc: DC | None = None
    curable: bool = True
    changes: Annotated[list[Change], Field(max_length=100)] = []
    resisted_by: Annotated[Literal["physical", "mental", "social"], Chosen] = "physical"
    spreads: bool | None = None  # between people; None leaves it to the vectors (X5)
    immunity: Wait | None = None  # None leaves it to X6

    @cached_property
    def phases(self) -> list[Phase]:
        phases = [Phase(1, self.mortality, self.difficulty, self.symptoms, self.conditions)]
        for change in sorted(self.changes, key=lambda change: change.start):
            last = phases[-1]
            phases.append(
                Phase(
                    change.start,
                    last.mortality if change.mortality is None else change.mortality,
                    last.difficulty if change.difficulty is None else change.difficulty,
                    last.symptoms if change.symptoms is None else change.symptoms,
                    last.conditions if change.conditions is None else change.conditions,
                )
            )
        return phases

    def phase(self, interval: int) -> Phase:
        for phase in reversed(self.phases):
            if phase.start <= interval:
                break
        return phase

    def symptoms_in(self, case: Case) -> list[str]:
        return self.phase(case.intervals + 1).symptoms

    def conditions_in(self, case: Case) -> dict[str, int]:
        return self.phase(case.intervals + 1).conditions

    def spacing_in(self, case: Case) -> str:
        return self.interval

    def difficulty_in(self, case: Case) -> int:
        return self.phase(case.intervals + 1).difficulty

    def progress(self, case: Case) -> dict[str, int]:
        return {"intervals": case.intervals}

    @property
    def takes_health(self) -> bool:
        return any(phase.mortality for phase in self.phases)

    @property
    def worst_conditions(self) -> dict[str, int]:
        return highest(phase.conditions for phase in self.phases)

    def hits_to_cure(self, case: Case) -> int:
        return 2 * self.phase(case.intervals + 1).mortality

    @property
    def target(self) -> int:
        """The DC for treating it and for Lore (A2)."""
        return 10 + 2 * self.phase(1).mortality if self.dc is None else self.dc

    @cached_property
    def carried_by(self) -> str | None:
        """The vector by which a carrier exposes others ("" if it lists none), or None if carriers don't (X5)."""
        catching = vectors.catching(self.vectors)
        if self.spreads is None:
            return catching
        return (catching or next(iter(self.vectors), "")) if self.spreads else None
