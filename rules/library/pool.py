"""What a dice-pool ailment is: its ratings, and how they change from interval to interval (A)."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from rules.findings import Ratings, Recalled
from rules.library.ailments import (
    DISEASES,
    BaseAilment,
    DamageKind,
    Difficulty,
    Ordinal,
    SaveNamer,
    Seconds,
    highest,
)
from rules.library.labels import Label
from rules.state import Case
from rules.time import durations
from rules.time.durations import Length, Wait
from rules.values import vectors
from rules.values.fields import DC, Chosen, Conditions, Name, Rating, Schema, Symptoms

Vectors = Annotated[list[Name], Field(max_length=vectors.MOST), AfterValidator(vectors.for_an_entry)]

_VECTORS_HELP = f"{', '.join(vectors.USUAL).capitalize()}, or your own."

# The save that each attribute stands for, where a ward is limited to one.
_AS_A_SAVE = {"physical": "fortitude", "mental": "will"}


def _no_fraction(text: Any) -> Any:
    if isinstance(text, str) and re.search(r"[.,][0-9]", text):
        raise ValueError("An interval is a whole number of one unit, such as 36 hours.")
    return text


def _one_unit_up_to_a_year(text: str) -> str:
    length = durations.parse(text)
    if len(length.parts) > 1 or length.parts[0][1] == "second":
        raise ValueError("An interval is a whole number of rounds, minutes, hours, days, weeks, months or years.")
    if length.seconds() > durations.YEAR:
        raise ValueError("An interval can be at most one year.")
    return text


Interval = Annotated[Length, AfterValidator(_one_unit_up_to_a_year), BeforeValidator(_no_fraction)]


class IntervalChange(Schema):
    """What an ailment is like from one interval on. What it leaves out stays as it was (A5)."""

    start: Annotated[Ordinal, Label("From interval")] = Field(alias="from")
    mortality: Annotated[Rating | None, Label("Mortality", blank="same")] = None
    difficulty: Annotated[Rating | None, Label("Difficulty", blank="same")] = None
    symptoms: Annotated[Symptoms | None, Label("Symptoms", blank="same", takes_none=True)] = None
    conditions: Annotated[Conditions | None, Label("Conditions", blank="same", takes_none=True)] = None


@dataclass(frozen=True, slots=True)
class Phase:
    """A pool ailment as it stands from one interval on."""

    start: int
    mortality: int
    difficulty: int
    symptoms: list[str]
    conditions: dict[str, int]


class PoolAilment(BaseAilment):
    form = "pool"
    has_save = False
    roll_name = "roll"
    tries_renew_with = "interval"
    needs_diagnosis = True

    mortality: Annotated[Rating, Label("Mortality", "0–12. Dice that harm.")]
    transmission: Annotated[Rating, Label("Transmission", "0–12. Dice that infect.")]
    difficulty: Difficulty
    interval: Annotated[Interval, Label("Interval", "Time between rolls.", example="1 day")]
    max_intervals: Annotated[Ordinal, Label("Most intervals", "Then it is over.")]
    vectors: Annotated[Vectors, Label("Vectors", _VECTORS_HELP, example="airborne")] = []
    conditions: Annotated[
        Conditions, Label("Conditions", "Held while the case lasts.", example="sickened 1, fatigued")
    ] = {}
    dc: Annotated[DC | None, Label("Treatment DC", "Or 10 + 2 × Mortality.", only_with="d20")] = None
    curable: Annotated[bool, Label("Curable")] = True
    changes: Annotated[
        list[IntervalChange],
        Field(max_length=100),
        Label(
            "Changes over time",
            "It can worsen, ease or grow plainer. A blank stays as it was, and “none” clears a list.",
        ),
    ] = []
    resisted_by: Annotated[Literal["physical", "mental", "social"], Chosen, Label("Resisted by")] = "physical"
    spreads: Annotated[
        bool | None,
        Label(
            "Carriers spread it",
            "Airborne and body fluids do.",
            blank="By its vectors",
            choices={True: "Always", False: "Never"},
        ),
    ] = None
    immunity: Annotated[
        Wait | None, Label("Immunity after", "A length of time, or none.", blank="the usual", takes_none=True)
    ] = None

    @cached_property
    def phases(self) -> list[Phase]:
        phases = [Phase(1, self.mortality, self.difficulty, self.symptoms, self.conditions)]
        for change in sorted(self.changes, key=lambda change: change.start):
            phases.append(replace(phases[-1], **change.model_dump(exclude_none=True)))
        return phases

    def phase(self, interval: int) -> Phase:
        """How it stands in one interval, counted from 1."""
        for phase in reversed(self.phases):
            if phase.start <= interval:
                break
        return phase

    @cached_property
    def carried_by(self) -> str | None:
        """It spreads between people if its vectors include airborne or body fluids, unless it says otherwise (X5)."""
        catching = vectors.catching(self.vectors)
        if self.spreads is None:
            return catching
        if not self.spreads:
            return None
        if catching:
            return catching
        if self.vectors:
            return self.vectors[0]
        return ""

    @property
    def target(self) -> int:
        if self.dc is not None:
            return self.dc
        return 10 + 2 * self.phase(1).mortality

    @property
    def exposure_spacing(self) -> str:
        return self.interval

    @property
    def travels_by(self) -> list[str]:
        return self.vectors

    @property
    def warded_save(self) -> str | None:
        return _AS_A_SAVE.get(self.resisted_by)

    @property
    def can_be_cured(self) -> bool:
        return self.curable

    @property
    def own_damage_kind(self) -> DamageKind:
        return "ailment"

    @property
    def takes_health(self) -> bool:
        return any(phase.mortality for phase in self.phases)

    @cached_property
    def rough_damage(self) -> float:
        damage = 0.0
        end = self.max_intervals + 1
        for phase in reversed(self.phases):
            if phase.start >= end:
                continue
            if phase.mortality:
                # A third of the dice beyond an ordinary Physical of 3 hit, and even equal pools do a little harm.
                damage += (end - phase.start) * (max(phase.mortality - 3, 0) / 3 + 0.4)
            end = phase.start
        return damage

    @property
    def every_symptom(self) -> list[str]:
        symptoms = []
        for phase in self.phases:
            symptoms += phase.symptoms
        return list(dict.fromkeys(symptoms))

    @property
    def worst_conditions(self) -> dict[str, int]:
        return highest(phase.conditions for phase in self.phases)

    @property
    def search_words(self) -> list[str]:
        return [*super().search_words, *self.vectors, *self.worst_conditions]

    def immunity_after(self, seconds: Seconds) -> int:
        """A disease or parasite leaves immunity for as long as it can run, unless it says otherwise (X6)."""
        if self.immunity is not None:
            return seconds(self.immunity)
        if self.kind in DISEASES:
            return seconds(self.interval) * self.max_intervals
        return 0

    def as_recalled(self, save_named: SaveNamer) -> Recalled:
        ratings = Ratings(
            self.mortality,
            self.transmission,
            list(self.vectors),
            self.difficulty,
            self.interval,
            self.max_intervals,
            self.curable,
        )
        return Recalled(self.name, self.kind, list(self.symptoms), self.needs_as_told, ratings=ratings)

    def as_met(self, vector: str | None, dc_shift: int) -> Self | None:
        usable = vectors.usable(vector, self.vectors)
        if not usable:
            return None
        return self.model_copy(update={"vectors": usable})

    def symptoms_in(self, case: Case) -> list[str]:
        return self.phase(case.intervals + 1).symptoms

    def conditions_in(self, case: Case) -> dict[str, int]:
        return self.phase(case.intervals + 1).conditions

    def spacing_in(self, case: Case) -> str:
        return self.interval

    def difficulty_in(self, case: Case) -> int:
        return self.phase(case.intervals + 1).difficulty

    def next_save(self, case: Case, seconds: Seconds) -> int | None:
        if case.due is None:
            return None
        due = case.due
        if case.onset:
            due += seconds(self.interval)
        if case.skip_next:
            due += seconds(self.interval)
        return due

    def hits_to_cure(self, case: Case) -> int:
        """Twice its present Mortality (A7)."""
        return 2 * self.phase(case.intervals + 1).mortality

    def progress(self, case: Case) -> dict[str, int]:
        return {"intervals": case.intervals}

    def correctable(self, case: Case) -> dict[str, int | None]:
        if self.curable:
            return {"intervals": case.intervals, "cure_hits": case.cure_hits}
        return {"intervals": case.intervals}

    def fault_in(self, case: Case) -> str:
        if case.due is None or case.ends is not None:
            return f"The timer of {self.name} doesn't fit it"
        return ""
